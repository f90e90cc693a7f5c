"""A file that holds its description, laid out for a person to read."""

import json
from typing import Any


def draw(description: dict[str, Any]) -> bytes:
    return json.dumps(description, ensure_ascii=False, indent=2).encode() + b"\n"

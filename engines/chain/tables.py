"""What the cached tables of word chain are made from."""

from pathlib import Path

from wordlists.labels import LABELS
from wordlists.lexicon import DATA


def sources(code: str) -> list[Path]:
    """All that a table worked out from this language's dictionary may depend on."""
    data = (*(DATA / code).glob("*.txt*"), *LABELS.glob(f"{code}.*"))
    return [*sorted(Path(__file__).parent.glob("*.py")), *sorted(data)]

"""The only package that imports python-telegram-bot: updates in, messages out, pacing."""

import sys

# httpx, which python-telegram-bot imports, would load its command line wherever rich is installed.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]

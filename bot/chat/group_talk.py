"""Until word chain is rewritten."""

PUZZLED = "🤔"

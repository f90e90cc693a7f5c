"""Builds the one-line meanings in `wordlists/data/meanings`. See docs/meanings.md."""

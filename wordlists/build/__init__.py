"""Rebuilds `wordlists/data` from pinned packages. The bot never imports this."""

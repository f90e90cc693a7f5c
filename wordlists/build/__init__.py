"""Builds `wordlists/data` from pinned packages. It is not in the wheel."""

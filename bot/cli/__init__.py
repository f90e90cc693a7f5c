"""The `wordnight` command."""

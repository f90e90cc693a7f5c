"""Held-out lists of everyday words, and of things that are no words, for each language."""

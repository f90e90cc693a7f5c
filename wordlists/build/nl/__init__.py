"""Dutch: its recipes, and corrections that are model-labelled."""

DICTIONARIES = ("nld-spa", "nld-rus", "nld-fin", "nld-swe", "nld-ita")

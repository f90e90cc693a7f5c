"""German: its recipes, and corrections that are model-labelled."""

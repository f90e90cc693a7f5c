"""Hungarian: its recipes, and corrections that are model-labelled."""

"""Letters: words from the shuffled letters of a hidden word."""

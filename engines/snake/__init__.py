"""Snake word search: words that turn, wrap and overlap in a grid of letters."""

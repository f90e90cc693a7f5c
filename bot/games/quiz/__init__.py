"""The quiz: from a meaning to its word."""

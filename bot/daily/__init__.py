"""Puzzles of the day: subscriptions, their posts, and each player's one attempt."""

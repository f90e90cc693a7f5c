"""Statistics, leaderboards and privacy."""

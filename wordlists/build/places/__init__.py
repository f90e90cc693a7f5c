"""Builds the cities and countries in wordlists/data/places."""

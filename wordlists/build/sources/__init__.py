"""Readers for the sources that several languages share."""

"""Mastermind: with colours, digits or words, and in reverse."""

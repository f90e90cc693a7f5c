"""The fault test: scripted players against a real process that is killed again and again."""

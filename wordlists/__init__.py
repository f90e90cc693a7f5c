"""Languages, their word lists, and a reader for users' word files."""

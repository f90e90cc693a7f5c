"""Lists of cities, model-written before the data was opened, and their measurement."""

"""One module a language, named by its code. Each defines `RECIPE`."""

"""One solver for Wordle and Mastermind. Its modules import NumPy, so they run in the worker."""

"""Rules and solvers: no I/O, clock, global randomness or display text."""

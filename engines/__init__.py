"""Rules and solvers. They read word lists, and have no other I/O, no clock, no global randomness
and no text for players."""

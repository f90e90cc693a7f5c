"""The error that is the operator's to mend, not a fault of the program."""


class UsageError(Exception):
    """One line that names the cause and the cure. The command line exits with status 2."""

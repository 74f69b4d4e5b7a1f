"""Everything that gridproof raises on purpose."""


class GridproofError(Exception):
    """The base of the package's own errors. The message is a sentence for the user."""


class InputError(GridproofError, ValueError):
    """A puzzle or an option that cannot be read, is out of range, or is past a limit."""


class SolverError(GridproofError):
    """A solver failed, or gave an answer that the checker refused. No verdict is given."""

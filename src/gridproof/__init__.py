"""Solve, check and audit Sudoku, Killer Sudoku and Kakuro.

The names in `__all__` are the whole public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gridproof.core.version import __version__

if TYPE_CHECKING:
    from gridproof.api import check, compare, count, load, load_all, loads, solve
    from gridproof.core.errors import GridproofError, InputError, SolverError
    from gridproof.core.verdict import Verdict
    from gridproof.puzzle import Cage, Puzzle
    from gridproof.questions.combos import combinations
    from gridproof.questions.count import Count
    from gridproof.questions.solve import Result

__all__ = [
    "Cage",
    "Count",
    "GridproofError",
    "InputError",
    "Puzzle",
    "Result",
    "SolverError",
    "Verdict",
    "__version__",
    "check",
    "combinations",
    "compare",
    "count",
    "load",
    "load_all",
    "loads",
    "solve",
]

# Each name is imported when it is first used, so that the command starts quickly.
_HOMES = {
    "api": "check compare count load load_all loads solve",
    "core.errors": "GridproofError InputError SolverError",
    "core.verdict": "Verdict",
    "puzzle": "Cage Puzzle",
    "questions.combos": "combinations",
    "questions.count": "Count",
    "questions.solve": "Result",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # Hidden from type checkers, so that they still catch a misspelt name.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"gridproof.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'gridproof' has no attribute {name!r}")

"""Ways to say that at most one of some literals is true."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import isqrt
from typing import Protocol

# Pairs propagate fastest, but their number is quadratic: an empty 49×49 grid would need 11 million.
_MOST_FOR_PAIRS = 16


class _Numbering(Protocol):
    top: int

    def new_literals(self, count: int) -> range: ...


def clauses(
    cnf: _Numbering, literals: Sequence[int], method: str | None
) -> Iterable[Sequence[int]]:
    method = method or ("pairwise" if len(literals) <= _MOST_FOR_PAIRS else "product")
    if method == "pairwise" or len(literals) < 3:
        return _pairwise(literals)
    return _product(cnf, literals) if method == "product" else _from_pysat(cnf, literals, method)


def _pairwise(literals: Sequence[int]) -> Iterable[Sequence[int]]:
    return combinations([-literal for literal in literals], 2)


def _product(cnf: _Numbering, literals: Sequence[int]) -> Iterable[Sequence[int]]:
    """Lay the literals out in a square: at most one row and one column may be in use."""
    width = isqrt(len(literals) - 1) + 1
    rows, columns = cnf.new_literals(-(-len(literals) // width)), cnf.new_literals(width)
    return [
        *((-literal, rows[place // width]) for place, literal in enumerate(literals)),
        *((-literal, columns[place % width]) for place, literal in enumerate(literals)),
        *_pairwise(rows),
        *_pairwise(columns),
    ]


def _from_pysat(cnf: _Numbering, literals: Sequence[int], method: str) -> Iterable[Sequence[int]]:
    import pycard
    from pysat.card import EncType

    # Not through CardEnc, which takes over SIGINT on the main thread: the last 0 says not to.
    found: list[list[int]]
    found, top = pycard.encode_atmost(list(literals), 1, cnf.top, getattr(EncType, method), 0)
    cnf.top = max(cnf.top, top)
    return found

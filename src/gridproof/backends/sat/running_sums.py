"""A linear constraint as a tree of partial sums, each a ladder of "at least" literals."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gridproof.backends.sat.cnf import FALSE, TRUE, Cnf


class _Ladder(NamedTuple):
    """A number: its possible values, rising, and for each the literal "this value or more"."""

    values: list[int]
    rungs: list[int]  # from TRUE, with one FALSE beyond the last value

    def taken_from(self, total: int) -> "_Ladder":
        return _Ladder([total - v for v in self.values[::-1]], [-r for r in self.rungs[::-1]])


_ZERO = _Ladder([0], [TRUE, FALSE])


def add_running_sums(
    cnf: Cnf, variables: Sequence[int], weights: Sequence[int], bound: int, exact: bool
) -> None:
    terms = [_term(cnf, variable, weight) for variable, weight in zip(variables, weights)]
    if not all(term.values for term in terms):
        return  # An empty domain has already made the formula false.
    while len(terms) > 3:
        cnf.stop.check()
        left, right, *terms = sorted(terms, key=lambda term: len(term.values))
        least = bound - sum(term.values[-1] for term in terms)
        most = bound - sum(term.values[0] for term in terms)
        sums = {a + b for a in left.values for b in right.values if a + b <= most}
        if not exact:  # Sums so small that nothing can overshoot are all alike.
            sums = {max(found, least) for found in sums}
        values = sorted(found for found in sums if found >= least)
        if not values:
            cnf.add(())
            return
        rungs = cnf.new_literals(len(values) - 1)
        cnf.clauses += [(-above, rung) for rung, above in pairwise(rungs)]
        terms.append(_Ladder(values, [TRUE, *rungs, FALSE]))
        _add_sum(cnf, left, right, terms[-1], exact)
    *_, left, right, last = _ZERO, _ZERO, *sorted(terms, key=lambda term: len(term.values))
    _add_sum(cnf, left, right, last.taken_from(bound), exact)


def _term(cnf: Cnf, variable: int, weight: int) -> _Ladder:
    ladder = cnf.at_least(variable)
    term = _Ladder([abs(weight) * value for value in ladder], [*ladder.values(), FALSE])
    return term if weight > 0 else term.taken_from(0)


def _add_sum(cnf: Cnf, left: _Ladder, right: _Ladder, result: _Ladder, exact: bool) -> None:
    """`left + right <= result`, and if exact, `>=` too."""
    _add_floors(cnf, left, right, result)
    if exact:
        _add_floors(cnf, left.taken_from(0), right.taken_from(0), result.taken_from(0))


def _add_floors(cnf: Cnf, left: _Ladder, right: _Ladder, result: _Ladder) -> None:
    values, rungs = result
    lefts, rights = list(zip(*left)), list(zip(*right))
    cnf.add_all(
        [
            (-a_or_more, -b_or_more, rungs[bisect_left(values, a + b)])
            for a, a_or_more in lefts
            for b, b_or_more in rights
            if a + b > values[0]
        ]
    )

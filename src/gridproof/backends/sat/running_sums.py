"""A linear constraint as a chain of running sums, each a ladder of "at least" literals."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from gridproof.backends.sat.cnf import FALSE, TRUE, Cnf


class _Ladder(NamedTuple):
    """A number: its possible values, rising, and for each the literal "this value or more"."""

    values: list[int]
    rungs: list[int]  # from TRUE, with one FALSE beyond the last value

    def at_least(self, value: int) -> int:
        return self.rungs[bisect_left(self.values, value)]


def add_running_sums(
    cnf: Cnf, variables: Sequence[int], weights: Sequence[int], bound: int, exact: bool
) -> None:
    terms = [_term(cnf, variable, weight) for variable, weight in zip(variables, weights)]
    if not all(term.values for term in terms):
        return  # An empty domain has already made the formula false.
    least_to_come = [*accumulate((term.values[0] for term in terms[::-1]), initial=0)][-2::-1]
    most_to_come = [*accumulate((term.values[-1] for term in terms[::-1]), initial=0)][-2::-1]
    running = _Ladder([0], [TRUE, FALSE])
    for term, least, most in zip(terms, least_to_come, most_to_come):
        cnf.stop.check()
        sums = {a + b for a in running.values for b in term.values if a + b + least <= bound}
        if not exact:  # Sums so small that nothing can overshoot are all alike.
            sums = {max(found, bound - most) for found in sums}
        values = sorted(found for found in sums if found + most >= bound)
        if not values:
            cnf.add(())
            return
        if running.values == [0] and values == term.values:
            running = term
            continue
        rungs = cnf.new_literals(len(values) - 1)
        cnf.clauses += [(-above, rung) for rung, above in pairwise(rungs)]
        following = _Ladder(values, [TRUE, *rungs, FALSE])
        _add_sum(cnf, running, term, following, exact)
        running = following


def _term(cnf: Cnf, variable: int, weight: int) -> _Ladder:
    ladder = cnf.at_least(variable)
    values, rungs = [weight * value for value in ladder], [*ladder.values(), FALSE]
    if weight < 0:
        return _Ladder(values[::-1], [-rung for rung in rungs[::-1]])
    return _Ladder(values, rungs)


def _add_sum(cnf: Cnf, left: _Ladder, right: _Ladder, result: _Ladder, exact: bool) -> None:
    """`left + right <= result`, and if exact, `>=` too."""
    for a, a_or_more, above_a in zip(left.values, left.rungs, left.rungs[1:]):
        for b, b_or_more, above_b in zip(right.values, right.rungs, right.rungs[1:]):
            if (reached := result.at_least(a + b)) != TRUE:
                cnf.add((-a_or_more, -b_or_more, reached))
            if exact and (passed := result.at_least(a + b + 1)) != FALSE:
                cnf.add((above_a, above_b, -passed))

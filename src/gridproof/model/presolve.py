"""Strike candidates until no single constraint can strike another. Easy puzzles end here."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from gridproof.core.primitives import Values
from gridproof.core.stop import Stop
from gridproof.model.model import Model
from gridproof.model.narrowing import (
    Domains,
    narrow_clause,
    narrow_group,
    narrow_linear,
    narrow_table,
)

_Narrow = Callable[[Domains], Domains | None]


def presolve(model: Model, stop: Stop) -> Model | None:
    """A model with the same solutions and smaller domains, or None if there is no solution.

    Guarded constraints take no part, so what is struck stays true whatever is switched off.
    """
    domains = model.domains.copy()
    if 0 in domains:
        return None
    constraints = sorted(_constraints(model), key=lambda constraint: len(constraint[0]))
    watchers: list[list[int]] = [[] for _ in domains]
    for number, (variables, _) in enumerate(constraints):
        for variable in variables:
            watchers[variable].append(number)

    domain_of = domains.__getitem__
    due = set(range(len(constraints)))
    while due:
        for step, number in enumerate(sorted(due)):
            if not step & 63:
                stop.check()
            variables, narrow = constraints[number]
            before = tuple(map(domain_of, variables))
            after = narrow(before)
            if after is None:
                return None
            due.discard(number)
            if after != before:
                for variable, old, new in zip(variables, before, after):
                    if old != new:
                        domains[variable] = new
                        due.update(watchers[variable])
    return replace(model, domains=domains)


def solution_of(presolved: Model) -> Values | None:
    """The cells' digits, if presolve has left nothing open."""
    if sum(map(int.bit_count, presolved.domains)) > len(presolved.domains):
        return None
    return [domain.bit_length() - 1 for domain in presolved.domains[: len(presolved.cells)]]


def _constraints(model: Model) -> Iterator[tuple[tuple[int, ...], _Narrow]]:
    for variables, total, guard in model.groups:
        if guard is None:
            yield variables, partial(narrow_group, total)
    for variables, weights, bound, exact, guard in model.linears:
        if guard is None:
            yield variables, partial(narrow_linear, weights, bound, exact)
    for variables, rows, guard in model.tables:
        if guard is None:
            yield variables, partial(narrow_table, rows)
    for clause in model.clauses:
        if clause.guard is None:
            variables = tuple(dict.fromkeys(fact.variable for fact in clause.facts))
            yield variables, partial(narrow_clause, clause, variables)

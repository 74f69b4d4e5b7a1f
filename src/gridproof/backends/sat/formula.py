"""From a model to CNF. How totals are stated is left to the chosen encoding."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product

from gridproof.backends.encodings import DEFAULTS, encoding_named
from gridproof.backends.sat.cnf import FALSE, Cnf
from gridproof.backends.sat.running_sums import add_running_sums
from gridproof.core.primitives import Linear
from gridproof.core.stop import Stop
from gridproof.model import Model

_Encode = Callable[[Cnf, tuple[int, ...], int], None]


def build_cnf(
    model: Model, stop: Stop, encoding: str | None = None, at_most_one: str | None = None
) -> Cnf:
    cnf = Cnf(model, stop, at_most_one)
    for literals in cnf.literals:
        stop.check()
        cnf.add(list(literals.values()))
        cnf.at_most_one(list(literals.values()))
    _add_groups(cnf, encoding_named(encoding or DEFAULTS["sat"]).load())
    for linear in model.linears:
        with cnf.guarded(linear.guard):
            _add_linear(cnf, linear)
    for variables, rows, guard in model.tables:
        with cnf.guarded(guard):
            _add_table(cnf, variables, rows)
    for facts, guard in model.clauses:
        stop.check()
        with cnf.guarded(guard):
            cnf.add([cnf.literal(fact) for fact in facts])
    return cnf


def _add_groups(cnf: Cnf, encode: _Encode) -> None:
    # The unguarded groups so far, by cell. A group inside one of them already differs.
    around: dict[int, list[set[int]]] = defaultdict(list)
    for variables, total, guard in cnf.model.groups:
        cnf.stop.check()
        members = set(variables)
        with cnf.guarded(guard):
            if not any(members <= other for other in around[variables[0]]):
                _add_different(cnf, variables)
                if guard is None:
                    for variable in variables:
                        around[variable].append(members)
            if total is not None:
                encode(cnf, variables, total)


def _add_different(cnf: Cnf, variables: tuple[int, ...]) -> None:
    places = cnf.places(variables)
    if len(places) < len(variables):
        cnf.add(())  # Said outright, since pigeonholes are hard for a SAT solver.
    for literals in places.values():
        cnf.at_most_one(literals)
        if len(places) == len(variables):
            cnf.add(literals)


def _add_linear(cnf: Cnf, linear: Linear) -> None:
    variables, weights, bound, exact, _ = linear
    if len(variables) > 2:
        add_running_sums(cnf, variables, weights, bound, exact)
        return
    sums = {
        row: sum(weight * value for weight, value in zip(weights, row))
        for row in product(*(cnf.literals[variable] for variable in variables))
    }
    rows = [row for row, found in sums.items() if found == bound or (found < bound and not exact)]
    _add_table(cnf, variables, rows)


def _add_table(cnf: Cnf, variables: tuple[int, ...], rows: Sequence[tuple[int, ...]]) -> None:
    """Every value needs the support of a row. In a pair, the other value can stand for the row."""
    cnf.stop.check()
    columns = [cnf.literals[variable] for variable in variables]
    supports: dict[int, list[int]] = {lit: [] for column in columns for lit in column.values()}
    for row in rows:
        literals = [column.get(value, FALSE) for column, value in zip(columns, row)]
        if FALSE in literals:
            continue
        if len(literals) == 2:
            supports[literals[0]].append(literals[1])
            supports[literals[1]].append(literals[0])
            continue
        chosen = cnf.new_literal()
        for literal in literals:
            cnf.define((-chosen, literal))
            supports[literal].append(chosen)
    for literal, support in supports.items():
        cnf.add([-literal, *support])

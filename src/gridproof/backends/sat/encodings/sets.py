"""A literal for each digit that a cage uses, and a selector for each of its digit sets."""

from collections import defaultdict

from gridproof.backends.sat.cnf import Cnf
from gridproof.backends.sat.encodings import order
from gridproof.core.masks import mask_of
from gridproof.model.digit_sets import few_digit_sets

# Nine digits give at most 12 sets. Sixteen give up to 526, and twenty-five over 100,000.
_MOST_SETS = 150


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    add_digit_sets(cnf, variables, total)


def add_digit_sets(cnf: Cnf, variables: tuple[int, ...], total: int) -> dict[int, int]:
    """State the total, and return each digit's "used" literal."""
    places = defaultdict(list)
    for variable in variables:
        for digit, literal in cnf.literals[variable].items():
            places[digit].append(literal)
    sets = few_digit_sets(len(variables), total, mask_of(places), _MOST_SETS)
    if sets is None:
        order.encode(cnf, variables, total)
        return {}

    used = {digit: _any_of(cnf, literals) for digit, literals in places.items()}
    selectors = list(zip(sets, cnf.new_literals(len(sets))))
    cnf.add([selector for _, selector in selectors])
    for digit, literal in used.items():
        having = [selector for digits, selector in selectors if digits >> digit & 1]
        lacking = [selector for digits, selector in selectors if not digits >> digit & 1]
        cnf.clauses += [(-selector, literal) for selector in having]
        cnf.clauses += [(-selector, -literal) for selector in lacking]
        cnf.add([-literal, *having])
        cnf.add([literal, *lacking])
    return used


def _any_of(cnf: Cnf, literals: list[int]) -> int:
    if len(literals) == 1:
        return literals[0]
    some = cnf.new_literal()
    cnf.define([-some, *literals])
    cnf.clauses += [(-literal, some) for literal in literals]
    return some

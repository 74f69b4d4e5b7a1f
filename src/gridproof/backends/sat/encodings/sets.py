"""A literal for each digit that a cage uses, and a selector for each of its digit sets."""

from gridproof.backends.sat.cnf import Cnf
from gridproof.backends.sat.encodings import order
from gridproof.core.masks import mask_of
from gridproof.model.digit_sets import few_digit_sets

# Nine digits give at most 12 sets. Sixteen give up to 526, and twenty-five over 100,000.
_MOST_SETS = 150


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    used = cnf.used(variables)
    sets = few_digit_sets(len(variables), total, mask_of(used), _MOST_SETS)
    if sets is None:
        order.encode(cnf, variables, total)
        return
    selectors = list(zip(sets, cnf.new_literals(len(sets))))
    cnf.add([selector for _, selector in selectors])
    for digit, literal in used.items():
        having = [selector for digits, selector in selectors if digits >> digit & 1]
        lacking = [selector for digits, selector in selectors if not digits >> digit & 1]
        cnf.clauses += [(-selector, literal) for selector in having]
        cnf.clauses += [(-selector, -literal) for selector in lacking]
        cnf.add([-literal, *having])
        cnf.add([literal, *lacking])

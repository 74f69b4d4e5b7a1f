"""A Boolean for each digit that a cage uses, and one for each of its digit sets."""

from gridproof.backends.cpsat.program import Program
from gridproof.backends.cpsat.used_digits import sets_or_sums, used_digits


def setup(program: Program) -> None:
    program.parameters["linearization_level"] = 0  # The LP costs more than it prunes.


def encode(program: Program, variables: tuple[int, ...], total: int) -> None:
    used = used_digits(program, variables)
    sets = sets_or_sums(program, used, len(variables), total)
    if sets is None:
        return
    cp = program.cp
    selectors = {digits: cp.new_bool_var("") for digits in sets}
    program.add(cp.add_exactly_one(selectors.values()))
    for digit, some in used.items():
        having = [selector for digits, selector in selectors.items() if digits >> digit & 1]
        program.add(cp.add_exactly_one([~some, *having]))

"""A table of every way to fill a short cage. A long one gets a table of its digit sets."""

from itertools import permutations
from math import factorial

from gridproof.backends.cpsat.program import Program
from gridproof.backends.cpsat.used_digits import sets_or_sums, used_digits
from gridproof.core.masks import digits_in, digits_up_to
from gridproof.model.digit_sets import few_digit_sets

# Enough for any four cells on nine digits, which have at most 12 sets in 24 orders.
_MOST_ROWS = 300


def encode(program: Program, variables: tuple[int, ...], total: int) -> None:
    cp, size = program.cp, len(variables)
    digits = digits_up_to(program.model.board.largest)
    if (sets := few_digit_sets(size, total, digits, _MOST_ROWS // factorial(size))) is not None:
        columns = program.numbers_of(variables)
        rows = [row for chosen in sets for row in permutations(digits_in(chosen))]
    else:
        used = used_digits(program, variables)
        if (sets := sets_or_sums(program, used, size, total)) is None:
            return
        columns = list(used.values())
        rows = [tuple(chosen >> digit & 1 for digit in used) for chosen in sets]
    program.add(cp.add_allowed_assignments(columns, rows) if rows else cp.add_bool_or([]))

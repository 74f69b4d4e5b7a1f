"""A tree of partial sums in a mixed radix: each place counts in unary, and carries to the next."""

from gridproof.backends.sat.cnf import Cnf
from gridproof.backends.sat.library_sums import add_sum


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    add_sum(cnf, variables, total, "MIXED_RADIX")

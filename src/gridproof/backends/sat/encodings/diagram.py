"""A reduced decision diagram with a layer for each cell, whose nodes are ranges of partial sums."""

from gridproof.backends.sat.cnf import Cnf
from gridproof.backends.sat.library_sums import add_sum


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    add_sum(cnf, variables, total, "DECISION_DIAGRAM")

"""Digits in binary, added by half and full adders. It grows slowly, but propagates little."""

from gridproof.backends.sat.cnf import Cnf
from gridproof.backends.sat.library_sums import add_sum


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    add_sum(cnf, variables, total, "ADDER")

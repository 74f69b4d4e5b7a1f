"""The polynomial watchdog: a unary counter for each bit of the digits, halved into the next."""

from gridproof.backends.sat.cnf import Cnf
from gridproof.backends.sat.library_sums import add_sum


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    add_sum(cnf, variables, total, "WATCHDOG")

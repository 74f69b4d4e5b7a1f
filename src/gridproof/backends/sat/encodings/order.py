"""Running sums in the order encoding. They reason on bounds, and never list a digit set."""

from gridproof.backends.sat.cnf import Cnf
from gridproof.backends.sat.running_sums import add_running_sums


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    add_running_sums(cnf, variables, [1] * len(variables), total, exact=True)

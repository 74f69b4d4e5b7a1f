"""A cage's digit sets, enumerated by CP-SAT."""

from collections.abc import Iterator, Sequence
from itertools import compress

from ortools.sat.python import cp_model

from gridproof.backends.cpsat.running import new_solver, run
from gridproof.core.masks import mask_of
from gridproof.core.stop import Stop


def each_digit_set(size: int, total: int, digits: Sequence[int]) -> Iterator[int]:
    program = cp_model.CpModel()
    used = [program.new_bool_var("") for _ in digits]
    program.add(cp_model.LinearExpr.sum(used) == size)
    program.add(cp_model.LinearExpr.weighted_sum(used, digits) == total)
    solver = new_solver()
    solver.parameters.enumerate_all_solutions = True
    for chosen in run(solver, program, len(digits), Stop()):
        yield mask_of(compress(digits, chosen))

"""The textbook model: a cage's total is a linear sum."""

from ortools.sat.python import cp_model

from gridproof.backends.cpsat.program import Program


def encode(program: Program, variables: tuple[int, ...], total: int) -> None:
    program.add(program.cp.add(cp_model.LinearExpr.sum(program.numbers_of(variables)) == total))

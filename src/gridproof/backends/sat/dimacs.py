"""A model's CNF as DIMACS text, for other SAT solvers."""

from collections.abc import Iterator, Sequence

from gridproof.backends.sat.cnf import Cnf
from gridproof.core.cells import cell_name


def dimacs_lines(cnf: Cnf, remarks: Sequence[str] = ()) -> Iterator[str]:
    """Comments come before the header, which is the one place where every solver takes them."""
    board = cnf.model.board
    yield from (f"c {remark}\n" for remark in remarks)
    for cell, literals in zip(board.cells, cnf.literals):
        name = cell_name(cell)
        yield from (f"c map {literal} {name} {digit}\n" for digit, literal in literals.items())
    # Model counters read this line, and then tell solutions apart on the cells alone.
    shown = [literal for cell in cnf.model.cells for literal in cnf.literals[cell].values()]
    yield "c p show " + clause_line(shown)
    yield f"p cnf {cnf.top} {len(cnf.clauses)}\n"
    yield from map(clause_line, cnf.clauses)


def clause_line(clause: Sequence[int]) -> str:
    return " ".join([*map(str, clause), "0\n"])

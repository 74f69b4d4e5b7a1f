"""Cells, their names, and grids."""

import re
from collections.abc import Iterable
from functools import lru_cache

from gridproof.core.errors import InputError

Cell = tuple[int, int]  # (row, column), from zero
Grid = list[list[int]]  # rows of digits, with 0 for a black cell

_NAME = re.compile(r"r([0-9]{1,6})c([0-9]{1,6})", re.IGNORECASE)


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def cell_names(cells: Iterable[Cell]) -> str:
    return ", ".join(map(cell_name, cells))


@lru_cache(maxsize=8192)
def parse_cell(name: str) -> Cell:
    """The cell that a name like `r3c5` stands for."""
    match = _NAME.fullmatch(name.strip())
    if not match:
        raise InputError(f"{name[:40]!r} is not a cell: expected a name like r3c5")
    return int(match[1]) - 1, int(match[2]) - 1


def differing_cells(first: Grid, second: Grid) -> list[Cell]:
    return [
        (r, c)
        for r, (row, other) in enumerate(zip(first, second))
        for c, digit in enumerate(row)
        if digit != other[c]
    ]


def pieces(cells: Iterable[Cell]) -> list[set[Cell]]:
    """The parts that hang together edge to edge, in reading order."""
    left = set(cells)
    found = []
    for start in sorted(left):
        if start not in left:
            continue
        left.remove(start)
        piece = [start]
        for r, c in piece:
            beside = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            left -= beside
            piece += beside
        found.append(set(piece))
    return found

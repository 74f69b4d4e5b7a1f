"""Which way a Kakuro's runs go."""

from typing import NamedTuple

from gridproof.core.cells import Cell
from gridproof.puzzle.cage import Cage
from gridproof.puzzle.puzzle import Puzzle


class Runs(NamedTuple):
    """Runs by their clue cell, which is in row or column -1 if the grid has no clue border."""

    across: dict[Cell, Cage]
    down: dict[Cell, Cage]
    other: list[Cage]  # not a whole line from black cell to black cell, or a second on one line


def runs_of(puzzle: Puzzle) -> Runs:
    white = puzzle.board.index
    runs = Runs({}, {}, [])
    for run in puzzle.cages:
        cells = sorted(run.cells)
        (r, c), size = cells[0], len(cells)
        for found, dr, dc in ((runs.across, 0, 1), (runs.down, 1, 0)):
            clue, beyond = (r - dr, c - dc), (r + dr * size, c + dc * size)
            line = [(r + dr * step, c + dc * step) for step in range(size)]
            if cells == line and not (clue in white or beyond in white or clue in found):
                found[clue] = run
                break
        else:
            runs.other.append(run)
    return runs

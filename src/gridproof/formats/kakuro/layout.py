"""A Kakuro as every format but our JSON sees it: a grid of white cells and black ones."""

from collections.abc import Sequence
from typing import NamedTuple

from gridproof.core import limits
from gridproof.core.cells import Cell, cell_name
from gridproof.core.errors import InputError
from gridproof.formats.format import LineError
from gridproof.formats.losses import cannot_hold
from gridproof.puzzle import Cage, Puzzle
from gridproof.puzzle.cage import cage_name
from gridproof.puzzle.runs import runs_of


class Black(NamedTuple):
    """A sum of 0 is no sum."""

    down: int = 0
    across: int = 0


Square = Black | int  # A white cell is its given, or 0.
Layout = list[list[Square]]

PLAIN_BLACK = Black()
WHITE = 0


def check_size(rows: int, cols: int) -> None:
    """Before any work that grows with the grid."""
    if not (1 <= rows <= limits.LARGEST_KAKURO and 1 <= cols <= limits.LARGEST_KAKURO):
        raise InputError(
            f"a Kakuro's sides are from 1 to the limit of {limits.LARGEST_KAKURO}, "
            f"not {rows}×{cols}"
        )


def kakuro_of(layout: Layout, lines: Sequence[int] = ()) -> Puzzle:
    """`lines` places each row in the text, for messages."""
    white = {
        (r, c): square
        for r, row in enumerate(layout)
        for c, square in enumerate(row)
        if isinstance(square, int)
    }
    across: list[Cage] = []
    down: list[Cage] = []
    for r, row in enumerate(layout):
        for c, square in enumerate(row):
            line = lines[r] if lines else 0
            if isinstance(square, int):
                if not (r and c):
                    edge = "left column" if r else "top row"
                    raise LineError(
                        f"{cell_name((r, c))} is white, but the {edge} holds only black cells "
                        "and sums",
                        line,
                    )
                continue
            for runs, total, step in ((across, square.across, (0, 1)), (down, square.down, (1, 0))):
                cells = _run((r, c), step, white)
                if total and not cells:
                    way, where = ("down", "below it") if step[0] else ("across", "to its right")
                    raise LineError(
                        f"{cell_name((r, c))} has the {way} sum {total}, but no white cell {where}",
                        line,
                    )
                if total or len(cells) > 1:
                    runs.append(Cage(cells, total or None))
    # A lone cell without a sum needs no run, unless no other run would make it white.
    covered = {cell for run in (*across, *down) for cell in run.cells}
    across += [Cage((cell,)) for cell in white if cell not in covered]
    givens = {cell: digit for cell, digit in white.items() if digit}
    return Puzzle("kakuro", len(layout), len(layout[0]), givens=givens, cages=(*across, *down))


def _run(clue: Cell, step: Cell, white: dict[Cell, int]) -> tuple[Cell, ...]:
    cells = []
    cell = clue
    while (cell := (cell[0] + step[0], cell[1] + step[1])) in white:
        cells.append(cell)
    return tuple(cells)


def layout_of(puzzle: Puzzle, format: str, largest_sum: int) -> Layout:
    """Refuses a Kakuro whose runs are not just what its black cells would make them."""
    if puzzle.kind != "kakuro":
        raise cannot_hold(format, "it would lose the rows, columns and boxes of a Sudoku")
    runs, white = runs_of(puzzle), puzzle.board.index
    if runs.other:
        name = cage_name(runs.other[0].cells, "run")
        raise cannot_hold(format, f"it would lose {name}, which no clue cell stands for")
    for clue, run in (*runs.across.items(), *runs.down.items()):
        if min(clue) < 0:
            name = cage_name(run.cells, "run")
            raise cannot_hold(format, f"it would lose {name}, which has no clue cell before it")
        if run.total is not None and not 1 <= run.total <= largest_sum:
            name = cage_name(run.cells, "run")
            raise cannot_hold(format, f"it would lose the total {run.total} of {name}")
    for r, c in white:
        if not (r and c):
            raise cannot_hold(format, f"it would lose {cell_name((r, c))}, which is in the border")
        for found, clue, after in (
            (runs.across, (r, c - 1), (r, c + 1)),
            (runs.down, (r - 1, c), (r + 1, c)),
        ):
            if clue not in white and after in white and clue not in found:
                names = f"{cell_name((r, c))} and {cell_name(after)}"
                raise cannot_hold(format, f"it would make a run of {names}, which are in none")

    def square(cell: Cell) -> Square:
        if cell in white:
            return puzzle.givens.get(cell, WHITE)
        down, across = runs.down.get(cell), runs.across.get(cell)
        return Black((down and down.total) or 0, (across and across.total) or 0)

    return [[square((r, c)) for c in range(puzzle.cols)] for r in range(puzzle.rows)]

"""A puzzle's geometry: its cells, its digits and its houses."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isqrt
from typing import Literal, NamedTuple

from gridproof.core.cells import Cell, Grid, cell_name
from gridproof.core.errors import InputError

Kind = Literal["sudoku", "killer", "kakuro"]
Regions = tuple[tuple[Cell, ...], ...]


class House(NamedTuple):
    """Cells that hold every digit once."""

    kind: Literal["row", "column", "box", "region", "diagonal"]
    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True, eq=False)
class Board:
    """Sudokus on one layout share one board, so a board can key what is worth keeping."""

    rows: int
    cols: int
    largest: int
    cells: tuple[Cell, ...]  # the white ones, in reading order
    regions: Regions = ()  # the boxes, or what replaces them
    houses: tuple[House, ...] = ()

    @property
    def digits(self) -> range:
        return range(1, self.largest + 1)

    @property
    def house_total(self) -> int:
        return self.largest * (self.largest + 1) // 2

    @cached_property
    def index(self) -> dict[Cell, int]:
        """Each cell's place in `cells`, which is also its variable."""
        return dict(zip(self.cells, range(len(self.cells))))

    def grid(self, digits: list[int]) -> Grid:
        """Lay out digits that are listed in the order of `cells`."""
        cols = self.cols
        if len(self.cells) == self.rows * cols:
            return [digits[start : start + cols] for start in range(0, len(self.cells), cols)]
        grid = [[0] * cols for _ in range(self.rows)]
        for (r, c), digit in zip(self.cells, digits):
            grid[r][c] = digit
        return grid

    def require(self, cells: Iterable[Cell], owner: str) -> None:
        """Refuse any cell that cannot hold a digit."""
        for cell in cells:
            if cell not in self.index:
                inside = 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols
                where = "a black cell" if inside else f"outside the {self.rows}×{self.cols} grid"
                raise InputError(f"{owner}: {cell_name(cell)} is {where}")


def usual_box(side: int) -> tuple[int, int]:
    """The squarest box that is no taller than wide. A prime side has just its rows."""
    height = max(h for h in range(1, isqrt(side) + 1) if side % h == 0)
    return height, side // height


@lru_cache(maxsize=32)
def sudoku_board(
    side: int, box: tuple[int, int] | None, regions: Regions | None, diagonals: bool
) -> Board:
    span = range(side)
    houses = [House("row", f"row {r + 1}", tuple((r, c) for c in span)) for r in span]
    houses += [House("column", f"column {c + 1}", tuple((r, c) for r in span)) for c in span]
    if regions is not None:
        houses += [House("region", f"region {n}", cells) for n, cells in enumerate(regions, 1)]
    else:
        height, width = box or usual_box(side)
        regions = _boxes(side, height, width)
        if height > 1 and width > 1:  # Flatter boxes are the rows or columns again.
            houses += [House("box", f"box {n}", cells) for n, cells in enumerate(regions, 1)]
    if diagonals:
        houses += [
            House("diagonal", "the falling diagonal", tuple((i, i) for i in span)),
            House("diagonal", "the rising diagonal", tuple((i, side - 1 - i) for i in span)),
        ]
    cells = tuple((r, c) for r in span for c in span)
    board = Board(side, side, side, cells, regions, tuple(houses))
    _check_regions(board)
    return board


def kakuro_board(rows: int, cols: int, white: set[Cell]) -> Board:
    """Cells outside the grid are left out, for `require` to name."""
    inside = sorted([cell for cell in white if 0 <= cell[0] < rows and 0 <= cell[1] < cols])
    return Board(rows, cols, 9, tuple(inside))


def _boxes(side: int, height: int, width: int) -> Regions:
    if height < 1 or height * width != side:
        raise InputError(f"boxes of {height}×{width} cannot hold the {side} digits of this grid")
    return tuple(
        tuple((top + r, left + c) for r in range(height) for c in range(width))
        for top in range(0, side, height)
        for left in range(0, side, width)
    )


def _check_regions(board: Board) -> None:
    region_of: dict[Cell, int] = {}
    for number, region in enumerate(board.regions, 1):
        board.require(region, f"region {number}")
        for cell in region:
            if cell in region_of:
                raise InputError(
                    f"region {number}: {cell_name(cell)} is already in region {region_of[cell]}"
                )
            region_of[cell] = number
        if len(region) != board.largest:
            raise InputError(f"region {number} has {len(region)} cells: expected {board.largest}")

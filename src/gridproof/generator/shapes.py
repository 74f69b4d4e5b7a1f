"""Symmetries of a grid, and the shapes of sets of cells."""

from collections.abc import Callable, Collection

from gridproof.core.cells import Cell

# Where a cell goes, given the last row or column. The cell itself is left out.
SYMMETRIES: dict[str, Callable[[int, int, int], list[Cell]]] = {
    "none": lambda r, c, last: [],
    "half-turn": lambda r, c, last: [(last - r, last - c)],
    "quarter-turn": lambda r, c, last: [(c, last - r), (last - r, last - c), (last - c, r)],
    "mirror": lambda r, c, last: [(r, last - c)],
    "flip": lambda r, c, last: [(last - r, c)],
    "diagonal": lambda r, c, last: [(c, r)],
}


def images(cell: Cell, symmetry: str, side: int) -> list[Cell]:
    """The cell and its images, in the same order for every cell. Some may coincide."""
    return [cell, *SYMMETRIES[symmetry](*cell, side - 1)]


def beside(cell: Cell) -> tuple[Cell, ...]:
    r, c = cell
    return (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)


def is_connected(cells: Collection[Cell]) -> bool:
    unreached = set(cells)
    reached = [unreached.pop()]
    for cell in reached:
        found = unreached.intersection(beside(cell))
        unreached -= found
        reached += found
    return not unreached


def outline(cells: Collection[Cell]) -> int:
    """The length of the edge, round any holes too."""
    return sum(other not in cells for cell in cells for other in beside(cell))


def extent(cells: Collection[Cell]) -> tuple[int, int]:
    """The height and width."""
    rows, cols = zip(*cells)
    return max(rows) - min(rows) + 1, max(cols) - min(cols) + 1

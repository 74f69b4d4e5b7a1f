"""Houses, cages and runs alike, with cells as their numbers on the board."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from gridproof.core.cells import Cell, cell_name
from gridproof.core.masks import digits_up_to
from gridproof.puzzle import Board, Cage, Puzzle
from gridproof.puzzle.cage import cage_name


@dataclass(eq=False)
class Unit:
    """Cells whose digits differ. Only a cage or a run may have a total."""

    kind: str  # a house's kind, "cage" or "run"
    cells: tuple[int, ...]
    spots: tuple[Cell, ...]  # the same cells, by row and column
    total: int | None = None
    house_name: str = ""

    @cached_property
    def name(self) -> str:
        if self.house_name:
            return self.house_name
        noun = self.kind if self.total is None else f"{self.total}-{self.kind}"
        if self.kind == "run":
            return cage_name(self.spots, noun)
        return f"the {noun} at {cell_name(min(self.spots))}"  # where its total is printed


class Layout:
    def __init__(self, board: Board, cages: tuple[Cage, ...], noun: str) -> None:
        number = board.index.__getitem__
        self.board = board
        self.all_digits = digits_up_to(board.largest)
        self.houses = [
            Unit(kind, tuple(map(number, cells)), cells, house_name=name)
            for kind, name, cells in board.houses
        ]
        self.cages = [Unit(noun, tuple(map(number, cells)), cells, total) for cells, total in cages]
        self.units = self.houses + self.cages
        self.units_of: list[list[Unit]] = [[] for _ in board.cells]
        for unit in self.units:
            for cell in unit.cells:
                self.units_of[cell].append(unit)
        self.peers = cache(self._peers)

    def name(self, cell: int) -> str:
        return cell_name(self.board.cells[cell])

    def _peers(self, cell: int) -> frozenset[int]:
        return frozenset(c for unit in self.units_of[cell] for c in unit.cells if c != cell)


def layout_of(puzzle: Puzzle) -> Layout:
    if puzzle.cages:
        return Layout(puzzle.board, puzzle.cages, puzzle.cage_noun)
    return _plain_layout(puzzle.board)


@lru_cache(maxsize=8)
def _plain_layout(board: Board) -> Layout:
    return Layout(board, (), "cage")

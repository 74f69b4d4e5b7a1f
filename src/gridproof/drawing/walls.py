"""The lines between a terminal drawing's cells, as box-drawing characters."""

from enum import IntEnum
from typing import NamedTuple

from gridproof.core.cells import Cell, pieces
from gridproof.puzzle import Cage, Puzzle


class Wall(IntEnum):
    NONE = 0
    LIGHT = 1
    HEAVY = 2
    OPEN = 3  # a region's border where a cage crosses it
    FAINT = 4  # parts the cells of one cage, where notes would run together


ACROSS = " ─━┅┈"
DOWN = " │┃┇┊"
_ARM = (0, 1, 2, 2, 0)
# By the weights of the arms up, right, down and left, read as a number in base 3.
_JUNCTIONS = (
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳"
    "╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈"
    "╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
)  # fmt: skip


def junction(up: Wall, right: Wall, down: Wall, left: Wall) -> str:
    return _JUNCTIONS[27 * _ARM[up] + 9 * _ARM[right] + 3 * _ARM[down] + _ARM[left]]


class Cages(NamedTuple):
    walled: list[Cage]
    listed: list[Cage]  # disconnected, or overlapping a walled one


def sort_cages(cages: tuple[Cage, ...]) -> Cages:
    sorted_ = Cages([], [])
    taken: set[Cell] = set()
    for cage in cages:
        if taken.isdisjoint(cage.cells) and len(pieces(cage.cells)) == 1:
            sorted_.walled.append(cage)
            taken.update(cage.cells)
        else:
            sorted_.listed.append(cage)
    return sorted_


class Walls:
    """What stands between any two neighbours. `ruled` asks for a line around every cell."""

    def __init__(self, puzzle: Puzzle, rows: range, cols: range, cages: list[Cage], ruled: bool):
        regions = puzzle.board.regions or [[(r, c) for r in rows for c in cols]]
        self._region = {cell: n for n, region in enumerate(regions) for cell in region}
        self._cage = {cell: n for n, cage in enumerate(cages) for cell in cage.cells}
        self._plain = Wall.NONE if not ruled else Wall.FAINT if cages else Wall.LIGHT

    def between(self, one: Cell, other: Cell) -> Wall:
        cage, other_cage = self._cage.get(one), self._cage.get(other)
        if self._region.get(one) != self._region.get(other):
            return Wall.OPEN if cage is not None and cage == other_cage else Wall.HEAVY
        if cage != other_cage:
            return Wall.LIGHT
        return self._plain if one in self._region else Wall.NONE

    def above(self, r: int, c: int) -> Wall:
        return self.between((r - 1, c), (r, c))

    def before(self, r: int, c: int) -> Wall:
        return self.between((r, c - 1), (r, c))

    def corner(self, r: int, c: int) -> str:
        """The junction at a cell's top left."""
        return junction(
            self.before(r - 1, c), self.above(r, c), self.before(r, c), self.above(r, c - 1)
        )

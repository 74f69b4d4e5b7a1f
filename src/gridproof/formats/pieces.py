"""Cages and regions that a format gives only by saying which neighbours belong together."""

from collections.abc import Iterable, Mapping

from gridproof.core.cells import Cell, cell_name
from gridproof.core.errors import InputError
from gridproof.formats.table import cells_by_label
from gridproof.puzzle import Cage


def joined(side: int, pairs: Iterable[tuple[Cell, Cell]]) -> list[tuple[Cell, ...]]:
    """The pieces of a square grid once each pair is joined, all in reading order."""
    leader = list(range(side * side))

    def find(place: int) -> int:
        while leader[place] != place:
            leader[place] = place = leader[leader[place]]
        return place

    for (r, c), (other_r, other_c) in pairs:
        leader[find(r * side + c)] = find(other_r * side + other_c)
    return list(cells_by_label(map(find, range(side * side)), side).values())


def inner_edges(side: int) -> list[tuple[Cell, Cell]]:
    """Neighbours within rows, row by row; then those within columns, column by column."""
    steps = [(line, step) for line in range(side) for step in range(side - 1)]
    across = [((r, c), (r, c + 1)) for r, c in steps]
    return across + [((r, c), (r + 1, c)) for c, r in steps]


def cages_of(pieces: Iterable[tuple[Cell, ...]], totals: Mapping[Cell, int]) -> tuple[Cage, ...]:
    """Each piece has its total written in one of its cells."""
    cages = []
    for cells in pieces:
        found = [totals[cell] for cell in cells if cell in totals]
        if len(found) != 1:
            name = cell_name(cells[0])
            raise InputError(f"the cage at {name} has {len(found)} totals: expected one")
        cages.append(Cage(cells, found[0]))
    return tuple(cages)

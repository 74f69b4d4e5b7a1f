"""The digit sets left for the cages or runs of one cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, NamedTuple

from gridproof.core.cells import Cell, cell_name
from gridproof.core.errors import InputError
from gridproof.core.masks import digits_in, mask_of
from gridproof.core.stop import Stop
from gridproof.hints import sums
from gridproof.hints.layout import Unit, layout_of
from gridproof.hints.levels import level_of
from gridproof.hints.standing import standing_of
from gridproof.model.digit_sets import each_digit_set
from gridproof.puzzle import Puzzle

_MOST_TRIED = 200  # Nine digits never make so many sets.


class CageSets(NamedTuple):
    name: str
    cells: tuple[Cell, ...]
    total: int | None
    sets: tuple[tuple[int, ...], ...]  # whole sets, with the digits already entered
    complete: bool  # False if there were too many to try


@dataclass(frozen=True)
class CellSets:
    cell: Cell
    cages: tuple[CageSets, ...]
    mistakes: tuple[Cell, ...]  # entered digits that no solution has; the sets still assume them
    reasons: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "cell": cell_name(self.cell),
            "cages": [
                cage._asdict()
                | {"cells": list(map(cell_name, cage.cells)), "sets": list(map(list, cage.sets))}
                for cage in self.cages
            ],
            "mistakes": list(map(cell_name, self.mistakes)),
            "reasons": list(self.reasons),
        }


def cell_sets(
    puzzle: Puzzle, own: dict[Cell, int], cell: Cell, level: int | None, stop: Stop
) -> CellSets:
    """The sets that can be laid out in the candidates of `level`, or beside the entered digits."""
    board, layout = puzzle.board, layout_of(puzzle)
    board.require([cell], "the cell")
    if not puzzle.cages:
        raise InputError("this puzzle has no cages, so a cell has no digit sets")
    entered = {**puzzle.givens, **own}
    candidates = puzzle.candidates
    if level is not None:
        candidates = level_of(puzzle, own, level, stop).candidates

    def open_to(spot: Cell) -> int:
        seen = mask_of(
            entered.get(board.cells[peer], 0) for peer in layout.peers(board.index[spot])
        )
        return mask_of(candidates.get(spot, board.digits)) & ~seen

    cages = []
    for cage in layout.units_of[board.index[cell]]:
        if not cage.house_name:
            held = [entered[spot] for spot in cage.spots if spot in entered]
            masks = tuple(open_to(spot) for spot in cage.spots if spot not in entered)
            tried = list(islice(_sets(cage, held, masks), _MOST_TRIED + 1))
            fitting = (s for s in tried[:_MOST_TRIED] if sums.layouts_of(s, masks) is not None)
            sets = tuple(sorted(digits_in(digits | mask_of(held)) for digits in fitting))
            cages.append(
                CageSets(cage.name, cage.spots, cage.total, sets, len(tried) <= _MOST_TRIED)
            )
    if not own:
        return CellSets(cell, tuple(cages), (), ())
    standing = standing_of(puzzle, own, stop)
    return CellSets(cell, tuple(cages), standing.mistakes, standing.reasons)


def _sets(cage: Unit, held: list[int], masks: sums.Masks) -> Iterator[int]:
    size, allowed = len(masks), sums.union(masks)
    if len(set(held)) < len(held):
        return iter(())
    if cage.total is None:
        return map(mask_of, combinations(digits_in(allowed), size))
    owed = cage.total - sum(held)
    # Counting first spares a long search for sets that are not there.
    count = sums.count_sets(size, owed, allowed)
    return islice(each_digit_set(size, owed, digits_in(allowed)), count)

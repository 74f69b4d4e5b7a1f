"""Sums that the houses and cages imply: the rule of 45, with its innies and outies."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from gridproof.core.masks import mask_of
from gridproof.core.primitives import Group, Linear
from gridproof.model.model import Model
from gridproof.model.sight import cells_in, sight_of
from gridproof.puzzle import Board

_Sum = tuple[int, int, int]  # the cells added, the cells taken away (as masks), and the result


def with_implied_sums(model: Model, longest: int = 4, longest_group: int = 9) -> Model:
    """The same solutions, under more constraints. Guarded totals are not drawn on.

    A sum over cells that all see each other becomes a group. Any other may repeat digits, so it
    stays a linear sum, and is worth keeping only up to `longest` cells.
    """
    if not model.board.houses:
        return model
    cages = _separate_cages(model)
    if not cages:
        return model
    sees = sight_of(model)
    known = {cells for cells, _ in cages}
    groups, linears = [], []
    for plus, minus, total in dict.fromkeys(_sums(model.board, cages, max(longest, longest_group))):
        added, taken = cells_in(plus), cells_in(minus)
        if not minus and plus in known and (plus, total) in cages:
            continue
        if not minus and len(added) <= longest_group and all(sees[c] & plus == plus for c in added):
            groups.append(Group(tuple(added), total))
        elif len(added) + len(taken) <= longest:
            weights = (1,) * len(added) + (-1,) * len(taken)
            linears.append(Linear((*added, *taken), weights, total))
    return replace(model, groups=model.groups + groups, linears=model.linears + linears)


def _separate_cages(model: Model) -> list[tuple[int, int]]:
    """Cages with totals that do not overlap, each as a mask of cells and its total."""
    cages, covered = [], 0
    for variables, total, guard in model.groups:
        if total is not None and guard is None and not covered & (cells := mask_of(variables)):
            cages.append((cells, total))
            covered |= cells
    return cages


def _sums(board: Board, cages: list[tuple[int, int]], longest: int) -> Iterator[_Sum]:
    for area, total in _areas(board):
        innies, crossing = area, []
        for cells, cage_total in [cage for cage in cages if cage[0] & area]:
            if cells & area == cells:
                innies ^= cells
                total -= cage_total
            else:
                crossing.append((cells, cage_total))
        # A cage that crosses the edge counts by its part inside, or by its part outside.
        mostly_inside = [c for c in crossing if 2 * (c[0] & area).bit_count() > c[0].bit_count()]
        for turned in [[], mostly_inside, crossing]:
            plus, minus, result = innies, 0, total
            for cells, cage_total in turned:
                plus &= ~cells
                minus |= cells & ~area
                result -= cage_total
            if plus != area and 0 < (plus | minus).bit_count() <= longest:
                # One sign for each sum, so that the same one found twice is kept once.
                if (plus.bit_count(), plus) > (minus.bit_count(), minus):
                    yield plus, minus, result
                else:
                    yield minus, plus, -result


@lru_cache(maxsize=32)
def _areas(board: Board) -> list[tuple[int, int]]:
    """Unions of houses that are likely to have few cages across their edge, and their totals."""
    masks = [(h.kind, mask_of(board.index[cell] for cell in h.cells)) for h in board.houses]
    areas = [mask for _, mask in masks]
    for kind in ("row", "column", "box", "region"):
        houses = [mask for other, mask in masks if other == kind]
        areas += [sum(houses[a:b]) for a, b in combinations(range(len(houses) + 1), 2)]
    return [
        (area, area.bit_count() // board.largest * board.house_total)
        for area in dict.fromkeys(areas)
    ]

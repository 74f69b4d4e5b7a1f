"""Jigsaw regions: boxes whose walls have drifted."""

from itertools import pairwise
from math import isqrt
from random import Random

from gridproof.core.cells import Cell
from gridproof.generator.shapes import beside, extent, is_connected, outline
from gridproof.puzzle.board import Regions

_TRADES_PER_CELL = 6


def jigsaw_regions(side: int, rng: Random) -> Regions:
    """Connected and compact, with hardly a rectangle among them. They may have no solution."""
    regions = _blocks(side)
    owner = {cell: region for region in regions for cell in region}
    cells = sorted(owner)
    for _ in range(_TRADES_PER_CELL * len(cells)):
        given = rng.choice(cells)
        ours = owner[given]
        theirs = owner.get(rng.choice(beside(given)), ours)
        if theirs is ours:
            continue
        taken = rng.choice([cell for cell in sorted(theirs) if not ours.isdisjoint(beside(cell))])
        traded = {given, taken}
        if _is_shapely(ours ^ traded) and _is_shapely(theirs ^ traded):
            ours ^= traded
            theirs ^= traded
            owner[given], owner[taken] = theirs, ours
    return tuple(sorted(tuple(sorted(region)) for region in regions))


def _blocks(side: int) -> list[set[Cell]]:
    """Squarish regions for any side, prime or not: bands of rows, cut column by column."""
    bands = side // isqrt(side)
    tops = [side * band // bands for band in range(bands + 1)]
    path = [(r, c) for top, end in pairwise(tops) for c in range(side) for r in range(top, end)]
    return [set(path[start : start + side]) for start in range(0, len(path), side)]


def _is_shapely(region: set[Cell]) -> bool:
    size, (height, width) = len(region), extent(region)
    return (
        height * width > size
        and max(height, width) <= isqrt(size) + 2
        and outline(region) <= isqrt(16 * size) + 4
        and is_connected(region)
    )

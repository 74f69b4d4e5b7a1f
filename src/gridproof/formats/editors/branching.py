"""Renban and region-sum lines that branch, as SudokuMaker's may and our rules' do not."""

from itertools import pairwise

from gridproof.core.cells import Cell
from gridproof.formats.editors.draft import Draft
from gridproof.formats.pieces import grouped, joined
from gridproof.puzzle.rules import sums
from gridproof.puzzle.rules.common import Cells


def figures_of(paths: list[Cells]) -> list[list[Cells]]:
    """Lines that share a cell are one figure."""
    figure_of = {cell: n for n, cells in enumerate(joined(paths)) for cell in cells}
    figures: dict[int, list[Cells]] = {}
    for path in filter(None, paths):
        figures.setdefault(figure_of[path[0]], []).append(path)
    return list(figures.values())


def in_drawing_order(figure: list[Cells]) -> Cells:
    """One walk over the figure, which turns back at the end of each branch."""
    if len(figure) == 1:
        return figure[0]
    steps: dict[Cell, list[Cell]] = {cell: [] for path in figure for cell in path}
    for a, b in (step for path in figure for step in pairwise(path)):
        steps[a].append(b)
        steps[b].append(a)
    trail = [figure[0][0]]
    walk, seen = trail.copy(), set(trail)
    while len(seen) < len(steps):
        if not steps[trail[-1]]:
            trail.pop()
        elif (cell := steps[trail[-1]].pop()) not in seen:
            seen.add(cell)
            trail.append(cell)
        else:
            continue
        walk.append(trail[-1])
    return tuple(walk)


def add_region_sum(draft: Draft, figure: list[Cells], whole_regions: bool) -> None:
    region_of = draft.region_of
    line = sums.RegionSum(figure[0])
    cells = sorted({cell for path in figure for cell in path})
    steps = [step for path in figure for step in pairwise(path)]
    pieces = joined([*zip(cells), *(s for s in steps if len(set(map(region_of.get, s))) == 1)])
    by_region = grouped((cell, region_of.get(cell)) for cell in cells)
    is_plain = len(figure) == 1 and len(cells) == len(line.cells) - line.is_loop
    if not region_of.keys() >= set(cells):
        draft.rules.append(sums.RegionSum(tuple(cells)))  # Its check names the cell.
    elif is_plain and (pieces == by_region or not whole_regions):
        draft.add_lines(sums.RegionSum, figure)
    else:
        draft.add_equal_sums(by_region if whole_regions else pieces)

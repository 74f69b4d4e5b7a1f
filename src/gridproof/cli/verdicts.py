"""Telling people what a search found."""

from gridproof.core.cells import Grid, cell_names, differing_cells

COLUMNS = ("verdict", "solutions", "reasons", "warnings", "backend", "seconds")
_MOST_CELLS_NAMED = 12


def difference(first: Grid, second: Grid) -> str:
    cells = differing_cells(first, second)
    more = len(cells) - _MOST_CELLS_NAMED
    return cell_names(cells[:_MOST_CELLS_NAMED]) + (f" and {more:,} more" if more > 0 else "")

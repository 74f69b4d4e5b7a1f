"""The shapes that sets of cells make."""

from collections.abc import Iterable, Iterator

from gridproof.core.cells import Cell
from gridproof.puzzle import Puzzle

Corner = tuple[int, int]  # (row, column) of the cell whose top left corner it is


def outlines(cells: Iterable[Cell]) -> Iterator[list[Corner]]:
    """The corners of each closed border, holes too, with the cells on the right hand."""
    inside = set(cells)
    edges = {
        (corner, (dr, dc))
        for r, c in inside
        for corner, dr, dc in (
            ((r, c), 0, 1),
            ((r, c + 1), 1, 0),
            ((r + 1, c + 1), 0, -1),
            ((r + 1, c), -1, 0),
        )
        if (r - dc, c + dr) not in inside
    }
    walked = set()
    for edge in sorted(edges):
        corners = []
        while edge not in walked:
            walked.add(edge)
            (r, c), (dr, dc) = edge
            end = (r + dr, c + dc)
            # Right first, so that cells which touch only at a corner stay apart.
            heading = next(h for h in ((dc, -dr), (dr, dc), (-dc, dr)) if (end, h) in edges)
            if heading != (dr, dc):
                corners.append(end)
            edge = (end, heading)
        if corners:
            yield corners


def extent(puzzle: Puzzle) -> tuple[range, range]:
    """The rows and columns to draw. A Kakuro without a clue border gets one, at -1."""
    top = left = 0
    if puzzle.kind == "kakuro":
        top = -any(r == 0 for r, _ in puzzle.board.cells)
        left = -any(c == 0 for _, c in puzzle.board.cells)
    return range(top, puzzle.rows), range(left, puzzle.cols)

"""Does a grid solve a puzzle? This shares no code with lowering, presolve or any encoding."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from operator import itemgetter

from gridproof.core.cells import Grid, cell_name
from gridproof.puzzle.board import Board
from gridproof.puzzle.cage import cage_name
from gridproof.puzzle.puzzle import Puzzle


def is_solution(puzzle: Puzzle, grid: Grid) -> bool:
    return next(faults(puzzle, grid), None) is None


def faults(puzzle: Puzzle, grid: Grid) -> Iterator[str]:
    """A sentence for each way in which the grid fails the puzzle."""
    board = puzzle.board
    if list(map(len, grid)) != [puzzle.cols] * puzzle.rows:
        yield f"The grid is not {puzzle.rows}×{puzzle.cols}."
        return
    flat = list(chain.from_iterable(grid))
    white = flat if len(flat) == len(board.cells) else [grid[r][c] for r, c in board.cells]
    if not set(white) <= set(board.digits) or len(flat) - flat.count(0) != len(white):
        yield f"Each white cell, and no other, must hold a digit from 1 to {board.largest}."
        return
    for name, digits_of in _houses(board) if board.houses else ():
        if len(set(digits_of(flat))) != board.largest:
            yield f"A digit is repeated in {name}."
    for (r, c), given in puzzle.givens.items():
        if grid[r][c] != given:
            yield f"{cell_name((r, c))} is {grid[r][c]}, not the given {given}."
    for (r, c), marks in puzzle.candidates.items():
        if grid[r][c] not in marks:
            yield f"{cell_name((r, c))} is {grid[r][c]}, which its pencil marks leave out."
    for cells, total in puzzle.cages:
        digits = {grid[r][c] for r, c in cells}
        if len(digits) != len(cells):
            yield f"A digit is repeated in {cage_name(cells, puzzle.cage_noun)}."
        elif total is not None and sum(digits) != total:
            yield f"The digits of {cage_name(cells, puzzle.cage_noun)} do not make {total}."
    for rule in puzzle.rules:
        if not rule.holds(grid, board):
            yield f"The grid breaks {rule.describe()}."


@lru_cache(maxsize=32)
def _houses(board: Board) -> list[tuple[str, Callable[[list[int]], tuple[int, ...]]]]:
    return [
        (house.name, itemgetter(*(r * board.cols + c for r, c in house.cells)))
        for house in board.houses
    ]

"""The way from a puzzle to its solutions, by the cheapest means that suits it."""

from collections.abc import Generator
from contextlib import closing

from gridproof.backends import Options, open_search
from gridproof.core.cells import Grid
from gridproof.core.errors import SolverError
from gridproof.core.primitives import Values
from gridproof.core.stop import Stop
from gridproof.model import Model, lower
from gridproof.model.implied import with_implied_sums
from gridproof.model.presolve import presolve, solution_of
from gridproof.puzzle import Puzzle
from gridproof.puzzle.checker import faults
from gridproof.questions.obvious import obvious_faults


def solutions(puzzle: Puzzle, options: Options, stop: Stop) -> Generator[Grid, None, None]:
    """Each solution once, checked. It ends normally only if there is no other."""
    with closing(_search(puzzle, options, stop)) as found:
        for values in found:
            yield checked_grid(puzzle, values)


def checked_grid(puzzle: Puzzle, values: Values) -> Grid:
    grid = puzzle.board.grid(values)
    for fault in faults(puzzle, grid):
        raise SolverError(f"the checker refused a solver's answer, which is a bug: {fault}")
    return grid


def prepared(puzzle: Puzzle, options: Options, stop: Stop) -> Model | None:
    """The model that a back end should get, or None if presolve finds that there is no solution."""
    model = lower(puzzle)
    if options.presolve if options.implied is None else options.implied:
        model = with_implied_sums(model)
    return presolve(model, stop) if options.presolve else model


def _search(puzzle: Puzzle, options: Options, stop: Stop) -> Generator[Values, None, None]:
    model = prepared(puzzle, options, stop)
    if model is None:
        return
    if options.presolve and (values := solution_of(model)):
        yield values
    elif not obvious_faults(puzzle):
        with closing(open_search(model, options, stop)) as search:
            yield from search.solutions(stop)

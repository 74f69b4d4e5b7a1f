"""One try at each kind of puzzle. It gives a unique puzzle of the grade asked for, or None."""

from collections.abc import Callable
from functools import partial
from random import Random

from gridproof.core.errors import InputError
from gridproof.core.stop import Stop
from gridproof.generator.blacks import kakuro_layout
from gridproof.generator.cages import USUAL_SIDE, Cutter
from gridproof.generator.draft import Draft, Move
from gridproof.generator.fills import refill, sharpened, wiring_of
from gridproof.generator.gauges import Candidates, by_runs, by_techniques
from gridproof.generator.regions import jigsaw_regions
from gridproof.generator.request import Request
from gridproof.generator.solving import Unfillable, random_fill
from gridproof.generator.steering import Climber
from gridproof.generator.sudoku import dig
from gridproof.hints.rating import Grade
from gridproof.puzzle import Puzzle

_JIGSAW_TRIES = 100
_KILLER_PATIENCE = 60
_KAKURO_PATIENCE = 400
_BIAS: dict[Grade, float] = {"easy": 3.0, "medium": 2.0, "hard": 1.8, "extreme": 1.8}


def sudoku(request: Request, rng: Random, stop: Stop) -> Puzzle | None:
    grid = _solved_grid(request, rng, stop)
    if grid is None:
        return None
    return dig(grid.layout, grid.digits, request.symmetry, request.difficulty, rng, stop)


def killer(request: Request, rng: Random, stop: Stop) -> Puzzle | None:
    def gauge(grade: Grade, draft: Draft) -> Candidates:
        # Chains take too long to try on every change.
        return by_techniques(draft.puzzle, "medium" if grade == "hard" else grade, stop)

    draft, grade = _solved_grid(request, rng, stop), request.difficulty
    if draft is None:
        return None
    move: Move
    if request.layout:
        move = partial(refill, wiring_of(request.layout))
    else:
        sizes = "medium" if request.rows > USUAL_SIDE and grade != "easy" else grade or "medium"
        cutter = Cutter.for_grade(sizes, request.symmetry, request.rows, request.max_cage)
        draft, move = cutter.cut(draft.layout, draft.digits, rng), cutter.recut
    climber = Climber(move, gauge, _KILLER_PATIENCE, rng, stop)
    if grade in ("easy", "medium"):
        draft, unique = climber.solvable(draft, grade)
    elif request.rows > USUAL_SIDE:  # A large random Killer is too much for a solver's budget.
        draft, unique = climber.solvable(draft, "medium")
    else:
        draft, unique = climber.unique(draft)
    return _graded(climber, draft, grade) if unique else None


def kakuro(request: Request, rng: Random, stop: Stop) -> Puzzle | None:
    layout = request.layout or kakuro_layout(request.rows, request.cols, rng, stop)
    draft = _filled(layout, rng, stop) if layout else None
    if draft is None:
        return None
    wiring, grade = wiring_of(draft.layout), request.difficulty
    skill = grade if grade in ("easy", "medium") else "hard"
    climber = Climber(
        partial(refill, wiring), partial(by_runs, wiring), _KAKURO_PATIENCE, rng, stop
    )
    draft, unique = climber.solvable(sharpened(wiring, draft, _BIAS[skill], rng, stop), skill)
    if not unique and skill == "hard":
        draft, unique = climber.unique(draft)
    return _graded(climber, draft, grade) if unique else None


ATTEMPTS: dict[str, Callable[[Request, Random, Stop], Puzzle | None]] = {
    "sudoku": sudoku,
    "killer": killer,
    "kakuro": kakuro,
}


def _graded(climber: Climber, draft: Draft, grade: Grade | None) -> Puzzle | None:
    graded = draft if grade in (None, "easy") else climber.hardened(draft, grade)
    return graded.puzzle if graded else None


def _solved_grid(request: Request, rng: Random, stop: Stop) -> Draft | None:
    if request.layout:
        return _filled(request.layout, rng, stop)
    side = request.rows
    for _ in range(_JIGSAW_TRIES):
        regions = jigsaw_regions(side, rng) if request.jigsaw else None
        layout = Puzzle(request.kind, side, side, regions=regions, diagonals=request.diagonals)
        try:
            if digits := random_fill(layout, rng, stop):
                return Draft(layout, digits)
        except Unfillable:
            continue
    return None


def _filled(layout: Puzzle, rng: Random, stop: Stop) -> Draft | None:
    try:
        digits = random_fill(layout, rng, stop)
    except Unfillable:
        raise InputError("no digits fit this layout, whatever its clues") from None
    return Draft(layout, digits) if digits else None

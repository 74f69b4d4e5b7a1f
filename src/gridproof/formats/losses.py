"""What a format would lose of a puzzle. Writing never drops any of it."""

from collections.abc import Collection, Iterator
from enum import Enum

from gridproof.core.errors import InputError
from gridproof.puzzle import Puzzle
from gridproof.puzzle.board import usual_box


class Part(Enum):
    RUNS = "the runs and black cells"
    GIVENS = "the givens"
    MARKS = "the pencil marks"
    CAGES = "the cages"
    OPEN_CAGES = "the cages without a total"
    OVERLAP = "the cages that overlap"
    REGIONS = "the jigsaw regions"
    BOX = "the shape of the boxes"
    DIAGONALS = "the diagonals"


def refuse_losses(puzzle: Puzzle, format: str, holds: Collection[Part]) -> None:
    lost = [part.value for part in _parts(puzzle) if part not in holds]
    lost += dict.fromkeys(f"the rule {rule.type}" for rule in puzzle.rules)
    if lost:
        raise cannot_hold(format, "it would lose " + ", ".join(lost))


def cannot_hold(format: str, reason: str) -> InputError:
    return InputError(f"the format {format} cannot hold this puzzle: {reason}")


def _parts(puzzle: Puzzle) -> Iterator[Part]:
    if puzzle.givens:
        yield Part.GIVENS
    if puzzle.candidates:
        yield Part.MARKS
    if puzzle.kind == "kakuro":
        yield Part.RUNS
        return
    if puzzle.cages:
        yield Part.CAGES
    if any(cage.total is None for cage in puzzle.cages):
        yield Part.OPEN_CAGES
    caged = [cell for cage in puzzle.cages for cell in cage.cells]
    if len(set(caged)) < len(caged):
        yield Part.OVERLAP
    if puzzle.regions is not None:
        yield Part.REGIONS
    elif puzzle.box != usual_box(puzzle.rows):
        yield Part.BOX
    if puzzle.diagonals:
        yield Part.DIAGONALS

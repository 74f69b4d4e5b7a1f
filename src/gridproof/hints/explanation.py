"""The whole solving path."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gridproof.core.cells import Cell, Grid, cell_name
from gridproof.core.stop import Stop, Stopped
from gridproof.core.verdict import Verdict
from gridproof.hints.path import Path
from gridproof.hints.standing import OUT_OF_TIME, Standing, standing_of
from gridproof.hints.step import Step, step_of
from gridproof.puzzle import Puzzle


@dataclass(frozen=True)
class Explanation:
    """With several solutions, the steps go as far as all of them agree."""

    steps: tuple[Step, ...]
    solved: bool
    grid: Grid  # where the steps end, with 0 for an empty cell
    verdict: Verdict  # of the puzzle; `unknown` if the time limit came before the steps ended
    mistakes: tuple[Cell, ...]  # entered digits that no solution has, which the steps leave out
    reasons: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "steps": [step.to_json() for step in self.steps],
            "solved": self.solved,
            "verdict": str(self.verdict),
            "mistakes": list(map(cell_name, self.mistakes)),
            "reasons": list(self.reasons),
        }


def explanation(
    puzzle: Puzzle,
    own: dict[Cell, int],
    stop: Stop,
    on_step: Callable[[Step], None] | None = None,
    on_standing: Callable[[Standing], None] | None = None,
) -> Explanation:
    standing = standing_of(puzzle, own, stop)
    verdict, entered, mistakes, reasons = standing
    if on_standing:
        on_standing(standing)
    steps: list[Step] = []
    with Path(puzzle, entered, stop) as path:
        try:
            for technique, deduction in path.steps() if standing.playable else ():
                steps.append(step_of(path.position, technique.name, deduction))
                if on_step:
                    on_step(steps[-1])
        except Stopped:
            verdict, reasons = Verdict.UNKNOWN, (*reasons, OUT_OF_TIME)
    solved = standing.playable and not path.position.cells_left
    grid = puzzle.board.grid(path.position.digits)
    return Explanation(tuple(steps), solved, grid, verdict, mistakes, reasons)

"""The easiest way to one more digit, told a stage at a time."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from gridproof.core.cells import Cell, cell_name
from gridproof.core.errors import InputError
from gridproof.core.stop import Stop, Stopped
from gridproof.core.verdict import Verdict
from gridproof.hints.path import Path
from gridproof.hints.position import Deduction
from gridproof.hints.standing import OUT_OF_TIME, standing_of
from gridproof.hints.step import Step, by_name, step_of
from gridproof.puzzle import Puzzle

Stage = Literal["where", "why", "digit"]
STAGES: tuple[Stage, ...] = get_args(Stage)

_MOST_PLACES_NAMED = 4

Named = tuple[str, Deduction]  # with its technique


@dataclass(frozen=True)
class Hint:
    """It holds only what its stage gives away. With no `where`, `reasons` say why there is none."""

    stage: Stage
    verdict: Verdict  # of the puzzle; `unknown` if the time limit came first
    mistakes: tuple[Cell, ...]  # entered digits that no solution has, which the hint leaves out
    reasons: tuple[str, ...]
    where: str | None = None
    cells: tuple[Cell, ...] = ()  # the cells to look at
    steps: tuple[Step, ...] = ()  # from the stage "why"
    placed: dict[Cell, int] = field(default_factory=dict)  # at the stage "digit"

    def to_json(self) -> dict[str, Any]:
        return {
            "stage": self.stage,
            "verdict": str(self.verdict),
            "mistakes": list(map(cell_name, self.mistakes)),
            "reasons": list(self.reasons),
            "where": self.where,
            "cells": list(map(cell_name, self.cells)),
            "steps": [step.to_json() for step in self.steps],
            "placed": by_name(self.placed),
        }


def stage_named(stage: str | int) -> Stage:
    """Stages go by name, or by number from 1."""
    for number, name in enumerate(STAGES, 1):
        if str(stage).lower() in (name, str(number)):
            return name
    raise InputError(f"the stage is where, why or digit (or 1, 2 or 3), not {stage!r}")


def next_digit(puzzle: Puzzle, own: dict[Cell, int], stage: Stage, stop: Stop) -> Hint:
    standing = standing_of(puzzle, own, stop)
    bare = Hint(stage, standing.verdict, standing.mistakes, standing.reasons)
    if not standing.playable:
        return bare
    try:
        with Path(puzzle, standing.entered, stop) as path:
            way = _way_to_a_digit(path)
    except Stopped:
        return replace(bare, verdict=Verdict.UNKNOWN, reasons=(*bare.reasons, OUT_OF_TIME))
    if not way:
        why = "No other digit is forced." if path.position.cells_left else "The grid is complete."
        return replace(bare, reasons=(*bare.reasons, why))
    steps = tuple(step_of(path.position, *named, tell=stage == "digit") for named in way)
    places = list(dict.fromkeys(deduction.where for _, deduction in way))
    where, lit = f"Look at {', then at '.join(places)}.", steps
    if len(places) > _MOST_PLACES_NAMED:
        end = way[-1][1].where
        where = f"Look at {places[0]}. It takes {len(way)} steps, and the last is at {end}."
        lit = steps[0], steps[-1]
    return replace(
        bare,
        where=where,
        cells=tuple(sorted({cell for step in lit for cell in step.cells})),
        steps=() if stage == "where" else steps,
        placed=dict(steps[-1].placed),
    )


def _way_to_a_digit(path: Path) -> list[Named]:
    taken = []
    for technique, deduction in path.steps():
        taken.append((technique.name, deduction))
        if deduction.placed:
            return _needed(taken)
    return []


def _needed(taken: list[Named]) -> list[Named]:
    """The last step, and those whose removals it rests on, directly or not."""
    way: list[Named] = []
    read: dict[int, int] = {}
    for technique, deduction in reversed(taken):
        if not way or any(mask & read.get(cell, 0) for cell, mask in deduction.removed.items()):
            way.append((technique, deduction))
            for cell in deduction.rests_on or deduction.cells:
                read[cell] = read.get(cell, 0) | deduction.digits
    return way[::-1]

"""A step as a player reads it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from gridproof.core.cells import Cell, cell_name
from gridproof.core.masks import digits_in
from gridproof.hints.position import Deduction, Position
from gridproof.hints.words import digit_list

T = TypeVar("T")


@dataclass(frozen=True)
class Step:
    """A placed digit also leaves the cells that see it; `removed` does not list that."""

    technique: str
    text: str
    cells: tuple[Cell, ...]  # the pattern that it rests on
    placed: Mapping[Cell, int] = field(default_factory=dict)
    removed: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "text": self.text,
            "placed": by_name(self.placed),
            "removed": by_name({cell: list(digits) for cell, digits in self.removed.items()}),
            "cells": list(map(cell_name, self.cells)),
        }


def by_name(by_cell: Mapping[Cell, T]) -> dict[str, T]:
    return {cell_name(cell): by_cell[cell] for cell in sorted(by_cell)}


def step_of(position: Position, technique: str, deduction: Deduction, tell: bool = True) -> Step:
    """Unless it is to `tell`, a step that places a digit stops short of doing so."""
    spots = position.layout.board.cells
    cells = tuple(spots[cell] for cell in sorted(set(deduction.cells)))
    if deduction.placed is None:
        removed = {spots[cell]: digits_in(mask) for cell, mask in sorted(deduction.removed.items())}
        text = f"{deduction.reason} {_removal(position, deduction.removed)}"
        return Step(technique, text, cells, removed=removed)
    if not tell:
        return Step(technique, deduction.reason, cells)
    cell, digit = deduction.placed
    conclusion = deduction.conclusion or f"So {position.layout.name(cell)} is {digit}."
    return Step(technique, f"{deduction.reason} {conclusion}", cells, {spots[cell]: digit})


def _removal(position: Position, removed: Mapping[int, int]) -> str:
    losers = defaultdict(list)
    for cell, mask in sorted(removed.items()):
        losers[mask].append(cell)
    parts = (f"{digit_list(mask)} from {position.names(cells)}" for mask, cells in losers.items())
    return f"Remove {'; '.join(parts)}."

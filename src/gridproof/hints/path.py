"""The solving path: always the easiest technique that gets anywhere."""

import math
from collections.abc import Iterator, Mapping
from typing import Self

from gridproof.core.cells import Cell
from gridproof.core.stop import Stop
from gridproof.hints.ladder import Technique, ladder_for
from gridproof.hints.layout import Unit
from gridproof.hints.position import Deduction, Position
from gridproof.hints.techniques.solver import Reasoner
from gridproof.hints.techniques.switchboard import Switchboard
from gridproof.puzzle import Puzzle


class Path:
    """A walk from the entered digits, which must fit a solution, as far as logic leads."""

    def __init__(self, puzzle: Puzzle, entered: Mapping[Cell, int], stop: Stop) -> None:
        self.position = Position(puzzle, entered, stop)
        self.reasoner = Reasoner(Switchboard(self.position))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.reasoner.switches.close()

    def steps(self, below: float = math.inf) -> Iterator[tuple[Technique, Deduction]]:
        """Take each step in turn, with the techniques that score less than `below`."""
        position = self.position
        ladder = ladder_for(position.puzzle, self.reasoner)
        watchers = [_Watcher(technique) for technique in ladder if technique.score < below]
        while position.cells_left:
            position.stop.check()
            for watcher in watchers:
                if deduction := watcher.look(position):
                    position.apply(deduction)
                    yield watcher.technique, deduction
                    break
            else:
                return


class _Watcher:
    """Tries a technique only on the units that have changed since it last failed on them."""

    def __init__(self, technique: Technique) -> None:
        self.technique = technique
        self._waiting: dict[Unit, None] = {}
        self._changes_seen = 0

    def look(self, position: Position) -> Deduction | None:
        _, _, scope, find = self.technique
        if not scope:
            return find(position)
        waiting = self._waiting
        waiting.update(dict.fromkeys(position.changed[self._changes_seen :]))
        self._changes_seen = len(position.changed)
        while waiting:
            unit, _ = waiting.popitem()
            if unit.kind in scope and position.empty[unit] and (found := find(position, unit)):
                waiting[unit] = None
                return found
        return None

"""What the looks of all rules share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any, TypeVar, cast

from gridproof.core.cells import Cell
from gridproof.drawing.cages import Cages
from gridproof.drawing.canvas import Canvas, Point, towards
from gridproof.drawing.pens import Pen
from gridproof.drawing.words import sentence
from gridproof.puzzle import Puzzle, Rule

Answer = TypeVar("Answer")


@dataclass
class Sketch:
    canvas: Canvas
    puzzle: Puzzle
    cages: Cages
    key: list[str] = field(default_factory=list)
    counts: Counter[Any] = field(default_factory=Counter)
    surveys: dict[object, Any] = field(default_factory=dict)

    def say(self, sentence: str) -> None:
        self.key.append(sentence)

    def survey(self, question: Callable[[Puzzle], Answer]) -> Answer:
        """Something about all the rules together, worked out once however many of them ask."""
        if question not in self.surveys:
            self.surveys[question] = question(self.puzzle)
        return cast(Answer, self.surveys[question])

    def turn(self, what: str | Cell | frozenset[Cell]) -> int:
        """How many have asked before: for things that share a place, or take turns at a colour."""
        self.counts[what] += 1
        return self.counts[what] - 1

    def chevron(self, pen: Pen, start: Point, tip: Point, length: float, half: float) -> None:
        """An arrowhead at `tip` that points away from `start`, and is twice `half` wide."""
        x, y = towards(tip, start, length)
        dx, dy = (tip[0] - x) * half / length, (tip[1] - y) * half / length
        self.canvas.line(pen, [(x - dy, y + dx), tip, (x + dy, y - dx)])


@singledispatch
def draw_rule(rule: Rule, sketch: Sketch) -> None:
    """A rule without a look of its own, such as a user's, is written out."""
    sketch.say(sentence(rule.describe()))

"""Variant rules in their customary looks."""

from gridproof.drawing.cages import Cages
from gridproof.drawing.canvas import Canvas
from gridproof.drawing.words import sentence
from gridproof.puzzle import Puzzle


def draw_rules(canvas: Canvas, puzzle: Puzzle, cages: Cages) -> list[str]:
    return [sentence(rule.describe()) for rule in puzzle.rules]

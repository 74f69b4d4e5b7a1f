"""Variant rules in their customary looks. A new look is one function under `draw_rule.register`."""

from gridproof.drawing.cages import Cages
from gridproof.drawing.canvas import Canvas
from gridproof.drawing.variants import lines, marks, outside, pairs  # noqa: F401
from gridproof.drawing.variants.sketch import Sketch, draw_rule
from gridproof.puzzle import Puzzle


def draw_rules(canvas: Canvas, puzzle: Puzzle, cages: Cages) -> list[str]:
    """Draw the puzzle's rules, and return their key: what the shapes mean, and the other rules."""
    sketch = Sketch(canvas, puzzle, cages)
    for rule in puzzle.rules:
        draw_rule(rule, sketch)
    return sketch.key

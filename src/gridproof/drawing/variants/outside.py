"""Clues that stand outside the grid."""

from gridproof.drawing.canvas import Frame, Point, centre, towards
from gridproof.drawing.pens import Layer, Pen, lettering
from gridproof.drawing.variants.sketch import Sketch, draw_rule
from gridproof.puzzle import Puzzle
from gridproof.puzzle.rules.outside import LittleKiller, Outside, Sandwich, Skyscraper, XSum

NUMBER = lettering("outside", "ink")
POINTER = Pen("outside", Layer.DOTS, stroke="ink", width=0.03, rounded=True)
BADGE = POINTER._replace(stroke="pencil", width=0.02)


def _number(sketch: Sketch, rule: Outside, number: int) -> Point:
    """Write the clue, further out if its place is taken, and return where."""
    board, (r, c) = sketch.puzzle.board, rule.at
    dr, dc = Outside.step(rule, board)
    turn = sketch.turn(rule.at)
    at = centre((r - dr * turn, c - dc * turn))
    sketch.canvas.text(NUMBER, at, str(number), 0.42, room=0.52)
    sketch.canvas.include(at, 0.4)
    return at


@draw_rule.register
def _little_killer(rule: LittleKiller, sketch: Sketch) -> None:
    _number(sketch, rule, rule.total)
    at, (dr, dc) = centre(rule.at), rule.step(sketch.puzzle.board)
    start, tip = (towards(at, (at[0] + dc, at[1] + dr), length) for length in (0.34, 0.6))
    sketch.canvas.line(POINTER, [start, tip])
    sketch.chevron(POINTER, start, tip, 0.1, 0.08)
    sketch.say("Number with an arrow: the total of that diagonal, in which digits may repeat.")


@draw_rule.register
def _facing(rule: Sandwich | XSum | Skyscraper, sketch: Sketch) -> None:
    """All three are bare numbers by custom, so only a mixture of them gets rings and squares."""
    mixed = len(sketch.survey(_facing_types)) > 1
    name = "Number outside"
    if isinstance(rule, Skyscraper):
        x, y = _number(sketch, rule, rule.visible)
        meaning = "how many digits, seen from there, exceed all those before them"
        if mixed:
            name = "Number in a square"
            sketch.canvas.box(BADGE, Frame(x, y, x, y).grown(0.3))
    elif isinstance(rule, XSum):
        at = _number(sketch, rule, rule.total)
        meaning = "the total of the first X digits from there, where X is the first of them"
        if mixed:
            name = "Number in a ring"
            sketch.canvas.circle(BADGE, at, 0.35)
    else:
        _number(sketch, rule, rule.total)
        meaning = f"the total of the digits between the 1 and the {sketch.puzzle.board.largest}"
    sketch.say(f"{name}: {meaning}.")


def _facing_types(puzzle: Puzzle) -> set[str]:
    return {rule.type for rule in puzzle.rules if isinstance(rule, Sandwich | XSum | Skyscraper)}

"""Dots and signs on the edge between two cells, and rules about all neighbours."""

from gridproof.drawing.canvas import Point, centre, towards
from gridproof.drawing.pens import Layer, Pen, lettering
from gridproof.drawing.variants.sketch import Sketch, draw_rule
from gridproof.puzzle.rules import pairs

WHITE_DOT = Pen("dots", Layer.DOTS, fill="white", stroke="black", width=0.025)
BLACK_DOT = Pen("dots", Layer.DOTS, fill="black", stroke="ink", width=0.025)
CLEARING = Pen("dots", Layer.DOTS, fill="paper")
SIGN = Pen("signs", Layer.TEXT, stroke="ink", width=0.04, rounded=True)
ON_WHITE = lettering("rule-text", "black", bold=True)
ON_BLACK = lettering("rule-text", "white", bold=True)
ON_PAPER = lettering("rule-text", "ink", bold=True)


def _place(rule: pairs.Pair, sketch: Sketch) -> Point:
    """The middle of the edge; further marks on one edge stand to either side of the first."""
    turn = sketch.turn(frozenset(rule.cells))
    shift = 0.3 * ((turn + 1) // 2) * (-1) ** turn
    x, y = centre(*rule.cells)
    side_by_side = rule.cells[0][0] == rule.cells[1][0]
    return (x, y + shift) if side_by_side else (x + shift, y)


def _dot(rule: pairs.Pair, sketch: Sketch, dot: Pen, on_dot: Pen, number: int | None) -> None:
    at = _place(rule, sketch)
    sketch.canvas.circle(dot, at, 0.11 if number is None else 0.15)
    if number is not None:
        sketch.canvas.text(on_dot, at, str(number), 0.22, room=0.22)


@draw_rule.register
def _white_dot(rule: pairs.WhiteDot, sketch: Sketch) -> None:
    usual = rule.difference == 1
    _dot(rule, sketch, WHITE_DOT, ON_WHITE, None if usual else rule.difference)
    name = "White dot" if usual else f"White dot with {rule.difference}"
    sketch.say(f"{name}: the two digits differ by {rule.difference}.")


@draw_rule.register
def _black_dot(rule: pairs.BlackDot, sketch: Sketch) -> None:
    if rule.ratio == 2:
        _dot(rule, sketch, BLACK_DOT, ON_BLACK, None)
        sketch.say("Black dot: one digit is twice the other.")
    else:
        _dot(rule, sketch, BLACK_DOT, ON_BLACK, rule.ratio)
        sketch.say(f"Black dot with {rule.ratio}: one digit is {rule.ratio} times the other.")


@draw_rule.register
def _xv(rule: pairs.XV, sketch: Sketch) -> None:
    at, letters = _place(rule, sketch), {5: "V", 10: "X", 15: "XV"}.get(rule.total)
    sketch.canvas.circle(CLEARING, at, 0.16)
    sketch.canvas.text(ON_PAPER, at, letters or str(rule.total), 0.32, room=0.3)
    sketch.say(
        f"{letters}: the two digits add up to {rule.total}."
        if letters
        else "Number on an edge: the two digits add up to it."
    )


@draw_rule.register
def _greater_than(rule: pairs.GreaterThan, sketch: Sketch) -> None:
    at = x, y = _place(rule, sketch)
    (r, c), (lesser_r, lesser_c) = rule.cells
    tip = towards(at, (x + lesser_c - c, y + lesser_r - r), 0.08)
    sketch.canvas.circle(CLEARING, at, 0.14)
    sketch.chevron(SIGN, at, tip, 0.16, 0.11)
    sketch.say("A sign between two cells points at the smaller digit.")


@draw_rule.register
def _negative(rule: pairs.Negative, sketch: Sketch) -> None:
    for mark in rule.marks:
        draw_rule(mark, sketch)
    forbidden = [
        f"{relation} {' or '.join(map(str, numbers))}"
        for relation, numbers in (
            ("differ by", rule.differences),
            ("have a ratio of", rule.ratios),
            ("add up to", rule.totals),
        )
        if numbers
    ]
    if forbidden:
        where = "Where there is no such mark, adjacent" if rule.marks else "Adjacent"
        sketch.say(f"{where} digits never {', nor '.join(forbidden)}.")


@draw_rule.register
def _non_consecutive(rule: pairs.NonConsecutive, sketch: Sketch) -> None:
    sketch.say("Adjacent digits never differ by 1.")

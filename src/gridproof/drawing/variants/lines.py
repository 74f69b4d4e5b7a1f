"""Thermometers, arrows and coloured lines."""

from itertools import chain, count
from string import ascii_uppercase

from gridproof.core.cells import Cell
from gridproof.drawing.canvas import Point, centre, towards
from gridproof.drawing.pens import Layer, Pen, lettering
from gridproof.drawing.variants.sketch import Sketch, draw_rule
from gridproof.drawing.words import sentence
from gridproof.puzzle import Board, Puzzle, Rule
from gridproof.puzzle.rules import lines, sums

THERMOMETER = Pen("thermometers", Layer.LINES, stroke="shade", width=0.28, rounded=True)
BULB = Pen("thermometers", Layer.LINES, fill="shade")
SLOW_THERMOMETER = THERMOMETER._replace(width=0.2, dashes=(0.001, 0.249))
SHAFT = Pen("arrows", Layer.SHAFTS, stroke="grey", width=0.05, rounded=True)
CIRCLE = Pen("arrows", Layer.BULBS, fill="paper", stroke="grey", width=0.05)
PILL = Pen("arrows", Layer.BULBS, stroke="grey", width=0.81, rounded=True)
PILL_INSIDE = PILL._replace(stroke="paper", width=0.71)
WIRE = Pen("lines", Layer.LINES, stroke="shade", width=0.12, rounded=True)
LOCKOUT = WIRE._replace(stroke="blue")
DIAMOND = Pen("lines", Layer.BULBS, fill="paper", stroke="blue", width=0.06)
LETTERS = lettering("rule-text", "ink", bold=True)
_RADIUS = 0.38


def _points(cells: tuple[Cell, ...]) -> list[Point]:
    return [centre(cell) for cell in cells]


@draw_rule.register
def _thermometer(rule: lines.Thermometer | lines.SlowThermometer, sketch: Sketch) -> None:
    slow = isinstance(rule, lines.SlowThermometer)
    sketch.canvas.line(SLOW_THERMOMETER if slow else THERMOMETER, _points(rule.cells))
    sketch.canvas.circle(BULB, centre(rule.cells[0]), _RADIUS)
    sketch.say(
        "Dotted thermometer: digits rise or stay the same from the bulb on."
        if slow
        else "Thermometer: digits rise from the bulb on."
    )


@draw_rule.register
def _arrow(rule: sums.Arrow, sketch: Sketch) -> None:
    r, c = rule.cells[0]
    root = min(rule.bulb, key=lambda cell: (cell[0] - r) ** 2 + (cell[1] - c) ** 2)
    *points, end = _points((root, *rule.cells))
    tip = towards(end, points[-1], -0.12)
    sketch.canvas.line(SHAFT, [*points, tip])
    sketch.chevron(SHAFT, points[-1], tip, 0.2, 0.18)
    if len(rule.bulb) == 1:
        sketch.canvas.circle(CIRCLE, points[0], _RADIUS)
        sketch.say("Arrow: its digits add up to the one in the circle.")
        return
    for pen in (PILL, PILL_INSIDE):
        sketch.canvas.line(pen, _points(rule.bulb))
    sketch.say("Arrow from a pill: its digits add up to the number in the pill.")
    if list(rule.bulb) != sorted(rule.bulb):
        sketch.say(sentence(f"{rule.describe()} reads its bulb in that order"))


@draw_rule.register
def _between(rule: lines.Between | sums.DoubleArrow, sketch: Sketch) -> None:
    points = _points(rule.cells)
    for end in (points[0], points[-1]):
        sketch.canvas.circle(CIRCLE, end, _RADIUS)
    if isinstance(rule, lines.Between):
        sketch.canvas.line(WIRE, points)
        sketch.say("Line between circles: its digits lie between those in the circles.")
        return
    sketch.canvas.line(SHAFT, points)
    for end, inner in ((points[0], points[1]), (points[-1], points[-2])):
        sketch.chevron(SHAFT, inner, towards(end, inner, _RADIUS + 0.05), 0.2, 0.18)
    sketch.say("Double arrow: its digits add up to the same as the two in the circles.")


@draw_rule.register
def _lockout(rule: lines.Lockout, sketch: Sketch) -> None:
    points = _points(rule.cells)
    sketch.canvas.line(LOCKOUT, points)
    for x, y in (points[0], points[-1]):
        corners = [(x - 0.44, y), (x, y - 0.44), (x + 0.44, y), (x, y + 0.44)]
        sketch.canvas.line(DIAMOND, corners, closed=True)
    least = rule.least_difference(sketch.puzzle.board)
    alike = len(sketch.survey(_lockout_differences)) == 1
    name = "Line between diamonds" if alike else sentence(rule.describe())[:-1]
    sketch.say(
        f"{name}: its digits lie outside the range of those in the diamonds, "
        f"which differ by {least} or more."
    )


def _lockout_differences(puzzle: Puzzle) -> set[int]:
    lockouts = (rule for rule in puzzle.rules if isinstance(rule, lines.Lockout))
    return {rule.least_difference(puzzle.board) for rule in lockouts}


def _colour_and_meaning(rule: Rule, board: Board) -> tuple[str, str] | None:
    """For the lines that only their colour tells apart."""
    match rule:
        case lines.Palindrome():
            return "grey", "digits read the same from both ends"
        case lines.Renban():
            return "purple", "digits are an unbroken range, in any order"
        case lines.Nabner():
            return "yellow", "no two digits are equal or consecutive"
        case lines.Whisper():
            least = rule.least_difference(board)
            german = least == (board.largest + 1) // 2
            return "green" if german else "orange", f"neighbours differ by {least} or more"
        case lines.Entropic():
            thirds = ", ".join(f"{third[0]}–{third[-1]}" for third in rule.classes(board))
            return "peach", f"any three successive cells hold one each of {thirds}"
        case lines.Modular():
            n = rule.modulus
            return "teal", f"any {n} successive cells leave different remainders on division by {n}"
        case sums.RegionSum():
            return "blue", "its pieces between heavy lines all have the same total"
        case sums.Zipper():
            return (
                "pink",
                "pairs equally far from the middle have one total, which a middle cell holds",
            )
    return None


@draw_rule.register
def _coloured_line(rule: lines.Line, sketch: Sketch) -> None:
    look = _colour_and_meaning(rule, sketch.puzzle.board)
    if look is None:
        sketch.say(sentence(rule.describe()))
        return
    colour, meaning = look
    paint = "shade" if colour == "grey" else colour
    sketch.canvas.line(WIRE._replace(stroke=paint, width=0.22), _points(rule.cells))
    if letter := sketch.survey(_line_letters).get(meaning):
        at = centre(*rule.cells[:2])
        sketch.canvas.circle(Pen("lines", Layer.DOTS, fill=paint), at, 0.16)
        sketch.canvas.text(LETTERS, at, letter, 0.22)
        sketch.say(f"Line {letter} ({colour}): {meaning}.")
    else:
        sketch.say(f"{colour.title()} line: {meaning}.")


def _line_letters(puzzle: Puzzle) -> dict[str, str]:
    """A letter for each meaning, if there are several: most printers have no colour."""
    looks = (_colour_and_meaning(rule, puzzle.board) for rule in puzzle.rules)
    meanings = dict.fromkeys(look[1] for look in looks if look)
    names = chain(ascii_uppercase, map(str, count(1)))
    return dict(zip(meanings, names)) if len(meanings) > 1 else {}

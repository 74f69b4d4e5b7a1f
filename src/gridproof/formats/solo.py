"""Game IDs of Solo, from Simon Tatham's puzzle collection."""

import re
from urllib.parse import unquote

from gridproof.core import limits
from gridproof.core.cells import Cell
from gridproof.core.errors import InputError
from gridproof.formats.format import PADDING, Format, each_line, quoted
from gridproof.formats.pieces import cages_of, inner_edges, patches
from gridproof.formats.table import check_side
from gridproof.puzzle import Cage, Puzzle

_ID = re.compile(
    r"(?:\S{0,200}solo\.html#)?(?P<height>[0-9]{1,3})(?:x(?P<width>[0-9]{1,3}))?"
    r"(?P<flags>(?:[jxka]|[rm]d?[0-9]|d[tbiaeu]){0,8})(?:[:#]|%3a|%23)(?P<parts>[a-z0-9_,%]+)",
)
_GRID_TOKEN = re.compile(r"[0-9]{1,9}|[a-z]")


def recognises(start: str) -> bool:
    game = _ID.fullmatch(start.strip(PADDING).lower())
    if not game:
        return False
    # `12:30` and a numbered line of digits have a colon too, but no letters or underscores.
    return bool(game["width"] or game["flags"]) or not game["parts"].isdigit()


def read(text: str) -> Puzzle:
    if len(text) > limits.LONGEST_ROW:
        raise InputError(f"this game ID is past the limit of {limits.LONGEST_ROW:,} characters")
    text = text.strip(PADDING).lower()
    game = _ID.fullmatch(text)
    if not game:
        raise InputError(f"found {quoted(text)}, expected a Solo game ID like 3x3:a5_3b...")
    if text[: game.start("parts")].endswith(("#", "%23")):
        raise InputError(
            "this is a random seed, which only Solo can expand: open it there and copy the "
            "game ID from Game > Specific"
        )
    jigsaw, diagonals, killer = (flag in game["flags"] for flag in "jxk")
    height = int(game["height"])
    width = int(game["width"] or (1 if jigsaw else height))
    side = height * width
    check_side(side)
    parts = unquote(game["parts"]).split(",")
    if len(parts) != (expected := 1 + jigsaw + 2 * killer):
        raise InputError(f"the game ID has {len(parts)} parts between commas: expected {expected}")
    return Puzzle(
        "killer" if killer else "sudoku",
        side,
        side,
        box=None if jigsaw else (height, width),
        regions=tuple(_partition(parts[1], side, "regions")) if jigsaw else None,
        diagonals=diagonals,
        givens=_numbers(parts[0], side, "givens"),
        cages=_cages(parts[-2], parts[-1], side) if killer else (),
    )


def _numbers(part: str, side: int, name: str) -> dict[Cell, int]:
    """A letter is 1 to 26 empty cells, and `_` only keeps two numbers apart."""
    numbers: dict[Cell, int] = {}
    place = 0
    for token in _GRID_TOKEN.findall(part):
        if token.isdigit():
            numbers[divmod(place, side)] = int(token)
        place += 1 if token.isdigit() else ord(token) - ord("a") + 1
    if place != side * side:
        raise InputError(f"the grid of {name} has {place} cells: expected {side * side}")
    return numbers


def _partition(part: str, side: int, name: str) -> list[tuple[Cell, ...]]:
    """A letter is that many open edges and a wall, `_` a wall, and `z` a stretch with no wall."""
    if strange := re.search(r"[^a-z_]", part):
        raise InputError(f"found {quoted(strange[0])} among the {name}' walls, expected a-z or _")
    edges = inner_edges(side)
    # Solo writes `z` for 25 open edges but reads it as 26. The count of edges tells which.
    for stretch in (25, 26):
        marks = "".join(
            " " * stretch if symbol == "z" else " " * max(0, ord(symbol) - ord("a") + 1) + "|"
            for symbol in part
        )
        if len(marks) == len(edges) + 1:
            return patches(side, (edge for edge, mark in zip(edges, marks) if mark == " "))
    raise InputError(f"the {name}' walls cover {len(marks)} edges: expected {len(edges) + 1}")


def _cages(walls: str, totals: str, side: int) -> tuple[Cage, ...]:
    return cages_of(_partition(walls, side, "cages"), _numbers(totals, side, "totals"))


FORMATS = (Format("solo", "a game ID of Simon Tatham's Solo", recognises, each_line, read),)

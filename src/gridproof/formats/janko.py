"""The text of puzzlekit's janko.at collections: a line `rows cols`, then one grid or two."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gridproof.core import limits
from gridproof.core.cells import cell_name
from gridproof.core.errors import InputError
from gridproof.core.words import counted
from gridproof.formats.classic.symbols import BLANKS, sudoku_of
from gridproof.formats.format import Format, LineError, Piece, quoted
from gridproof.formats.heading import Heading
from gridproof.formats.kakuro.layout import (
    PLAIN_BLACK,
    WHITE,
    Black,
    Square,
    check_size,
    kakuro_of,
)
from gridproof.formats.pieces import cages_of
from gridproof.formats.table import (
    Row,
    cells_by_label,
    check_length,
    check_side,
    check_widths,
    plain,
)
from gridproof.puzzle import Puzzle

_SIZE = re.compile(r"\s*([0-9]{1,6})\s+([0-9]{1,6})\s*")
_START = re.compile(r"^[ \t]*([0-9]{1,6})[ \t]+([0-9]{1,6})[ \t]*\n(.*)", re.M)
_SUMS = re.compile(r"([0-9]{0,9}),([0-9]{0,9})")
_NUMBER = re.compile(r"[0-9]{1,9}")
_WORD = re.compile(r"\s*(#|[^\W\d_]{3})")


def recognises(start: str) -> bool:
    match = _START.search(start)
    if not match or not all(map(_WORD.match, start[: match.start()].splitlines())):
        return False
    top = match[3].split()
    is_about_right = abs(len(top) - int(match[2])) <= 2 and "|" not in top
    return is_about_right and len(top) > (1 if "," in match[3] else 3)


def split(lines: Iterable[str]) -> Iterator[Piece]:
    gathered: list[str] = []
    first, end = 1, 0
    for line in lines:
        if end and _SIZE.fullmatch(line):
            yield first, "\n".join(gathered[:end])
            first, gathered = first + end, gathered[end:]
        gathered.append(line)
        if line.strip() and not _WORD.match(line):
            end = len(gathered)
    yield first, "\n".join(gathered)


def read(text: str) -> Puzzle:
    heading = Heading()
    rows: list[Row] = []
    for number, line in enumerate(text.split("\n")):
        if _WORD.match(line):
            heading.add(line, number)
        elif line.strip():
            check_length(line, number)
            rows.append(Row(number, plain(line).upper().split()))
            if not (size := _SIZE.fullmatch(" ".join(rows[0].cells))):
                raise LineError(f"found {quoted(line)}, expected a size like 9 9", number)
            height, width = int(size[1]), int(size[2])
            if len(rows) > limits.LARGEST_KAKURO + 1 or width > limits.LARGEST_KAKURO:
                check_size(max(height, len(rows) - 1), width)
    if len(rows) < 2:
        raise InputError("found no grid, expected a size like 9 9 and then its rows")
    rows = rows[1:]
    check_widths(rows, width)
    is_kakuro = any("," in cell for row in rows for cell in row.cells)
    if len(rows) != height and (is_kakuro or len(rows) != 2 * height):
        raise LineError(f"found {counted(len(rows), 'row')}, expected {height}", rows[0].line)
    lines = [row.line for row in rows]
    if is_kakuro:
        layout = [[_square(row, r, c) for c in range(width)] for r, row in enumerate(rows)]
        return heading.applied_to(kakuro_of(layout, lines))
    if height != width:
        raise InputError(f"a Sudoku is square, not {height}×{width}")
    return heading.applied_to(_sudoku([cell for row in rows for cell in row.cells], height, lines))


def _sudoku(cells: list[str], side: int, lines: list[int]) -> Puzzle:
    """A second grid labels regions or, if the first holds totals and not digits, cages."""
    check_side(side)
    numbers, labels = cells[: side * side], cells[side * side :]
    if not labels:
        return sudoku_of(numbers, side, lines)
    groups = cells_by_label(labels, side).values()
    totals = {}
    for place, token in enumerate(numbers):
        if _NUMBER.fullmatch(token) and token not in BLANKS:
            totals[divmod(place, side)] = int(token)
        elif token not in BLANKS:
            message = (
                f"{cell_name(divmod(place, side))}: found {quoted(token)}, expected a number or -"
            )
            raise LineError(message, lines[place // side])
    if len(groups) > side + 1 or max(totals.values(), default=0) > side:
        return Puzzle("killer", side, side, cages=cages_of(groups, totals))
    return replace(sudoku_of(numbers, side, lines), regions=tuple(groups))


def _square(row: Row, r: int, c: int) -> Square:
    token = row.cells[c]
    if token in ("0", "-"):
        return WHITE if token == "0" else PLAIN_BLACK
    if sums := _SUMS.fullmatch(token):
        return Black(int(sums[1] or 0), int(sums[2] or 0))
    raise LineError(
        f"{cell_name((r, c))}: found {quoted(token)}, expected sums like 17,24 (down,across), "
        "- for a black cell or 0 for a white one",
        row.line,
    )


FORMATS = (
    Format(
        "janko", "a Sudoku, jigsaw, Killer or Kakuro as puzzlekit text", recognises, split, read
    ),
)

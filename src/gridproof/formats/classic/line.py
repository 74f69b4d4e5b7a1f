"""A Sudoku on one line, among whatever else a collection keeps beside it."""

import re
from dataclasses import replace

from gridproof.core import limits
from gridproof.core.cells import cell_name
from gridproof.core.errors import InputError
from gridproof.formats.classic.symbols import FROM_ONE, marked_sudoku, sudoku_of
from gridproof.formats.format import PADDING, Format, each_line, quoted
from gridproof.formats.losses import Part, cannot_hold, refuse_losses
from gridproof.puzzle import Puzzle

_SIDE_OF = {side * side: side for side in (4, 6, 8, 9, 12, 16, 25)}
_MARKS_LENGTH = 729

_PLAIN = re.compile(r"[0-9.]{81}(?![^\s,;:])")
_SEPARATORS = re.compile(r"""[\s,;:|"'=&]+""")
_BLANK = re.compile(r"[.0*_-]")
_DIGITS = re.compile(r"[0-9.*_xX-]+")
_SYMBOLS = re.compile(r"[0-9.*_A-Y-]+|[0-9.*_a-y-]+")
_RESEMBLES = re.compile(r"(?=[*_-]{0,80}[0-9.])[0-9.*_-]{16}")
_NAME = re.compile(r"\s++[#(]?\s*+([^\W\d_].*?)\)?$")


def is_plain(text: str) -> bool:
    return _PLAIN.match(text) is not None


def recognises(start: str) -> bool:
    line = start.partition("\n")[0]
    if is_plain(line):
        return True
    cells = _fields(line)[0]
    if len(cells) not in _SIDE_OF and len(cells) != _MARKS_LENGTH:
        return False
    if len(cells) == 16:  # The first row of a 16×16 is as long, but repeats no digit.
        digits = _BLANK.sub("", cells)
        return set(digits) <= set("1234") and len(set(digits)) < len(digits) and cells in line
    alphabet = _SYMBOLS if len(cells) > 81 and len(cells) != _MARKS_LENGTH else _DIGITS
    if len(cells) < 81 and (cells not in line or not set(cells).isdisjoint("9xX")):
        return False
    return bool(alphabet.fullmatch(cells) and cells.strip("*_-"))


def resembles(start: str) -> bool:
    """Close enough for this format's messages to be the most helpful."""
    return _RESEMBLES.search(start) is not None


def read(text: str) -> Puzzle:
    if len(text) == 81 and is_plain(text):
        return sudoku_of(text, 9)
    if len(text) > limits.LONGEST_ROW:
        raise InputError(f"this line is past the limit of {limits.LONGEST_ROW:,} characters")
    cells, *others = _fields(text)
    if len(cells) == _MARKS_LENGTH:
        return _read_marks(cells)
    if len(cells) not in _SIDE_OF:
        if not resembles(cells):
            raise InputError(f"found {quoted(text)}, expected a Sudoku as a line of 81 cells")
        raise InputError(
            f"the line has {len(cells)} cells: expected 81, or 16, 36, 64, 144, 256 or 625 at "
            "another size, with . or 0 for each empty cell"
        )
    side = _SIDE_OF[len(cells)]
    if side < 9 and "9" in cells:
        raise InputError(f"the line has {len(cells)} cells: expected 81, since it holds a 9")
    puzzle = sudoku_of(cells.upper() if cells.isascii() else cells, side)
    meta = dict(puzzle.meta or {})
    for field in others:
        if side <= 9 and len(field) == len(cells) and set(field) <= set(FROM_ONE[:side]):
            meta["solution"] = puzzle.board.grid(list(map(int, field)))
    if name := _NAME.match(text.partition(cells)[2]):
        meta["title"] = name[1].strip(PADDING)
    return replace(puzzle, meta=meta) if meta != (puzzle.meta or {}) else puzzle


def _fields(line: str) -> list[str]:
    """The puzzle's field, then the others that are about as long, such as its solution."""
    line = line[: limits.LONGEST_ROW].replace("…", "...")
    fields = _SEPARATORS.split(line.removeprefix("[").removesuffix("]"))
    gridlike = [field for field in fields if len(field) >= 16 and _is_gridlike(field)]
    if not gridlike or (len(gridlike) > 3 and len("".join(fields)) in _SIDE_OF):
        return ["".join(fields)]  # Rows or cells may be set apart.
    longest = max(map(len, gridlike))
    long = [field for field in gridlike if 2 * len(field) > longest]
    return sorted(long, key=lambda field: not _BLANK.search(field))


def _is_gridlike(field: str) -> bool:
    """A typo still leaves it the puzzle, but a link or a long name is not."""
    cells = sum(map(len, _DIGITS.findall(field)))
    return 4 * cells > 3 * len(field) or (len(field) > 100 and bool(_SYMBOLS.fullmatch(field)))


def _read_marks(text: str) -> Puzzle:
    marks: list[set[int]] = [set() for _ in range(81)]
    for place, symbol in enumerate(text):
        cell, digit = place // 9, place % 9 + 1
        if symbol == str(digit):
            marks[cell].add(digit)
        elif not _BLANK.match(symbol):
            raise InputError(
                f"{cell_name(divmod(cell, 9))}: found {quoted(symbol)} among its nine pencil "
                f"marks, expected {digit} or ."
            )
    return marked_sudoku(marks, 9)


def write(puzzle: Puzzle) -> str:
    side, cells = puzzle.rows, puzzle.board.cells
    refuse_losses(puzzle, "line", {Part.GIVENS, Part.MARKS} if side == 9 else {Part.GIVENS})
    if side * side not in _SIDE_OF:
        sides = ", ".join(map(str, _SIDE_OF.values()))
        raise cannot_hold("line", f"its side is one of {sides}, not {side}")
    if puzzle.candidates:
        return "".join(
            str(digit)
            if digit in puzzle.candidates.get(cell, (digit,))
            and digit == puzzle.givens.get(cell, digit)
            else "."
            for cell in cells
            for digit in range(1, 10)
        )
    # Letters among dots alone would be read as the alphabet that starts at A.
    blank = "0" if min(puzzle.givens.values(), default=1) > 9 else "."
    symbols = blank + FROM_ONE
    return "".join(symbols[puzzle.givens.get(cell, 0)] for cell in cells)


FORMAT = Format(
    "line", "a Sudoku on one line, such as 81 characters", recognises, each_line, read, write
)
FORMATS = (FORMAT,)

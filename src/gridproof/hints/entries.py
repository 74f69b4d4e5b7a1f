"""Reading the digits that a player has entered: a list like `r2c3=5`, or their half-filled grid."""

import re
from collections.abc import Iterator

import msgspec

from gridproof import formats
from gridproof.core.cells import Cell, Grid, cell_name, parse_cell
from gridproof.core.errors import InputError
from gridproof.drawing.words import symbols_of
from gridproof.puzzle import Puzzle

_ENTRY = re.compile(r"(r[0-9]+c[0-9]+)\s*[=:]\s*([0-9]{1,6})\b", re.IGNORECASE)
_NO_DIGIT = re.compile(r"[-._*?#x·░]*|[0-9?-]*[\\/][0-9?-]*", re.IGNORECASE)  # blank, black or clue
_WALLS = re.compile(r"""[|!"'\[\]+\u2500-\u257f]""")


def read_entries(text: str) -> dict[Cell, int]:
    """Such as `r2c3=5, r2c4=1`."""
    if rest := _ENTRY.sub(" ", text).replace(",", " ").replace(";", " ").split():
        raise InputError(f"{rest[0][:40]!r} is not an entry: expected one like r2c3=5")
    entered: dict[Cell, int] = {}
    for name, digit in _ENTRY.findall(text):
        cell = parse_cell(name)
        if entered.setdefault(cell, int(digit)) != int(digit):
            raise InputError(f"{cell_name(cell)} is entered as both {entered[cell]} and {digit}")
    return entered


def read_progress(text: str, puzzle: Puzzle) -> dict[Cell, int]:
    """A grid in text or JSON, a list of entries, or the puzzle with more givens in any format."""
    if _ENTRY.match(text.lstrip()):
        return read_entries(text)
    try:
        data = msgspec.json.decode(text, type=Grid | dict[str, int])
    except msgspec.DecodeError:
        pass
    else:
        if isinstance(data, dict):
            return {parse_cell(name): digit for name, digit in data.items()}
        return _by_cell(data, puzzle)
    try:
        return _by_cell(_rows(text, puzzle), puzzle)
    except InputError:
        if (saved := _saved_puzzle(text)) and saved.board.cells == puzzle.board.cells:
            return dict(saved.givens)
        raise


def _saved_puzzle(text: str) -> Puzzle | None:
    try:
        saved = [entry.read() for entry in formats.entries_in_text(text)]
    except InputError:
        return None
    return saved[0] if len(saved) == 1 and saved[0].givens else None


def _shapes(puzzle: Puzzle) -> list[tuple[int, int]]:
    """A Kakuro may be written without its top row and left column of clues."""
    shapes = [(puzzle.rows, puzzle.cols)]
    if puzzle.kind == "kakuro" and all(r and c for r, c in puzzle.board.cells):
        shapes.append((puzzle.rows - 1, puzzle.cols - 1))
    return shapes


def _by_cell(grid: Grid, puzzle: Puzzle) -> dict[Cell, int]:
    for border, (rows, cols) in enumerate(_shapes(puzzle)):
        if list(map(len, grid)) == [cols] * rows:
            cells = ((r, c, d) for r, row in enumerate(grid) for c, d in enumerate(row))
            return {(r + border, c + border): digit for r, c, digit in cells if digit}
    raise InputError(
        f"expected {puzzle.rows} rows of {puzzle.cols} cells, with . or 0 where there is no digit, "
        f"but found {len(grid)} {'row' if len(grid) == 1 else 'rows'}"
    )


def _rows(text: str, puzzle: Puzzle) -> Grid:
    widths = [cols for _, cols in _shapes(puzzle)]
    digit_of = {symbol.lower(): digit for digit, symbol in symbols_of(puzzle).items()}
    rows: list[tuple[str, list[int]]] = []
    unread = []
    for number, line in enumerate(text.lower().splitlines(), 1):
        readings = list(_readings(line, digit_of, widths[0]))
        row = next((row for row in readings if len(row) in widths), None)
        whole = next((row for row in readings if len(row) == puzzle.rows * puzzle.cols), None)
        if row is not None:
            rows.append((line, row))
            widths = [len(row)]
        elif whole:
            rows += [(line, whole[n : n + puzzle.cols]) for n in range(0, len(whole), puzzle.cols)]
        elif readings and any(readings[-1]):
            raise InputError(f"line {number} has {len(readings[-1])} cells: expected {widths[0]}")
        elif not readings and line.strip():  # A title, unless a row turns out to be missing.
            unread.append(number)
    height = puzzle.rows - puzzle.cols + widths[0]
    if unread and len(rows) < height:
        raise InputError(f"line {unread[-1]} has something that is neither a digit nor a blank")
    return _without_padding(rows, height)


def _without_padding(rows: list[tuple[str, list[int]]], height: int) -> Grid:
    """A line of bare separators or dashes may be a blank row, or just padding or a ruled line."""
    marked = [n for n, (line, _) in enumerate(rows) if re.search(r"[^-\s,;]", line)]
    if len(rows) <= height or not marked:
        return [row for _, row in rows]
    for kept in (marked, range(marked[0], marked[-1] + 1)):
        if len(kept) == height:
            return [rows[n][1] for n in kept]
    raise InputError(
        f"found {len(rows)} rows, not {height}: put . in the cells of an empty row, to tell it "
        "from padding"
    )


def _readings(line: str, digit_of: dict[str, int], width: int) -> Iterator[list[int]]:
    """The line split at each separator, at spaces, and into characters."""
    line = _WALLS.sub(" ", line)
    words = re.sub("[,;]", " ", line).split()
    splits = [line.split(separator) for separator in "\t;," if separator in line]
    splits = [fields if "".join(fields[width:]).strip() else fields[:width] for fields in splits]
    for tokens in (*splits, words, list("".join(words))):
        row = [_digit(token.strip(), digit_of) for token in tokens]
        if tokens and None not in row:
            yield [digit or 0 for digit in row]


def _digit(token: str, digit_of: dict[str, int]) -> int | None:
    if token in digit_of:
        return digit_of[token]
    if re.fullmatch("[0-9]{1,2}", token):
        return int(token)
    return 0 if _NO_DIGIT.fullmatch(token) else None

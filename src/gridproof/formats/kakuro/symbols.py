r"""What each cell of a typed Kakuro means. Authors differ, so the grid itself has to say.

`x` is white in one file and black in the next. But the top row and left column hold no white
cell, and the cell that a sum points at is white.
"""

import re
from functools import lru_cache

from gridproof.core.cells import Cell, cell_name
from gridproof.formats.format import LineError, quoted
from gridproof.formats.kakuro.layout import PLAIN_BLACK, WHITE, Black, Layout, Square
from gridproof.formats.table import Row

_SUM = r"(?:([0-9]{1,9})|[-_.X*#]*)"
_CLUE = re.compile(rf"{_SUM}(?:\\\\?|[/:]){_SUM}")
_LETTERED_CLUE = re.compile(r"(?=.)(?:C([0-9]{1,9}))?(?:F([0-9]{1,9}))?")
_SYMBOL = re.compile(r"([-_.?0O□XB#*■█@])\1*|")
_USUALLY_WHITE = frozenset(["", "_", ".", "?", "0", "O", "□"])
_NEVER_WHITE = frozenset("#■█@B")
_EITHER = frozenset(".-X0")
_DIGITS = {str(digit): digit for digit in range(1, 10)}


@lru_cache(maxsize=4096)
def clue_in(token: str) -> Black | None:
    r"""`17\24`, `17/24`, `17:24` and `C17F24` are all 17 down and 24 across."""
    match = _CLUE.fullmatch(token) or _LETTERED_CLUE.fullmatch(token)
    return Black(int(match[1] or 0), int(match[2] or 0)) if match else None


def is_cell(token: str) -> bool:
    return token in _DIGITS or bool(_SYMBOL.fullmatch(token)) or clue_in(token) is not None


def layout_in(rows: list[Row]) -> tuple[Layout, tuple[str, ...]]:
    """From rows of equal width, in upper case. The warnings name the symbols that were guessed."""
    tokens = {token for row in rows for token in row.cells}
    for token in tokens:
        if not is_cell(token):
            raise _strange_cell(rows)
    clues = {token: clue for token in tokens if (clue := clue_in(token)) is not None}
    symbols = tokens - clues.keys() - _DIGITS.keys()
    white, guessed = _white_symbols(rows, clues, {token[:1] for token in symbols})
    square_of: dict[str, Square] = {**_DIGITS, **clues}
    square_of |= {token: WHITE if token[:1] in white else PLAIN_BLACK for token in symbols}
    layout = [[square_of[token] for token in row.cells] for row in rows]
    for r, c in _border(rows):
        if not rows[r].cells[c]:
            layout[r][c] = PLAIN_BLACK
    return layout, tuple(
        f"The grid does not show whether {quoted(symbol)} is a white cell or a black one. "
        f"It was read as {'white' if symbol in white else 'black'}."
        for symbol in sorted(guessed)
    )


def _white_symbols(
    rows: list[Row], clues: dict[str, Black], symbols: set[str]
) -> tuple[set[str], set[str]]:
    def symbol_at(cell: Cell) -> str | None:
        r, c = cell
        token = rows[r].cells[c] if r < len(rows) and c < len(rows[r].cells) else "\\"
        return None if token in clues or token[:1] not in symbols else token[:1]

    in_border = {symbol_at(cell) for cell in _border(rows)}
    pointed_at = [
        symbol_at((r + dr, c + dc))
        for r, row in enumerate(rows)
        for c, token in enumerate(row.cells)
        if token in clues
        for total, dr, dc in ((clues[token].down, 1, 0), (clues[token].across, 0, 1))
        if total
    ]
    # By the majority, so that one sum on the wrong side of its backslash is named, not obeyed.
    likeliest = max(sorted(symbols - _NEVER_WHITE), key=pointed_at.count, default=None)
    white = (symbols & _USUALLY_WHITE) - in_border
    if likeliest is not None and likeliest in pointed_at:
        white.add(likeliest)
    marks_black = PLAIN_BLACK in clues.values() or symbols - white
    if "" in white and "" in in_border and not marks_black:
        raise LineError(
            "an empty cell is black in the top row or left column but white after a sum: "
            "put \\ or # in each black cell",
            rows[0].line,
        )
    return white, (symbols & _EITHER) - in_border - set(pointed_at)


def _border(rows: list[Row]) -> list[Cell]:
    return [(0, c) for c in range(len(rows[0].cells))] + [(r, 0) for r in range(len(rows))]


def _strange_cell(rows: list[Row]) -> LineError:
    r, c, token = next(
        (r, c, token)
        for r, row in enumerate(rows)
        for c, token in enumerate(row.cells)
        if not is_cell(token)
    )
    return LineError(
        f"{cell_name((r, c))}: found {quoted(token)}, expected sums like 17\\24 (down\\across), "
        "\\ for a black cell, _ for a white one, or a given from 1 to 9",
        rows[r].line,
    )

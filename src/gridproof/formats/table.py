"""Rows of cells as people type them and spreadsheets save them."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from gridproof.core import limits
from gridproof.core.cells import Cell
from gridproof.core.errors import InputError
from gridproof.core.words import counted
from gridproof.formats.format import LineError

Label = TypeVar("Label", bound=Hashable)

LABEL = re.compile(r"[RC]?([0-9]{1,2})|([A-Z])")  # of a row or column
_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+") | dict.fromkeys(map(ord, "│┃║┆┊╎¦"), "|")
_PLAIN = _BOX_DRAWING | dict.fromkeys(map(ord, "–—−"), "-") | dict.fromkeys(map(ord, "·•"), ".")


class Row(NamedTuple):
    line: int  # from 0, within its piece
    cells: list[str]


def plain(line: str) -> str:
    """Typographic dots, dashes, spaces and frames as their ASCII kin, up to just past the limit."""
    line = line[: limits.LONGEST_ROW + 1]
    return line if line.isascii() else unicodedata.normalize("NFKC", line.translate(_PLAIN))


def fields(line: str) -> list[str] | None:
    """The cells between a row's separators, empty ones too; None if only spaces part them."""
    line = line[: limits.LONGEST_ROW + 1]
    for separator in ";,\t":
        if separator in line:
            if '"' not in line:
                return [field.strip() for field in line.split(separator)]
            [row] = csv.reader([line], delimiter=separator, skipinitialspace=True)
            return [field.strip() for field in row]
    if "|" in line:
        return [
            field.strip() for field in line.strip().removeprefix("|").removesuffix("|").split("|")
        ]
    return None


def check_length(line: str, number: int) -> None:
    if len(line) > limits.LONGEST_ROW:
        raise LineError(f"this row is past the limit of {limits.LONGEST_ROW:,} characters", number)


def usual_width(rows: Iterable[Row]) -> int:
    """The commonest, so that the odd row takes the blame even if it is the first."""
    return max(Counter(len(row.cells) for row in rows).items(), key=lambda p: (p[1], p[0]))[0]


def counts_up(labels: Sequence[str]) -> bool:
    matches = [LABEL.fullmatch(label) for label in labels]
    numbers = [int(m[1]) if m[1] else ord(m[2]) - ord("A") for m in matches if m]
    return len(labels) > 3 and numbers in (
        list(range(len(labels))),
        list(range(1, len(labels) + 1)),
    )


def check_widths(rows: Sequence[Row], width: int, grid: str = "") -> None:
    for number, (line, cells) in enumerate(rows, 1):
        if len(cells) != width:
            found = counted(len(cells), "cell")
            raise LineError(f"row {number}{grid} has {found}: expected {width}", line)


def check_square(rows: Sequence[Row], name: str = "the grid") -> None:
    side = usual_width(rows)
    check_side(side)
    check_widths(rows, side, f" of {name}")
    if len(rows) != side:
        found = counted(len(rows), "row")
        raise LineError(f"{name} has {found} of {side} cells: expected {side} rows", rows[0].line)


def check_side(side: int) -> None:
    """Before any work that grows with the grid."""
    if not limits.SMALLEST_SUDOKU <= side <= limits.LARGEST_SUDOKU:
        raise InputError(
            f"a Sudoku's side is from {limits.SMALLEST_SUDOKU} "
            f"to the limit of {limits.LARGEST_SUDOKU}, not {side}"
        )


def cells_by_label(labels: Iterable[Label], side: int) -> dict[Label, tuple[Cell, ...]]:
    """The cells that share each label, given the labels in reading order."""
    groups: dict[Label, list[Cell]] = {}
    for place, label in enumerate(labels):
        groups.setdefault(label, []).append(divmod(place, side))
    return {label: tuple(cells) for label, cells in groups.items()}


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [" ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

"""An .xlsx workbook as lines of tab-separated text, a line a row, for the other formats to read."""

import datetime
import io
import warnings
import zipfile
from typing import Any

import openpyxl

from gridproof.core import limits
from gridproof.core.errors import InputError

_LARGEST_PADDED = 18  # a 16×16 below a title
_DARK = {("theme", 1), ("indexed", 0), ("indexed", 8)}

Fill = tuple[str, Any] | None


def sheets(data: bytes) -> list[tuple[str, list[str]]]:
    """The name and lines of each sheet that is visible and not empty."""
    try:
        _check_size(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl lists the features that it skips
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            found, room = [], limits.MOST_SHEET_CELLS
            for sheet in book.worksheets:
                rows = _rows(sheet, room) if sheet.sheet_state == "visible" else []
                room -= len(rows) * max(map(len, rows), default=0)
                found.append((sheet.title, _lines(rows)))
            return [(name, lines) for name, lines in found if any(map(str.strip, lines))]
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(
            "this is a damaged workbook, or a zip file of another kind: expected .xlsx or text"
        ) from None


def _check_size(data: bytes) -> None:
    """zipfile unpacks no more than the size that a member declares."""
    if len(data) <= limits.LARGEST_WORKBOOK:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(member.file_size for member in members) <= limits.LARGEST_WORKBOOK:
            return
    raise InputError(
        f"the workbook is past the limit of {limits.LARGEST_WORKBOOK:,} bytes unpacked"
    )


def _rows(sheet: Any, room: int) -> list[Any]:
    sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
    rows, width = [], 1
    for row in sheet.iter_rows():
        rows.append(row)
        width = max(width, len(row))
        if len(rows) * width > room:
            raise InputError(f"the workbook is past the limit of {limits.MOST_SHEET_CELLS:,} cells")
    return rows


def _lines(rows: list[Any]) -> list[str]:
    texts = [[_text(cell) for cell in row] for row in rows]
    _mark_black_cells(rows, texts)
    # A sheet keeps no empty cells, but a Sudoku's last row or column may be empty.
    width = max(map(len, texts), default=0)
    has_nine = any("9" in row for row in texts[:_LARGEST_PADDED])
    side = max(width, len(texts), 9 if has_nine else 0)
    if width > 3 and side <= _LARGEST_PADDED:
        width, texts = side, texts + [[]] * (side - len(texts))
    return ["\t".join(row + [""] * (width - len(row))) for row in texts]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.time | datetime.timedelta):
        return f"a time in {cell.coordinate}"
    if isinstance(value, datetime.date):
        return f"a date in {cell.coordinate}"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    return "" if value is None else " ".join(str(value).split())


def _mark_black_cells(rows: list[Any], texts: list[list[str]]) -> None:
    """People shade a Kakuro's black cells and leave them empty, just like the white ones."""
    clues = [(r, c) for r, row in enumerate(texts) for c, text in enumerate(row) if "\\" in text]
    if not clues:
        return
    across = [(r, c + 1) for r, c in clues if texts[r][c][-1].isdigit() and c + 1 < len(rows[r])]
    white = {_fill(rows[r][c]) for r, c in across}
    black = {_fill(rows[r][c]) for r, c in clues} - {None}
    for row, line in zip(rows, texts):
        for c, cell in enumerate(row):
            if not line[c] and (fill := _fill(cell)) not in white:
                line[c] = "\\" if fill in black or _is_dark(fill) else ""


def _fill(cell: Any) -> Fill:
    fill = cell.fill
    if getattr(fill, "patternType", None) is None:
        return None
    return fill.fgColor.type, (fill.fgColor.value, round(fill.fgColor.tint, 2))


def _is_dark(fill: Fill) -> bool:
    if fill is None:
        return False
    kind, (value, tint) = fill
    if kind == "rgb":
        return max(bytes.fromhex(value[-6:])) <= 0x80
    return (kind, value) in _DARK or tint <= -0.45

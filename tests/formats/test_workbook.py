import datetime
import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from gridproof.core import limits
from gridproof.core.errors import InputError
from gridproof.formats import entries_in_bytes, write
from support.reading import model, model_text

KAKURO, SUDOKU = model("kakuro"), model("sudoku")
ROWS = [line.split() for line in model_text("kakuro").splitlines()[1:]]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def puzzles_in(data):
    return [entry.read() for entry in entries_in_bytes(data, "book.xlsx")]


def draw_kakuro(sheet, top=1, left=1, black="\\", shade=None):
    for r, row in enumerate(ROWS, top):
        for c, text in enumerate(row, left):
            cell = sheet.cell(r, c, {"_": None, "\\": black}.get(text, text))
            if shade and text == "\\":
                cell.fill = PatternFill("solid", fgColor=shade)


@pytest.mark.parametrize("how", [{}, {"top": 4, "left": 3}, {"black": None, "shade": "000000"}])
def test_a_kakuro_may_lie_anywhere_on_a_sheet_and_be_shaded(how):
    book = openpyxl.Workbook()
    draw_kakuro(book.active, **how)
    assert puzzles_in(saved(book)) == [KAKURO]


def test_each_visible_sheet_with_a_puzzle_is_read():
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes for the editor"
    draw_kakuro(book.create_sheet("Monday"), top=3)
    book["Monday"]["A1"] = "Hourglass"
    draw_kakuro(book.create_sheet("Draft"))
    book["Draft"].sheet_state = "hidden"
    book.create_sheet("Lines").append([write(SUDOKU, "line"), "easy"])
    first, second = puzzles_in(saved(book))
    assert (first, first.meta, second) == (KAKURO, {"title": "Hourglass"}, SUDOKU)


@pytest.mark.parametrize("empty", [(), (0,), (1,), (0, 1)])
def test_a_sudoku_keeps_an_empty_last_row_or_column(empty):
    givens = {c: d for c, d in SUDOKU.givens.items() if all(c[axis] < 8 for axis in empty)}
    book = openpyxl.Workbook()
    for (r, c), digit in givens.items():
        book.active.cell(r + 1, c + 1, digit)
    assert puzzles_in(saved(book)) == [replace(SUDOKU, givens=givens)]


def test_a_sum_that_the_spreadsheet_made_a_date_is_named():
    book = openpyxl.Workbook()
    draw_kakuro(book.active)
    book.active["C5"] = datetime.date(2026, 12, 7)
    with pytest.raises(InputError, match=r"sheet 'Sheet', line 5: r5c3: found 'A DATE IN C5'"):
        puzzles_in(saved(book))


def test_a_far_cell_is_past_the_limit():
    book = openpyxl.Workbook()
    book.active["XFD1"] = book.active["A9999"] = 1
    with pytest.raises(InputError, match="limit of 1,000,000 cells"):
        puzzles_in(saved(book))


@pytest.mark.parametrize(
    ("size", "message"), [(10, "damaged workbook"), (limits.LARGEST_WORKBOOK + 1, "past the limit")]
)
def test_other_zip_files_are_refused(size, message):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(size))
    with pytest.raises(InputError, match=message):
        puzzles_in(file.getvalue())

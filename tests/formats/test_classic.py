import json
from dataclasses import replace

import pytest

from gridproof import Puzzle, solve
from support.reading import model, outcomes, read, read_all, refusal

SUDOKU = model("sudoku")
LINE = "".join(str(SUDOKU.givens.get(cell, ".")) for cell in SUDOKU.board.cells)
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
NUMBERS = [[int(cell) for cell in row.replace(".", "0")] for row in ROWS]
RULER = "------+-------+------"


def grid(separator="", blank=".", rows=ROWS, before="", after=""):
    return "\n".join(before + separator.join(row).replace(".", blank) + after for row in rows)


def banded(rows, between):
    return f"\n{between}\n".join("\n".join(rows[top : top + 3]) for top in (0, 3, 6))


def boxed(row, bar="|"):
    return f" {bar} ".join(" ".join(row[left : left + 3]) for left in (0, 3, 6))


def without_row(number):
    rows = [*ROWS[:number], "." * 9, *ROWS[number + 1 :]]
    return rows, replace(SUDOKU, givens={c: d for c, d in SUDOKU.givens.items() if c[0] != number})


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        *(LINE.replace(".", blank) for blank in "0-*_?xX"),
        f"\ufeff{LINE} \r\n\r\n",
        f'"{LINE}"',
        f"# 2 of 40\n{LINE}\tRated 9.1",
        f"0123456789ab {LINE} 1.2",
        f"Monday's puzzles\n\nid;puzzle\n7;{LINE}\n;;",
        " ".join(ROWS),
        str([int(cell) for cell in LINE.replace(".", "0")]),
        ",".join(LINE.replace(".", "0")),
        f"https://www.sudokuwiki.org/sudoku.htm?bd={LINE.replace('.', '0')}",
        grid(),
        grid().replace("\n", "\r"),
        grid().replace("...", "…"),
        grid(" ", "0", after="  "),
        grid(" ", "·"),
        grid(blank="x"),
        grid(blank="-"),
        grid(before="\t"),
        *(grid(separator, blank) for separator in ",;\t" for blank in ("", "0", "_")),
        grid('","', "", before='"', after='"'),
        grid(",", "", after=",") + "\n,,,,,,,,,\n,,,,,,,,,",
        ",,,,,,,,,\n" + grid(",", "", before=","),
        "\n".join(",".join("" if cell == "." else f"{cell}.0" for cell in row) for row in ROWS),
        grid(" | ", " ", before="| ", after=" |"),
        "sep=;\n" + grid(";"),
        *(
            f"{title}\n{grid()}"
            for title in (
                "Sudoku",
                "EASY",
                "no. 12 of 40",
                "2026-03-01",
                "2026-03-01 12:30\n",
                "9x9",
                "no 1234",
                "1234 5678",
                "9",
                "数独",
            )
        ),
        f"From https://sudokupad.app/abc123\n\n{grid()}\nGood luck!",
        f"```\n{grid()}\n```",
        grid().replace("\n", "\n\n"),
        banded(ROWS, ""),
        banded([boxed(row) for row in ROWS], RULER),
        banded([boxed(row, "│") for row in ROWS], "──────┼───────┼──────"),
        banded([boxed(row).replace(".", "-") for row in ROWS], "-" * 21),
        "  1 2 3 4 5 6 7 8 9\n"
        + "\n".join(f"{n} {boxed(row)}" for n, row in zip("ABCDEFGHI", ROWS)),
        ",0,1,2,3,4,5,6,7,8\n" + "\n".join(f"{n},{grid(',', '', [r])}" for n, r in enumerate(ROWS)),
        "A,B,C,D,E,F,G,H,I\n" + grid(",", "0"),
        f"#A Nobody\n[Puzzle]\n{grid()}\n[State]\n{grid(blank='1')}",
        f"{grid()}\n\nI004\nE01005",
        json.dumps([list(row) for row in ROWS]),
        json.dumps(
            [[int(cell) if cell != "." else None for cell in row] for row in ROWS], indent=1
        ),
        json.dumps(ROWS),
        "[\n" + grid(", ", "0", before="[", after="],") + "\n]",
        "[" + grid(" ", "0", before="[", after="]") + "]",
        grid(" ", before="> "),
        grid(",", "", after=",,").replace(",3,,\n", ",3,,Check this\n", 1),
        grid("\t", after="\tRow 1 of 9"),
        grid(" ").replace("\n", "   <- the hard row\n", 2),
        grid().replace("\n", " # Easy\n", 1),
        str([list(row) for row in ROWS]),
        grid(" ", "?"),
        *(form.format(NUMBERS) for form in ("grid = {}", "const board = {};", "np.array({})")),
        *(
            declaration + "{" + grid(", ", "0", before="{", after="},") + "\n};"
            for declaration in ("", "int grid[9][9] = ", "int[][] board = new int[][] ")
        ),
        "int[][] board = {\n" + grid(", ", "0", before="{", after="},") + "\n};",
        *(
            "\n".join(label.format(n) + gap.join(row) for n, row in enumerate(ROWS, 1))
            for label, gap in (("{}: ", " "), ("{}: ", ""), ("Row {}: ", ""), ("{}) ", ""))
        ),
    ],
)
def test_a_sudoku_reads_the_same_however_it_was_saved(text):
    assert read(text) == SUDOKU


@pytest.mark.parametrize("number", [0, 4, 8])
@pytest.mark.parametrize(("separator", "blank"), [(",", ""), ("\t", ""), ("", "-"), (" ", "*")])
def test_a_row_without_givens_is_not_taken_for_a_ruler_or_padding(number, separator, blank):
    rows, puzzle = without_row(number)
    text = grid(separator, blank, rows)
    assert read(text) == puzzle
    assert read_all(f"{text}\n\n{text}") == [puzzle, puzzle]


def test_an_empty_edge_among_padding_is_refused_not_guessed():
    rows, _ = without_row(0)
    assert "edges are unclear" in refusal(grid(",", "", rows) + "\n,,,,,,,,")


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nGrid 02\n", "\n=========\n", "\n# next\n"])
def test_a_file_may_hold_many_grids(between):
    assert read_all(between.join([grid()] * 4)) == [SUDOKU] * 4


@pytest.mark.parametrize("bad", [ROWS[1:], [*ROWS, ROWS[0]], [ROWS[0][1:], *ROWS[1:]]])
def test_a_bad_grid_does_not_spoil_its_neighbours(bad):
    first, error, last = outcomes("\n\n".join([grid(), grid(rows=bad), grid()]))
    assert first == last == SUDOKU
    assert error.startswith("the text, line 11: ")


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "bad", [LINE[1:], LINE.replace("9", "?", 1), "12345", LINE[:30] + "ab" + LINE[32:]]
)
def test_a_bad_line_does_not_spoil_its_neighbours(bad, place):
    lines = [LINE, LINE]
    lines.insert(place, bad)
    found = outcomes("\n".join(lines))
    assert found.pop(place).startswith(f"the text, line {place + 1}: ")
    assert found == [SUDOKU, SUDOKU]


def test_a_json_list_may_hold_many_puzzles():
    assert read_all(json.dumps([LINE] * 5)) == [SUDOKU] * 5
    assert read_all(json.dumps([NUMBERS] * 3)) == [SUDOKU] * 3
    first, bad, last = outcomes(json.dumps([NUMBERS, NUMBERS[1:], NUMBERS], indent=1))
    assert (first, last) == (SUDOKU, SUDOKU)
    assert "line 104: the grid has 8 rows" in bad


def test_a_second_puzzle_on_a_line_is_not_dropped_but_progress_is():
    assert "two puzzles" in refusal(f"{LINE} {LINE[::-1].replace('1', '.')}")
    assert read(f"{LINE} {LINE.replace('.', '5', 1)}") == SUDOKU


def test_a_stored_solution_is_kept_and_never_taken_for_the_puzzle():
    [solution] = solve(SUDOKU).solutions
    solved = "".join(str(digit) for row in solution for digit in row)
    for text in (f"{LINE},{solved}", f"{solved};{LINE}", f"{LINE}:1:{solved}"):
        assert (read(text), read(text).meta) == (SUDOKU, {"solution": solution})
    assert "has 80 cells" in refusal(f"{LINE[1:]},{solved}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINE[:64], "the line has 64 cells: expected 81"),
        (grid(" ", "o"), "r1c1: found 'O', expected a digit"),
        (LINE + "1", "line 1: the line has 82 cells: expected 81"),
        (LINE[:10] + "?" + LINE[11:], "r2c2: found '?', expected a digit from 1 to 9"),
        (grid(rows=[*ROWS[:8], ROWS[8][1:]]), "line 9: row 9 of the grid has 8 cells: expected 9"),
        (grid(rows=ROWS[:8]), "the grid has 8 rows of 9 cells: expected 9 rows"),
        ("Title\n" + grid().replace("7", "T", 1), "line 3: r2c4: found 'T'"),
        (grid(" ").replace("7", "77", 1), "r2c4: found '77', expected a digit from 1 to 9"),
        (grid(",", "").replace("7", "n/a", 1), "r2c4: found 'N/A'"),
        (grid(",", "").replace(",2,", ",NaN,", 1), "r1c7: found 'NAN'"),
        (grid(blank=" "), "put . or 0 in each empty cell"),
        ("antiknight: yes\n" + grid(), "line 1: 'antiknight' is not a setting"),
        ("diagonals: maybe\n" + grid(), "diagonals: found 'maybe', expected yes or no"),
        (f"antiknight: yes\n{LINE}", "'antiknight' is not a setting"),
        (grid(",", "").replace("2,,3", "2,,three", 1), "line 1: found 'three' in field 9"),
        (json.dumps([list(row) for row in ROWS[1:]]), "8 rows of 9 cells"),
        ("1" + "." * 728 + "\n" + "2" + "." * 728, "line 2: r1c1: found '2' among its nine"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    assert message in refusal(text)


def test_settings_and_titles_are_read():
    puzzle = read(
        "Small hours\nAuthor: Us\nbox: 3x2\nDiagonals\n" + "\n".join(["1....."] + ["......"] * 5)
    )
    assert puzzle == Puzzle("sudoku", 6, 6, box=(3, 2), diagonals=True, givens={(0, 0): 1})
    assert puzzle.meta == {"title": "Small hours", "author": "Us"}


def test_a_rule_that_is_only_mentioned_gives_a_warning():
    assert "may state a rule" in read("Anti-knight Sudoku\n" + grid()).warnings[0]
    assert not read("Diagonal Sudoku\ndiagonals: yes\n" + grid()).warnings


@pytest.mark.parametrize(
    ("alphabet", "blank"),
    [
        ("ABCDEFGHIJKLMNOP", "."),
        ("ABCDEFGHIJKLMNOP", "0"),
        ("123456789ABCDEFG", "0"),
        ("0123456789ABCDEF", "-"),
    ],
)
@pytest.mark.parametrize("layout", ["line", "rows", "spaced", "lower case"])
def test_the_alphabet_of_a_sixteen_is_worked_out_and_recorded(alphabet, blank, layout):
    rows = [blank * 16] + [blank * n + alphabet[n] + blank * (15 - n) for n in range(1, 15)]
    rows.append(alphabet[-1] + blank * 14 + alphabet[0])
    spaced = "\n".join(map(" ".join, rows))
    texts = {"line": "".join(rows), "rows": "\n".join(rows), "spaced": spaced}
    puzzle = read(texts.get(layout, spaced.lower()))
    assert puzzle.givens == {(n, n): n + 1 for n in range(1, 15)} | {(15, 0): 16, (15, 15): 1}
    assert puzzle.meta == {"alphabet": alphabet}


def test_the_alphabet_can_be_stated():
    assert read("alphabet: abcd\nd...\n....\n....\n...a").givens == {(0, 0): 4, (3, 3): 1}


@pytest.mark.parametrize("count", [1, 2, 16, 20])
@pytest.mark.parametrize("line", ["1....2....3....4", "1..2.1..........", "1" + "." * 34 + "6"])
def test_lines_of_small_sudokus_are_not_rows_of_a_large_one(line, count):
    puzzles = read_all("\n".join([line] * count))
    assert [len(puzzle.board.cells) for puzzle in puzzles] == [len(line)] * count


def test_a_grid_of_pencil_marks_binds():
    puzzle = read("12 3 1234 4\n" + "1234 1234 1234 1234\n" * 3)
    assert (puzzle.givens, puzzle.candidates) == ({(0, 1): 3, (0, 3): 4}, {(0, 0): (1, 2)})


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("cut", [LINE.replace("9", ".")[:64], LINE[:36], "1.2" + "." * 13])
def test_a_cut_line_is_not_taken_for_a_smaller_sudoku(cut, place):
    lines = [LINE, LINE]
    lines.insert(place, cut)
    found = outcomes("\n".join(lines))
    assert f"line {place + 1}: the line has {len(cut)} cells: expected 81" in found.pop(place)
    assert found == [SUDOKU, SUDOKU]


def test_lines_of_several_sizes_may_share_a_file():
    assert [puzzle.rows for puzzle in read_all(f"{LINE}\n1....2....3....1\n{LINE}")] == [9, 4, 9]


def test_a_setting_above_lines_holds_for_each():
    puzzles = read_all(f"Weekly\ndiagonals: yes\n\n{LINE}\n{LINE} Tuesday")
    assert puzzles == [replace(SUDOKU, diagonals=True)] * 2


@pytest.mark.parametrize("body", [LINE, grid()])
@pytest.mark.parametrize("text", ["Anti-knight Sudoku", "# diagonals: yes", "title: Thermo 3"])
def test_a_title_or_comment_that_names_a_rule_gives_a_warning(text, body):
    puzzle = read(f"{text}\n{body}")
    assert puzzle == SUDOKU
    assert "may state a rule" in puzzle.warnings[0]


def test_a_note_that_names_a_rule_gives_a_warning():
    assert "may state a rule" in read(grid(" ").replace("\n", "  thermo here\n", 1)).warnings[0]

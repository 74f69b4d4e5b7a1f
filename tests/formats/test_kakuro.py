import re

import pytest

from gridproof import Cage, Puzzle, check
from gridproof.formats import write
from support.reading import model, model_text, outcomes, read, read_all, refusal

KAKURO = model("kakuro")
ROWS = [line.split() for line in model_text("kakuro").splitlines()[1:]]


def grid(separator=" ", white="_", black="\\", divider="\\", before="", after=""):
    spelt = {"_": white, "\\": black}
    rows = [[spelt.get(cell, cell.replace("\\", divider)) for cell in row] for row in ROWS]
    return "\n".join(before + separator.join(row) + after for row in rows)


TEXT = grid()


@pytest.mark.parametrize(
    "text",
    [
        *(grid(separator) for separator in ("\t", "\t\t", ",", "; ", " | ")),
        *(grid(white=white) for white in ("____", "-", "x", ".", "0", "?")),
        *(grid(black=black) for black in ("#", "x", "X", "-", "*", ".", "0\\0", "■")),
        *(grid(divider=divider) for divider in (":", "/", "\\\\")),
        grid(white="x", black="-"),
        grid(white="-", black="x"),
        grid(black="#", divider="/"),
        *(grid(separator, white="") for separator in ",;\t"),
        grid(",", white="", divider=" \\ "),
        grid(",", black="", white="_"),
        grid('","', white="", before='"', after='"'),
        grid("|", white="   ", before="|", after="|").replace("\n", "\n+---+---+\n"),
        "Kakuro,,,\n,,,\n" + grid(",", white="", before=",,", after=",") + "\n,,,",
        *(
            f"{title}\n{TEXT}"
            for title in ("Kakuro 12/25", "8 8", "7x7", "# see 17\\24", "Monday 12:30")
        ),
        f"{TEXT}\n\nSet on a Monday",
        TEXT.replace("\n", "  # the easy row\n", 2),
        grid(",", white="", after=",,").replace("\n", "Check this\n", 2),
        grid("\t", black="#", after="\tsome notes"),
        TEXT.replace("\n", " \r\n\r\n"),
        "8,8\n"
        + re.sub(
            r"(\d*)\\(\d*)",
            lambda m: (m[1] and f"c{m[1]}") + (m[2] and f"f{m[2]}"),
            grid(",", "?", "*"),
        ),
        "  1 2 3 4 5 6 7 8\n" + "".join(f"{n} {' '.join(r)}\n" for n, r in enumerate(ROWS, 1)),
        ",A,B,C,D,E,F,G,H\n" + "".join(f"{n},{','.join(r)}\n" for n, r in enumerate(ROWS, 1)),
        "8 8\n" + grid(white="0", black="-", divider=","),
    ],
)
def test_a_kakuro_reads_the_same_in_any_dialect(text):
    assert read(text) == KAKURO


def test_givens_runs_without_a_sum_and_lone_cells_are_read():
    assert read("\\ 4\\ \\ \\ \\\n\\3 1 _ \\ _\n\\ _ \\ \\7 _") == Puzzle(
        "kakuro",
        3,
        5,
        givens={(1, 1): 1},
        cages=(
            Cage(((1, 1), (1, 2)), 3),
            Cage(((2, 4),), 7),
            Cage(((1, 1), (2, 1)), 4),
            Cage(((1, 4), (2, 4))),
        ),
    )


def test_an_impossible_sum_is_a_verdict_and_not_a_fault_of_the_text():
    assert check(read(TEXT.replace("\\16", "\\61"))).verdict == "none"


def test_a_file_may_hold_many_and_a_bad_one_spoils_no_other():
    assert read_all(f"One\n{TEXT}\nTwo\n{TEXT}\n\n{TEXT}") == [KAKURO] * 3
    first, error, last = outcomes("\n\n".join([TEXT, TEXT.replace("\\26 _", "\\26"), TEXT]))
    assert first == last == KAKURO
    assert error == "the text, line 13: row 4 has 7 cells: expected 8"


LINK = write(KAKURO, "puzzlink")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("\\26 _", "\\26 oops"), "line 4: r4c3: found 'OOPS', expected sums like"),
        (TEXT.replace("\\26", "\\2b"), "line 4: r4c2: found '\\2B'"),
        (TEXT.replace("\\16", "16"), "line 8: r8c1: found '16'"),
        (TEXT.replace("\\16", "16\\"), "r8c1 has the down sum 16, but no white cell below it"),
        (TEXT.partition("\n")[2], "is white, but the top row holds only black cells"),
        (TEXT.replace("\n", "\nsome words\n", 1), "line 2: found 'some words', expected a row"),
        (grid(",", white="", black=""), "put \\ or # in each black cell"),
        (f"9 9\n{TEXT}", "its size is stated as 9×9"),
        ("6,X,X,(vCC),(vI),X,X,X,(hH),B,O", "Project Euler 424"),
        (LINK[:-3], "the link ends before"),
        (LINK + "44", "found '44' after the last sum"),
        ("https://puzz.link/p?nurikabe/5/5/g5k", "type 'nurikabe' is not supported"),
        ("pzprv3\nkakuro\n1\n2\n0 1 2\n3 . x", "line 6: r2c3: found 'x'"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    assert message in refusal(text)


def test_a_link_that_announces_other_rules_gives_a_warning():
    puzzle = read(LINK.replace("kakuro/", "kakuro_edit/v:/") + "/")
    assert puzzle == KAKURO
    assert "changed rules" in puzzle.warnings[0]


@pytest.mark.parametrize(("symbol", "colour"), [(".", "white"), ("-", "black")])
def test_a_symbol_that_the_grid_does_not_explain_gives_a_warning(symbol, colour):
    [warning] = read(f"\\ 4\\ 6\\ 5\\\n\\6 _ _ _\n\\9 _ _ {symbol}").warnings
    assert f"whether '{symbol}' is a white cell or a black one. It was read as {colour}" in warning

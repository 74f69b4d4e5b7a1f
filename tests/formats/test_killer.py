import pytest

from gridproof import Cage, Puzzle
from gridproof.formats import write
from support.reading import model, model_text, outcomes, read, read_all, refusal, rules_of

LETTERS = "a a b b\nc d d b\nc e f f\ne e . ."
TOTALS = "a=3 b=8 c=7 d=6 e=8 f=?"
TEXT = f"{LETTERS}\n\n{TOTALS}"
GIVENS = "1 . . .\n. . . .\n. . . .\n. . . 2"
SMALL = Puzzle(
    "killer",
    4,
    4,
    cages=(
        Cage(((0, 0), (0, 1)), 3),
        Cage(((0, 2), (0, 3), (1, 3)), 8),
        Cage(((1, 0), (2, 0)), 7),
        Cage(((1, 1), (1, 2)), 6),
        Cage(((2, 1), (3, 0), (3, 1)), 8),
        Cage(((2, 2), (2, 3))),
    ),
)
KILLER = model("killer")


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.upper(),
        TEXT.replace("a a", "A a").replace("\nc", "\nC"),
        TEXT.replace("a a", "a A").replace("a=", "A="),
        TEXT.replace("c d d b", "c d d b   the tricky row"),
        "a,a,b,b,,Check this\nc,d,d,b,,\nc,e,f,f,,\ne,e,,,,\n" + TOTALS,
        "a,a,b,b,,a=3\nc,d,d,b,,b=8\nc,e,f,f,,c=7\ne,e,.,.,,d=6\n,,,,,e=8\n,,,,,f=?",
        "a,a,b,b,,cage,sum\nc,d,d,b,,a,3\nc,e,f,f,,b,8\ne,e,.,.,,c,7\n,,,,,d,6\n,,,,,e,8\n,,,,,f,?",
        f"{LETTERS.upper()}\n{TOTALS}",
        f"{LETTERS.replace(' ', '')}\n{TOTALS}",
        *(
            f"{title}\n{LETTERS.replace(' ', '')}\n{TOTALS}"
            for title in ("Easy", "KILLER", "2026-03-01", "No 5 of the set", "No 5")
        ),
        f"{TEXT}\nEnjoy",
        f"Cages:\n{LETTERS}\nTotals: {TOTALS}",
        f"{TOTALS}\n{LETTERS}",
        f"{LETTERS}\n{TOTALS.replace(' ', ', ').replace('=', ' = ')}",
        LETTERS + "\n" + TOTALS.replace(" ", "\n").replace("=", ": "),
        LETTERS + "\ntotals\n" + TOTALS.replace(" ", "\n").replace("=", " "),
        *(TEXT.replace(" ", separator) for separator in ",;\t"),
        LETTERS.replace(" ", ",").replace(".", "")
        + "\n,,,\n"
        + TOTALS.replace(" ", ",,\n").replace("=", ","),
        TEXT.replace("\n", "  \r\n\r\n"),
        f"# a comment\n{TEXT}  # and another",
        "a a | b b\nc d | d b\n----+----\nc e | f f\ne e | . .\n" + TOTALS,
        TEXT.translate(str.maketrans({letter: f"1{n}" for n, letter in enumerate("abcdef")})),
    ],
)
def test_a_typed_killer_reads_the_same_however_it_is_laid_out(text):
    puzzle = read(text)
    assert (puzzle, puzzle.warnings) == (SMALL, ())


@pytest.mark.parametrize(
    "givens",
    [
        f"givens:\n{GIVENS}",
        "r1c1=1 R4C4=2",
        "givens: r1c1=1, r4c4=2",
        "r1c1: 1, r4c4: 2",
        "R1C1,1\nr4c4,2",
    ],
)
def test_givens_are_a_grid_or_a_list(givens):
    assert read(f"{TEXT}\n{givens}").givens == {(0, 0): 1, (3, 3): 2}


def test_capitals_are_other_cages_where_the_grid_has_both():
    assert read(TEXT.replace("f", "A")) == SMALL


def test_a_capital_elsewhere_in_the_grid_needs_its_own_total():
    assert "'A' at r3c3 has no total" in refusal(TEXT.replace("f f", "A A").replace("f=?", ""))


def test_a_regions_letter_may_be_typed_in_both_cases():
    assert read("regions:\nAaab\nabbb\nCcdd\nccdd") == read("regions:\naaab\nabbb\nccdd\nccdd")


def test_diagonals_may_be_stated_above_or_below():
    assert read(f"diagonals: yes\n{TEXT}").diagonals
    assert read(f"{TEXT}\n\ndiagonals").diagonals


def test_a_letter_used_in_two_places_gives_a_warning():
    [warning] = read(TEXT.replace(". .", ". a")).warnings
    assert "'a' do not all touch" in warning


def test_text_that_names_cells_gives_a_warning():
    assert "may state a rule" in read(f"{TEXT}\narrow: r1c1 r1c2").warnings[0]


def test_a_jigsaw_needs_no_heading_above_its_givens():
    assert read(model_text("jigsaw").replace("givens:", "")) == model("jigsaw")


def test_a_file_may_hold_many_and_a_bad_one_spoils_no_other():
    text = "\n\n".join([f"One\n{TEXT}", TEXT.replace("b=8", ""), f"diagonals: yes\n{TEXT}"])
    first, error, last = outcomes(text)
    assert (first, last.cages, last.diagonals) == (SMALL, SMALL.cages, True)
    assert "line 9: the cage 'b' at r1c3 has no total" in error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LETTERS, "the cage 'a' at r1c1 has no total"),
        (TEXT + " g=4", "line 6: there is a total for 'g', but no such cage"),
        (TEXT + " a=4", "the cage 'a' has two totals"),
        (TEXT.replace("=7", "=seven"), "the cage 'c': found 'seven', expected its total"),
        (TEXT.replace("c=7", "c7"), "line 6: found 'c7 d=6 e=8 f=?', expected a cage's total"),
        (TEXT.replace("c d d b", "c d d b b"), "line 2: row 2 of the cages grid has 5 cells"),
        (f"{TEXT}\n\n{GIVENS}", "line 8: this grid needs a heading"),
        (f"{TEXT}\ngivens:\n{GIVENS}\nr1c1=2", "r1c1 is given twice"),
        (f"{TEXT}\ngivens:", "no grid follows the heading givens"),
        (f"{TEXT}\nalso g=4", "found 'also g=4', expected a cage's total"),
        (f"size: 6\n{TEXT}", "size: found '6', expected the grid's 4x4"),
        ("regions:\naabb\naabb\nccdd\ncddd", "the region 'c' at r3c1 has 3"),
    ],
)
def test_a_fault_in_a_typed_killer_is_named(text, message):
    assert message in refusal(text)


def test_a_wrapped_sumocue_string_is_joined():
    string = write(KILLER, "sumocue")
    wrapped = "\n".join(string[start : start + 70] for start in range(0, len(string), 70))
    assert read_all(f"{wrapped}\n{string[:-1].upper()}\n{wrapped}") == [KILLER] * 3


def test_a_sudokuwiki_cage_is_a_patch_of_one_colour():
    colours = "".join("12"[r % 2] * 9 for r in range(9))
    link = f"https://www.sudokuwiki.org/killersudoku.aspx?bd={colours},{('45' + '00' * 8) * 9}"
    assert read(link).cages == tuple(Cage(tuple((r, c) for c in range(9)), 45) for r in range(9))
    assert "the cage at r1c1 has 0 totals" in refusal(link.replace(",45", ",00"))


@pytest.mark.parametrize("long_stretch", ["zq", "zp"])
def test_solo_may_count_its_longest_stretch_either_way(long_stretch):
    # Each of a 7×7's rows is a region: 42 open edges, then 42 walls and the imaginary one.
    walls = long_stretch + "_" * 42
    assert rules_of(read(f"7j:zw,{walls}")) == rules_of(Puzzle("sudoku", 7, 7))


ARROWS = "j<<<<<<<<" * 9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3x3::k:3841:3841:", "the string has 2 numbers: expected 81"),
        ("3x3:w:k:" + "1:" * 81, "the rule 'w' is not supported"),
        ("3x3::k:257:513:" + "2:" * 79, "give it the totals 1 and 2"),
        (ARROWS[1:], "has 80 cells: expected 81"),
        ("^" + ARROWS[1:], "r1c1: the arrow ^ points out of the grid"),
        (">" + ARROWS[1:], "r1c1: the arrows go round"),
        ("?" + ARROWS[1:], "r1c1: found '?'"),
        (
            "https://www.sudokuwiki.org/jigsaw.aspx?bd=" + "0" * 81,
            "page 'jigsaw' are not supported",
        ),
        ("3x3k#31415926", "random seed"),
        ("3x3k:zzzc", "has 1 parts between commas: expected 3"),
        ("2x2:a1b", "the grid of givens has 4 cells: expected 16"),
        ("4 4\n9 9 - -\n" + "- - - -\n" * 3 + "1 1 1 1\n" * 4, "the cage at r1c1 has 2 totals"),
    ],
)
def test_a_fault_in_a_killer_string_is_named(text, message):
    assert message in refusal(text)

import json
import subprocess
import sys
import tracemalloc
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridproof import InputError, Puzzle
from gridproof.core import limits
from gridproof.formats.editors import FORMATS, lzstring
from support.editors import NAMED, fpuzzles, packed, read, read_all, sudokumaker, sudokumaker_link

DATA = fpuzzles(9, killercage=[{"cells": ["R1C1", "R1C2"], "value": "3"}], title="Small ☃ 🙂")
PAYLOAD = packed(DATA)
LINK = f"https://www.f-puzzles.com/?load={PAYLOAD}"
PUZZLE = read(json.dumps(DATA))


@pytest.mark.parametrize(
    ("payload", "text"), [("IY5A", "aaaa"), ("N4IgzglgXgpiBcBOAvkA", '{"size":9}')]
)
def test_lz_string_agrees_with_the_javascript_library(payload, text):
    assert lzstring.expand(payload) == text
    assert lzstring.compress(text) == payload


@given(st.text(st.characters(max_codepoint=127)) | st.text("ab", max_size=300))
def test_lz_string_keeps_any_text(text):
    assert lzstring.expand(lzstring.compress(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        PAYLOAD,
        PAYLOAD.rstrip("="),
        f"f-puzzles.com/?load={quote(PAYLOAD, safe='')}",
        f"http://F-Puzzles.com/?load={PAYLOAD.replace('+', ' ')}",
        f"https://sudokupad.app/fpuzzles{PAYLOAD}?setting-nogrid=1",
        f"https://sudokupad.app/fpuz{PAYLOAD}#top",
        f"https://sudokupad.svencodes.com/puzzle/fpuzzles{PAYLOAD}",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{PAYLOAD}&x=1",
        f"fpuzzles{PAYLOAD}",
        f"Sunday's puzzle\n\n  <{LINK}>  \n\n",
        f"# from a friend\n[Try it]({LINK})",
        "\n".join(LINK[start : start + 72] for start in range(0, len(LINK), 72)),
        json.dumps(DATA, indent=2),
    ],
)
def test_a_puzzle_is_the_same_however_it_is_pasted(text):
    puzzle = read(text)
    assert (puzzle, puzzle.meta) == (PUZZLE, {"title": "Small ☃ 🙂"})
    assert puzzle.cages == ((((0, 0), (0, 1)), 3),)


def test_a_file_may_hold_links_of_all_the_editors():
    text = f"One\n{LINK}\nTwo\n\n{sudokumaker_link()}\nhttps://sudokupad.app/scf1\n"
    assert [puzzle.rows for puzzle in read_all(text)] == [9, 4, 9]


def test_a_line_that_is_no_title_and_no_link_is_an_entry_to_report():
    pieces = list(NAMED["fpuzzles"].split([LINK, "1" * 81, "https://example.org/x", LINK]))
    assert [number for number, _ in pieces] == [1, 2, 3, 4]


def test_a_doubled_slash_that_a_site_shortened_is_restored():
    titles = ("".join(map(chr, range(65, 65 + n))) + "a" * k for n in range(26) for k in range(99))
    payload = next(p for title in titles if "//" in (p := packed(fpuzzles(title=title))))
    link = f"https://sudokupad.app/fpuzzles{payload}"
    assert read(link.replace("//", "/")).meta == read(link).meta


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("https://sudokupad.app/abc123xyz0", "only names a puzzle on the SudokuPad server"),
        ("https://sudokupad.app/someone/a-title", "only names a puzzle on the SudokuPad server"),
        ("https://app.crackingthecryptic.com/sudoku/AbCd12", "export the puzzle"),
        ("https://f-puzzles.com/?id=abcd1234", r"f-puzzles server.*\?load="),
        ("https://tinyurl.com/abcd1234", "open it in a browser"),
        ("https://example.org/penpa-edit/#m=solve&p=7VRN", r"Penpa\+ link holds drawings"),
        (LINK[:-30], "cut short"),
        ("https://f-puzzles.com/?load=abcdef", "damaged"),
        (f"https://f-puzzles.com/?load={packed({'title': 'x'})}", "holds no puzzle"),
    ],
)
def test_a_link_that_holds_no_puzzle_says_what_to_do(link, message):
    with pytest.raises(InputError, match=message):
        read(link)


def test_a_link_that_expands_past_the_limit_is_refused_in_little_memory(monkeypatch):
    monkeypatch.setattr(lzstring, "LONGEST_EXPANSION", 20_000)
    link = f"https://f-puzzles.com/?load={packed(fpuzzles(title='a' * 400_000))}"
    NAMED["fpuzzles"].read(LINK)  # Imports are not what is measured.
    tracemalloc.start()
    with pytest.raises(InputError, match="expands past the limit of 20,000"):
        read(link)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 200_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (packed('{"grid":' + "[" * 9000), "nested past the limit of 64"),
        ('{"grid":[[{"a":' + "[" * 9000 + "]" * 9000 + "}]]}", "nested past the limit of 64"),
        ("N4Ig" + "A" * limits.LONGEST_LINK, "longer than the limit of 1,000,000"),
        (json.dumps({**fpuzzles(), "size": 10**6}), "limit of 49"),
    ],
    ids=["link", "json", "payload", "size"],
)
def test_input_past_a_limit_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_largest_sudoku_with_every_pencil_mark_is_within_the_limits():
    board = Puzzle("sudoku", 49, 49).board
    puzzle = Puzzle("sudoku", 49, 49, candidates=dict.fromkeys(board.cells, tuple(board.digits)))
    assert read(NAMED["fpuzzles"].write(puzzle)) == puzzle


@pytest.mark.parametrize(
    "text", [json.dumps({"kind": "sudoku", "meta": {"source": LINK}}), f"# {LINK}\n{'.' * 81}"]
)
def test_a_link_that_only_credits_a_source_is_not_claimed(text):
    assert not any(format.recognises(text) for format in FORMATS)


def test_listing_the_formats_imports_no_reader_and_no_family_of_rules():
    code = "import sys, gridproof.formats.editors; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if ".editors." in name or "puzzle.rules." in name] == []


@pytest.mark.parametrize("text", ["No repeats a knight's move apart.", "Anti-knight."])
def test_a_rule_that_only_the_rules_text_states_gives_a_warning(text):
    for data in fpuzzles(ruleset=text), sudokumaker(comment=text):
        [warning] = read(packed(data)).warnings
        assert "knight', but the puzzle's data holds no such rule" in warning
    assert not read(packed(fpuzzles(ruleset=text, antiknight=True))).warnings

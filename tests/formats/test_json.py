import json

import pytest

from gridproof import Cage, Puzzle
from gridproof.core import limits
from gridproof.formats import write
from support.reading import outcomes, read, read_all, refusal

DATA = {
    "id": "daily-7",
    "kind": "killer",
    "rows": 4,
    "cols": 4,
    "givens": {"r1c3": 2},
    "cages": [{"cells": ["r1c1", "R1C2"], "total": 7}, {"cells": ["r4c4"]}],
    "meta": {"title": 'Braces {, "quotes" and: colons', "source": "https://puzz.link/p?a/4/4/"},
}
LINE = json.dumps(DATA)
PUZZLE = Puzzle(
    "killer", 4, 4, givens={(0, 2): 2}, cages=(Cage(((0, 0), (0, 1)), 7), Cage(((3, 3),)))
)


def changed(**keys):
    return json.dumps(DATA | keys)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (LINE, 1),
        (json.dumps(DATA, indent=2, sort_keys=True), 1),
        (json.dumps(DATA, indent=0), 1),
        (f"// saved\n```json\n{LINE}\n```", 1),
        (f"{LINE}\r\n\r\n\ufeff{LINE}", 2),
        (f"{LINE},\n{LINE}", 2),
        (json.dumps([DATA] * 3), 3),
        (json.dumps([DATA] * 3, indent=1), 3),
        (f"[\n{LINE},\n{LINE}\n]", 2),
        (json.dumps(DATA, indent=2) * 2, 2),
    ],
)
def test_objects_may_stand_alone_one_a_line_or_in_a_list(text, count):
    puzzles = read_all(text)
    assert puzzles == [PUZZLE] * count
    assert (puzzles[-1].id, puzzles[-1].meta) == (DATA["id"], DATA["meta"])


@pytest.mark.parametrize(
    "bad", [LINE[:60], LINE[:-1], LINE[:85], LINE[20:70], "nonsense", "{}", "7"]
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_one_bad_line_is_only_its_own_error(bad, place):
    lines = [LINE, LINE]
    lines.insert(place, bad)
    found = outcomes("\n".join(lines))
    assert found.pop(place).startswith(f"the text, line {place + 1}: ")
    assert found == [PUZZLE, PUZZLE]


def test_a_list_that_was_cut_between_puzzles_is_noticed():
    assert "not valid JSON" in outcomes(f"[\n{LINE},\n")[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(diagonal=True), "unknown key 'diagonal': did you mean 'diagonals'?"),
        (LINE.replace("total", "totl"), "cage 1: unknown key 'totl': did you mean 'total'?"),
        (LINE.replace('"rows": 4, ', ""), "the key 'rows' is missing"),
        (changed(kind="futoshiki"), 'found "futoshiki", expected one of sudoku, killer, kakuro'),
        (changed(givens={"r1c1": True}), "givens, 'r1c1': found true, expected a digit"),
        (changed(givens={"a1": 1}), "givens: 'a1' is not a cell"),
        (changed(givens={"r1c1": 1, "R1C1": 2}), "givens: r1c1 is given twice"),
        (changed(candidates={"r1c1": [1], "r01c1": [2]}), "candidates: r1c1 is given twice"),
        (LINE.replace('"r1c3": 2', '"r1c3": 2, "r1c3": 1'), "the key 'r1c3' is given twice"),
        (LINE.replace('"total": 7', '"total": 7, "total": null'), "'total' is given twice"),
        (changed(id="#").replace('"#"', r'"\u003a", "rows": 9'), "'rows' is given twice"),
        (changed(cages=[{"cells": ["r1c1"]}, {"cells": ["1,2"]}]), "cage 2: '1,2' is not a cell"),
        (changed(cages=[{"cells": ["r1c1"], "total": 2.5}]), "cage 1: total: found 2.5"),
        (changed(cages=[["r1c1"]]), 'cage 1: found ["r1c1"], expected an object'),
        (changed(version=2), "version 2 of the JSON form"),
        (changed(version=2, holes=[]), "upgrade gridproof"),
        (changed(version="one"), 'version: found "one", expected 1'),
        (changed(givens={"r1c1": "2.5"}), 'found "2.5", expected a digit'),
        (changed(rows="4", id="\ud800"), "not valid JSON"),
        (changed(rows=float("nan")), "found NaN"),
        (LINE.replace('"rows": 4', '"rows": ' + "9" * 5000), "too many digits"),
        ('{"kind": "sudoku",\n"rows": 4\n"cols": 4}', "line 3: this is not valid JSON at column 1"),
        ('{"kind": "sudoku", "rows": 4, "cols": 4,}', "a comma follows the last item"),
    ],
)
def test_a_fault_is_named_in_the_authors_words(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("depth", [limits.DEEPEST_NESTING, 900, 100_000])
def test_deep_nesting_is_refused(depth):
    assert "nested past the limit" in refusal(
        changed(meta=0)[:-2] + "[" * depth + "]" * depth + "}"
    )


def test_nesting_up_to_the_limit_is_read():
    depth = limits.DEEPEST_NESTING - 1
    assert read(changed(meta=0)[:-2] + "[" * depth + "]" * depth + "}") == PUZZLE


@pytest.mark.parametrize("number", [str, float])
def test_a_whole_number_may_be_quoted_or_have_a_point(number):
    def puzzle(n, case):
        rule = {"type": case("xv"), "cells": ["r2c1", "r2c2"], "total": n(5)}
        cage = {"cells": ["r1c1", "r1c2"], "total": n(7)}
        keys = {"version": n(1), "rows": n(4), "box": [n(2)] * 2, "givens": {"r1c3": n(2)}}
        return read(changed(kind=case("killer"), cages=[cage], rules=[rule], **keys))

    assert write(puzzle(number, str.upper), "json") == write(puzzle(int, str), "json")

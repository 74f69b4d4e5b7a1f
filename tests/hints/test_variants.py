"""Steps and ratings that come from variant rules."""

import json
from dataclasses import replace

import pytest

from gridproof import check, explain, load, loads, rate
from gridproof.core.cells import parse_cell
from gridproof.core.stop import Stop
from gridproof.hints.path import Path
from support.shared import MODELS

VARIANTS = sorted(MODELS.glob("variants/*.json"))


def first_step(rule, **more):
    puzzle = loads(json.dumps({"kind": "sudoku", "rows": 9, "cols": 9, "rules": [rule], **more}))
    with Path(puzzle, {}, Stop()) as path:
        technique, deduction = next(path.steps())
    removed = {puzzle.board.cells[cell]: mask for cell, mask in deduction.removed.items()}
    return technique.score, deduction.reason, removed


@pytest.mark.parametrize("path", VARIANTS, ids=lambda path: path.stem)
def test_every_variant_is_explained_to_its_solution(path):
    puzzle = load(path)
    found, solution = explain(puzzle), check(puzzle).solution
    assert found.grid == solution
    for step in found.steps:
        assert all(solution[r][c] not in digits for (r, c), digits in step.removed.items()), step


@pytest.mark.parametrize("path", VARIANTS[1::4], ids=lambda path: path.stem)
def test_no_step_of_a_rule_assumes_uniqueness(path):
    puzzle = load(path)
    puzzle = replace(puzzle, givens=dict(list(puzzle.givens.items())[2:]))
    for step in explain(puzzle).steps:
        for cell, digits in step.removed.items():
            assert check(replace(puzzle, candidates={cell: digits})).verdict == "none", step


def test_few_small_variants_are_extreme():
    grades = [rate(load(path)).grade for path in VARIANTS]
    assert grades.count("extreme") <= 2
    assert {"easy", "medium", "hard"} <= set(grades)


def test_a_rule_alone_is_easy_and_cites_nothing_else():
    score, reason, removed = first_step({"type": "thermometer", "cells": ["r1c1", "r1c2"]})
    assert (score, removed) == (2.45, {(0, 0): 1 << 9, (0, 1): 1 << 1})
    assert "repeated" not in reason


def test_a_step_says_when_it_needs_the_cells_of_a_rule_to_differ():
    # No one house holds all three cells, but r1c3 sees both others: 2 + 1 + 1 is the only way.
    cells = ["r1c3", "r1c9", "r9c3"]
    score, reason, removed = first_step({"type": "sum", "cells": cells, "total": 4})
    assert score == 2.45
    assert "no digit repeated" in reason
    assert removed[0, 2] & 1 << 1


def test_a_digit_that_a_rule_needs_leaves_the_cells_that_see_it():
    marks = {"r1c1": [1, 2], "r1c2": [2, 3]}
    rule = {"type": "white-dot", "cells": list(marks)}
    score, _, removed = first_step(rule, candidates=marks)
    assert score == 3.1
    assert removed[parse_cell("r1c9")] == removed[parse_cell("r3c3")] == 1 << 2

"""The manual's rule of one's own, run as it is printed."""

import json
import re
import sys
from dataclasses import replace
from types import ModuleType

import pytest

import gridproof
from support.brute import brute_solutions
from support.shared import ROOT

MANUAL = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


@pytest.fixture
def example(monkeypatch):
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    monkeypatch.setattr("gridproof.puzzle.rules._registered", {})
    (code,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    exec(code, vars(module))
    return module


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
def test_the_example_is_solved_as_brute_force_solves_it(example, backend):
    assert example.result.solutions == brute_solutions(example.puzzle)
    loose = replace(example.puzzle, givens={}, rules=example.puzzle.rules[:1])
    assert gridproof.count(loose, backend=backend).count == len(brute_solutions(loose)) == 48


def test_the_example_is_written_back_as_it_was_read(example):
    written = {"type": "product", "cells": ["r1c2", "r1c3"], "value": 12}
    assert example.puzzle.rules[0].to_json() == written


def test_a_rule_that_demands_too_little_is_caught(example, monkeypatch):
    monkeypatch.setattr(example.Product, "lower", lambda *_: None)
    with pytest.raises(gridproof.SolverError, match="the product"):
        gridproof.count(example.puzzle)


def test_the_manuals_json_can_be_read():
    puzzle, rule = map(json.loads, re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL))
    assert gridproof.check(gridproof.loads(json.dumps(puzzle))).solutions
    assert len(gridproof.loads(json.dumps({**puzzle, "rules": [rule]})).rules[0].marks) == 2

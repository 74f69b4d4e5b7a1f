import pytest

import gridproof
from support.shared import corpus, needs_shared

pytestmark = needs_shared

WHOLE = """kakuro-hard kakuro-janko kakuro-mixed killer-extreme killer-janko killer-krazydad
    killer-sparse killer-tarek pitfalls sudoku-17clue sudoku-ambiguous sudoku-counts sudoku-hardest
    sudoku-janko sudoku-jigsaw sudoku-rated"""


def assert_as_recorded(puzzle, **options):
    result = gridproof.check(puzzle, **options)
    assert result.verdict == puzzle.meta["verdict"], puzzle.id
    if result.verdict == "unique" and "solution" in puzzle.meta:
        assert result.solutions == [puzzle.meta["solution"]], puzzle.id
    assert bool(result.reasons) == (result.verdict == "none")


@pytest.mark.parametrize("name", WHOLE.split())
def test_every_puzzle_gets_its_recorded_verdict(name):
    for puzzle in corpus(name):
        assert_as_recorded(puzzle)


@pytest.mark.parametrize(("place", "jobs"), [(0, 1), (13, 2)])
def test_the_hardest_killers_are_unique_on_one_core_and_on_two(place, jobs):
    assert_as_recorded(corpus("killer-mathemagic")[place], jobs=jobs)


def test_the_large_sudokus_get_their_recorded_verdicts():
    for puzzle in corpus("sudoku-large"):
        if "verdict" in puzzle.meta:
            assert_as_recorded(puzzle, jobs=2)


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
@pytest.mark.parametrize("name", ["kakuro-janko", "killer-janko", "sudoku-janko", "sudoku-jigsaw"])
def test_each_back_end_agrees_without_presolve(name, backend):
    for puzzle in corpus(name, step=97):
        assert_as_recorded(puzzle, backend=backend, presolve=False)


@pytest.mark.parametrize("backend", ["sat", "cpsat"])
@pytest.mark.parametrize("name", ["sudoku-counts", "pitfalls"])
def test_counts_are_as_published(name, backend):
    for puzzle in corpus(name):
        if "count" in puzzle.meta:
            counted = gridproof.count(puzzle, backend=backend)
            assert (counted.count, counted.exact) == (puzzle.meta["count"], True), puzzle.id

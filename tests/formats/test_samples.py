import json

import pytest

from gridproof import check
from gridproof.formats import entries_in_file
from gridproof.puzzle.checker import faults
from support.shared import MODELS, SHARED, needs_shared

SAMPLES = SHARED / "formats" / "samples"
FORMAT_OF_FOLDER = {
    **dict.fromkeys(["ascii-grid", "euler96", "sdk", "ss"], ("grid",)),
    **dict.fromkeys(["csv", "pencilmarks", "sixteen"], ("grid", "line")),
    **dict.fromkeys(["kakuro-backslash", "kakuro-cf"], ("kakuro",)),
    **dict.fromkeys(["puzzlink-kakuro", "puzzlink-sudoku"], ("puzzlink",)),
    "classic-line": ("line",),
    "janko-text": ("janko",),
    "json-grid": ("lists",),
    "killer-short": ("arrows",),
    "killer-sudokuwiki": ("sudokuwiki",),
    "killer-sumocue": ("sumocue",),
    "pzprv3": ("pzprv3",),
    "solo": ("solo",),
}
# Its search takes too long for a test, so only its published solution is checked.
TOO_SLOW = "pencilmarks/sukaku-3.txt"
INDEX = json.loads((SAMPLES / "index.json").read_bytes()) if SAMPLES.is_dir() else []


@needs_shared
@pytest.mark.parametrize(
    "sample", [s for s in INDEX if s["format"] in FORMAT_OF_FOLDER], ids=lambda s: s["file"]
)
def test_a_real_file_gives_its_recorded_answer(sample):
    entries = list(entries_in_file(SAMPLES / sample["file"]))
    puzzle, *_ = puzzles = [entry.read() for entry in entries]
    assert entries[0].format in FORMAT_OF_FOLDER[sample["format"]]
    assert (len(puzzles), puzzle.rows, puzzle.cols) == tuple(
        sample[key] for key in ("puzzles", "rows", "cols")
    )
    assert not puzzle.warnings
    assert [
        e.read() for e in entries_in_file(SAMPLES / sample["file"], entries[0].format)
    ] == puzzles
    if answer := sample["solution"] or sample.get("computed"):
        digits = [0 if symbol == "." else int(symbol, 36) for symbol in answer]
        grid = [digits[start : start + puzzle.cols] for start in range(0, len(digits), puzzle.cols)]
        assert list(faults(puzzle, grid)) == []
    if sample["solutions"] != "undecided":
        assert check(puzzle).verdict == sample["solutions"]
    elif sample["file"] != TOO_SLOW:
        assert check(puzzle).solution == grid


@pytest.mark.parametrize("name", ["sudoku", "diagonal", "jigsaw", "killer", "kakuro"])
def test_each_typed_model_is_unique(name):
    [entry] = entries_in_file(MODELS / f"{name}.txt")
    assert check(entry.read()).verdict == "unique"

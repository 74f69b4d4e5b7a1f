"""Small puzzles with known verdicts, as text for the command line."""

import json
from itertools import cycle, islice

SOLUTION = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
GIVENS = {
    "unique": {"r1c1": 1, "r1c2": 2, "r2c3": 1, "r2c4": 2, "r3c1": 2, "r3c3": 4, "r4c2": 3},
    "multiple": {"r1c1": 1},
    "none": {"r1c1": 1, "r1c4": 1},
}
# Counting its solutions never ends.
ENDLESS = json.dumps({"kind": "sudoku", "rows": 9, "cols": 9})


def sudoku(verdict, **more):
    givens = GIVENS.get(verdict, {"r1c1": 7})
    return json.dumps({"kind": "sudoku", "rows": 4, "cols": 4, "givens": givens, **more})


def write_mixture(path, count, verdicts=("unique", "multiple", "none")):
    """Gives each puzzle's id and verdict."""
    expected = [(f"p{n}", verdict) for n, verdict in enumerate(islice(cycle(verdicts), count))]
    path.write_text("".join(sudoku(verdict, id=name) + "\n" for name, verdict in expected))
    return expected


def verdicts(records):
    return [(record["id"], record["verdict"]) for record in records]

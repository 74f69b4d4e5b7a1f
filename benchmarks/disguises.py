"""The same puzzle in another guise. A gain that these undo was tuning to particular puzzles."""

from collections.abc import Callable
from typing import Any

from gridproof.core.cells import cell_name, parse_cell

Json = dict[str, Any]


def _moved(puzzle: Json, move: Callable[[int, int], tuple[int, int]]) -> Json:
    def name(cell: str) -> str:
        return cell_name(move(*parse_cell(cell)))

    givens = {name(cell): digit for cell, digit in puzzle.get("givens", {}).items()}
    cages = [c | {"cells": sorted(map(name, c["cells"]))} for c in puzzle.get("cages", [])]
    cages.sort(key=lambda cage: cage["cells"])
    return puzzle | {"givens": dict(sorted(givens.items())), "cages": cages}


def transposed(puzzle: Json) -> Json:
    box = {"box": puzzle["box"][::-1]} if "box" in puzzle else {}
    turned = {"rows": puzzle["cols"], "cols": puzzle["rows"]}
    return _moved(puzzle, lambda r, c: (c, r)) | turned | box


def mirrored(puzzle: Json) -> Json:
    return _moved(puzzle, lambda r, c: (r, puzzle["cols"] - 1 - c))


def inverted(puzzle: Json) -> Json:
    """With nine digits, each d becomes 10 - d."""
    pair = 10 if puzzle["kind"] == "kakuro" else puzzle["rows"] + 1
    return puzzle | {
        "givens": {cell: pair - digit for cell, digit in puzzle.get("givens", {}).items()},
        "cages": [
            cage | {"total": cage["total"] and pair * len(cage["cells"]) - cage["total"]}
            for cage in puzzle.get("cages", [])
        ],
    }


DISGUISES = {"transposed": transposed, "mirrored": mirrored, "inverted": inverted}

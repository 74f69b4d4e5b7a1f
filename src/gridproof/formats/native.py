"""Our own JSON form."""

from typing import Any, Literal

import msgspec

from gridproof.core.cells import cell_name, parse_cell
from gridproof.core.errors import InputError
from gridproof.formats.format import Format, each_line
from gridproof.puzzle import Cage, Kind, Puzzle
from gridproof.puzzle.rules import rule_from_json


class _Cage(msgspec.Struct, forbid_unknown_fields=True):
    cells: list[str]
    total: int | None = None


class _Puzzle(msgspec.Struct, forbid_unknown_fields=True):
    kind: Kind
    rows: int
    cols: int
    version: Literal[1] = 1
    box: tuple[int, int] | None = None
    regions: list[list[str]] | None = None
    diagonals: bool = False
    givens: dict[str, int] = {}
    candidates: dict[str, list[int]] = {}
    cages: list[_Cage] = []
    rules: list[dict[str, Any]] = []
    id: Any = None
    meta: Any = None


_DECODER = msgspec.json.Decoder(_Puzzle)


def read(text: str) -> Puzzle:
    try:
        data = _DECODER.decode(text)
    except msgspec.DecodeError as error:
        raise InputError(str(error)) from None
    regions = data.regions
    return Puzzle(
        data.kind,
        data.rows,
        data.cols,
        box=data.box,
        regions=None if regions is None else tuple(tuple(map(parse_cell, r)) for r in regions),
        diagonals=data.diagonals,
        givens=dict(zip(map(parse_cell, data.givens), data.givens.values())),
        candidates={parse_cell(c): tuple(sorted(set(ds))) for c, ds in data.candidates.items()},
        cages=tuple([Cage(tuple(map(parse_cell, c.cells)), c.total) for c in data.cages]),
        rules=tuple(map(rule_from_json, data.rules)),
        id=data.id,
        meta=data.meta,
    )


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    regions = puzzle.regions
    data = {
        "version": 1,
        "id": puzzle.id,
        "kind": puzzle.kind,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "box": puzzle.box and list(puzzle.box),
        "regions": None if regions is None else [list(map(cell_name, r)) for r in regions],
        "diagonals": puzzle.diagonals or None,
        "givens": {cell_name(c): d for c, d in sorted(puzzle.givens.items())} or None,
        "candidates": {cell_name(c): list(d) for c, d in sorted(puzzle.candidates.items())} or None,
        "cages": [{"cells": list(map(cell_name, c)), "total": t} for c, t in puzzle.cages] or None,
        "rules": [rule.to_json() for rule in puzzle.rules] or None,
        "meta": puzzle.meta,
    }
    return {key: value for key, value in data.items() if value is not None}


def write(puzzle: Puzzle) -> str:
    return msgspec.json.encode(to_json(puzzle)).decode()


FORMAT = Format(
    "json", "gridproof's own JSON", lambda start: '"kind"' in start, each_line, read, write
)

"""Small documents in the editors' formats."""

import json

from gridproof.formats import entries_in_text
from gridproof.formats.editors import FORMATS, lzstring

NAMED = {format.name: format for format in FORMATS}


def read_all(text):
    return [entry.read() for entry in entries_in_text(text)]


def read(text):
    (puzzle,) = read_all(text)
    return puzzle


def fpuzzles(side=4, **keys):
    return {"size": side, "grid": [[{} for _ in range(side)] for _ in range(side)], **keys}


def packed(data):
    return lzstring.compress(data if isinstance(data, str) else json.dumps(data))


def sudokumaker(*constraints, side=4, **keys):
    boxes = [r // 2 * 2 + c // (side // 2) for r in range(side) for c in range(side)]
    puzzle = {
        "type": "sudoku",
        "cells": [{}] * side**2,
        "constraints": [{"type": 0}, {"type": 1, "regions": boxes}, *constraints],
    }
    return {"formatVersion": "1.5.0", "puzzle": puzzle | keys}


def sudokumaker_link(*constraints, **keys):
    payload = packed(sudokumaker(*constraints, **keys)).rstrip("=").replace("/", "-")
    return f"https://sudokumaker.app/?puzzle={payload}"


def rules_of(puzzle):
    """The rules in short: the type, then each value, with `12` for r1c2."""

    def short(value):
        if isinstance(value, dict):
            return " ".join(map(short, value.values()))
        if isinstance(value, list):
            return f"[{' '.join(map(short, value))}]"
        return str(value).translate({ord("r"): "", ord("c"): ""}) if is_cell(value) else str(value)

    def is_cell(value):
        return isinstance(value, str) and value[0] == "r" and value[1].isdigit()

    return [short(rule.to_json()) for rule in puzzle.rules]

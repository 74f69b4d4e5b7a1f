"""Reading f-puzzles JSON, with the keys that its add-ons write."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec

from gridproof.core.cells import Cell, parse_cell
from gridproof.core.errors import InputError
from gridproof.formats.editors.documents import shaped
from gridproof.formats.editors.draft import (
    FALLING,
    FOG_WORDS,
    RISING,
    Draft,
    labelled_note,
    unsupported,
    whole_number,
)
from gridproof.formats.format import quoted
from gridproof.puzzle import Cage, Puzzle, Rule
from gridproof.puzzle.rules import lines, marks, outside, regions, sums
from gridproof.puzzle.rules.common import Cells
from gridproof.puzzle.rules.pairs import XV, BlackDot, Mark, WhiteDot

SWITCHES: dict[str, Rule] = {
    "diagonal+": RISING,
    "diagonal-": FALLING,
    "antiknight": regions.AntiKnight(),
    "antiking": regions.AntiKing(),
    "disjointgroups": regions.DisjointGroups(),
}
LINES: dict[str, Callable[[Cells], Rule]] = {
    "thermometer": lines.Thermometer,
    "palindrome": lines.Palindrome,
    "betweenline": lines.Between,
    "slowthermometer": lines.SlowThermometer,
    "renban": lines.Renban,
    "nabner": lines.Nabner,
    "whispers": lines.Whisper,
    "lockout": lines.Lockout,
    "entropicline": lines.Entropic,
    "modularline": lines.Modular,
    "regionsumline": sums.RegionSum,
    "zipperline": sums.Zipper,
    "doublearrow": sums.DoubleArrow,
}
AREAS: dict[str, Callable[[Cells], Rule]] = {
    "extraregion": regions.ExtraRegion,
    "columnindexer": marks.ColumnIndexer,
    "rowindexer": marks.RowIndexer,
    "boxindexer": marks.BoxIndexer,
}
PARITIES: dict[str, Callable[[Cell], Rule]] = {"odd": marks.Odd, "even": marks.Even}
EXTREMES: dict[str, Callable[[Cells], Rule]] = {"minimum": marks.Minimum, "maximum": marks.Maximum}
FACING: dict[str, Callable[[Cell, int], Rule]] = {
    "sandwichsum": outside.Sandwich,
    "xsum": outside.XSum,
    "skyscraper": outside.Skyscraper,
}
DIRECTIONS: dict[str, outside.Direction] = {
    "UL": "up-left",
    "UR": "up-right",
    "DL": "down-left",
    "DR": "down-right",
}
XV_TOTALS = {"X": 10, "V": 5}

_DOTS = ("difference", "ratio", "xv")
_OTHER_CLUES = ("killercage", "arrow", "littlekillersum", "clone", "quadruple")
_CLUES = (*LINES, *AREAS, *PARITIES, *EXTREMES, *FACING, *_DOTS, *_OTHER_CLUES)
_DRAWINGS = ("line", "rectangle", "circle", "text", "cage")
_KNOWN = {
    *(*SWITCHES, *_CLUES, *_DRAWINGS, "size", "grid", "nonconsecutive", "negative"),
    *("title", "author", "ruleset", "metadata", "solution"),
    *("highlightConflicts", "disabledlogic", "truecandidatesoptions"),
    *("fogofwar", "foglight", "triggereffect"),
}


class _Cell(msgspec.Struct, rename="camel"):
    value: Any = None
    given: bool | None = None
    region: int | msgspec.UnsetType | None = msgspec.UNSET
    given_pencil_marks: list[int] | None = None


class _Item(msgspec.Struct, rename="camel"):
    """Any clue or drawing."""

    cell: str | None = None
    cells: list[str] | None = None
    lines: list[list[str]] | None = None
    clone_cells: list[str] | None = None
    value: Any = None
    values: list[int] | None = None
    direction: str | None = None
    from_constraint: Any = None
    is_new_constraint: Any = None
    from_rangsk_solver: Any = None

    def at(self) -> Cell:
        if self.cell is None:
            raise InputError('expected a "cell"')
        return parse_cell(self.cell)

    def area(self) -> Cells:
        if self.cells is None:
            raise InputError('expected "cells"')
        return _cells(self.cells)

    def paths(self) -> list[Cells]:
        if self.lines is None:
            raise InputError('expected "lines"')
        return list(map(_cells, self.lines))

    def label(self) -> str:
        return "" if self.value is None or self.value is False else str(self.value).strip()

    def number(self) -> int | None:
        number = whole_number(self.label())
        if self.label() and number is None:
            raise InputError(f"its value is {quoted(self.label())}: expected a whole number")
        return number

    def cell_names(self) -> set[str]:
        on_lines = [name for line in self.lines or () for name in line]
        return {name.upper() for name in (self.cell, *(self.cells or ()), *on_lines) if name}


def read(data: dict[str, Any]) -> Puzzle:
    data = {key: value for key, value in data.items() if value or key == "grid"}
    negative = shaped(data.get("negative", []), list[str], "negative")
    unknown = [key for key in data if key not in _KNOWN]
    unknown += [f"negative {name}" for name in negative if name not in ("ratio", "xv", "foglight")]
    if unknown:
        raise unsupported(*(quoted(name) for name in unknown))
    draft = _read_grid(data)
    items = {key: shaped(data[key], list[_Item], key) for key in data if key in _CLUES + _DRAWINGS}
    draft.rules += [rule for key, rule in SWITCHES.items() if shaped(data.get(key, 0), bool, key)]
    dots: list[Mark] = []
    for key, clues in items.items():
        try:
            if key in _DOTS:
                dots += [mark for item in clues for mark in _marks(key, item)]
            elif key in EXTREMES:
                draft.add_extremes(EXTREMES[key], [item.at() for item in clues])
            elif key in _CLUES:
                for item in clues:
                    _read_clue(draft, key, item)
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    nonconsecutive = shaped(data.get("nonconsecutive", False), bool, "nonconsecutive")
    _read_negatives(draft, dots, nonconsecutive, negative)
    _read_drawings(draft, items)
    _read_shading(draft, data["grid"])
    draft.describe({**data, "rules": data.get("ruleset")})
    if isinstance(metadata := data.get("metadata"), dict):
        draft.describe(metadata)
    return draft.puzzle()


def _cells(names: list[str]) -> Cells:
    return tuple(map(parse_cell, names))


def _read_grid(data: dict[str, Any]) -> Draft:
    rows = shaped(data["grid"], list[list[Any]], "grid")
    draft = Draft(shaped(data.get("size", len(rows)), int, "size"))
    if list(map(len, rows)) != [draft.side] * draft.side:
        raise InputError(f"grid: expected {draft.side} rows of {draft.side} cells, as `size` says")
    flat = [cell for row in shaped(rows, list[list[_Cell]], "grid") for cell in row]
    cells = dict(zip(draft.board.cells, flat))
    usual = draft.region_of
    draft.label_regions(
        [usual[at] if cell.region is msgspec.UNSET else cell.region for at, cell in cells.items()]
    )
    values = {at: cell.value for at, cell in cells.items() if cell.value}
    if is_full := len(values) == len(cells):
        draft.describe({"solution": list(values.values())})
    if is_full or any(cell.given for cell in flat):  # The other values are a solver's entries.
        values = {at: value for at, value in values.items() if cells[at].given}
    if len(values) == len(cells):
        draft.meta.clear()
    for (r, c), value in values.items():
        draft.givens[r, c] = shaped(value, int, f"the value of r{r + 1}c{c + 1}")
    for at, cell in cells.items():
        if cell.given_pencil_marks:
            draft.candidates[at] = tuple(sorted(set(cell.given_pencil_marks)))
    return draft


def _read_clue(draft: Draft, key: str, item: _Item) -> None:
    if key == "killercage":
        _read_cage(draft, item)
    elif key == "whispers":
        draft.add_lines(partial(lines.Whisper, difference=item.number()), item.paths())
    elif key in LINES:
        draft.add_lines(LINES[key], item.paths())
    else:
        draft.rules += _rules(key, item)


def _read_cage(draft: Draft, item: _Item) -> None:
    if cells := item.area():
        total = whole_number(item.label())
        if item.label() and (total is None or total < 0):
            draft.warn_of_label(cells, item.label())
        draft.cages.append(Cage(cells, total if total and total > 0 else None))


def _rules(key: str, item: _Item) -> Iterator[Rule]:
    if key in PARITIES:
        yield PARITIES[key](item.at())
    elif key in AREAS and item.area():
        yield AREAS[key](item.area())
    elif key in FACING and (number := item.number()) is not None:
        yield FACING[key](item.at(), number)
    elif key == "littlekillersum" and (number := item.number()) is not None:
        direction = DIRECTIONS.get((item.direction or "").upper())
        if direction is None:
            raise InputError(f"expected a direction, one of {', '.join(DIRECTIONS)}")
        yield outside.LittleKiller(item.at(), direction, number)
    elif key == "arrow" and item.lines:
        yield from (sums.Arrow(line[1:], item.area()) for line in item.paths() if line[1:])
    elif key == "clone" and item.area():
        yield marks.Clone(item.area(), _cells(item.clone_cells or []))
    elif key == "quadruple" and item.values:
        yield marks.Quadruple(item.area(), tuple(item.values))


def _marks(key: str, item: _Item) -> Iterator[Mark]:
    if key != "xv":
        dot, number = WhiteDot if key == "difference" else BlackDot, item.number()
        yield dot(item.area()) if number is None else dot(item.area(), number)
    elif letter := item.label().upper():
        if letter not in XV_TOTALS:
            raise InputError(f"its value is {quoted(item.label())}: expected X or V")
        yield XV(item.area(), XV_TOTALS[letter])


def _read_negatives(
    draft: Draft, dots: list[Mark], nonconsecutive: bool, negative: list[str]
) -> None:
    draft.add_marks(dots)
    kropki = [dot for dot in dots if not isinstance(dot, XV)]
    if nonconsecutive:
        draft.forbid(kropki, differences=[1])
    if "ratio" in negative:
        draft.forbid(kropki, ratios=[d.ratio for d in kropki if isinstance(d, BlackDot)] or [2])
    if "xv" in negative:
        draft.forbid([dot for dot in dots if isinstance(dot, XV)], totals=XV_TOTALS.values())


def _read_drawings(draft: Draft, items: dict[str, list[_Item]]) -> None:
    """The add-ons draw their rules too, and tag those drawings."""
    clues = [item for key in items if key in _CLUES for item in items[key]]
    under_rules = {name for clue in clues for name in clue.cell_names()}
    for key in _DRAWINGS:
        for item in items.get(key, ()):
            is_tagged = item.from_constraint or item.is_new_constraint or item.from_rangsk_solver
            if key == "cage" and (note := labelled_note(item.value)):
                draft.describe(note)
            elif key == "cage" and item.label().lower() in FOG_WORDS:
                continue
            elif not (is_tagged and item.cell_names() <= under_rules):
                draft.drawings[key] += 1


def _read_shading(draft: Draft, grid: list[list[dict[str, Any]]]) -> None:
    """Setters shade clones and extra regions to tell them apart. Other shading may be a rule."""
    shown = [rule for rule in draft.rules if isinstance(rule, marks.Clone | regions.ExtraRegion)]
    explained = {cell for rule in shown for cell in rule.covers(draft.board)}
    for r, c in draft.board.index.keys() - explained:
        draft.drawings["shaded cell"] += str(grid[r][c].get("c") or "#FFFFFF").upper() != "#FFFFFF"

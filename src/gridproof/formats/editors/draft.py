"""A puzzle while an editor's data is being read."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from gridproof.core.cells import Cell, cell_name
from gridproof.core.errors import InputError
from gridproof.core.words import counted
from gridproof.formats.format import quoted
from gridproof.formats.pieces import grouped, joined
from gridproof.formats.table import check_side
from gridproof.puzzle import Board, Cage, Puzzle, Rule
from gridproof.puzzle.board import Regions, sudoku_board
from gridproof.puzzle.rules.common import Cells, neighbours
from gridproof.puzzle.rules.lines import Nabner
from gridproof.puzzle.rules.pairs import Mark, Negative, NonConsecutive
from gridproof.puzzle.rules.regions import (
    AntiKing,
    AntiKnight,
    Diagonal,
    DisjointGroups,
    ExtraRegion,
)
from gridproof.puzzle.rules.sums import Sum

RISING, FALLING = Diagonal("rising"), Diagonal("falling")
FOG_WORDS = ("fow", "foglight")

# Rules that need no drawing: the words in which setters state them, and what may then hold them.
_UNDRAWN: dict[str, tuple[type[Rule], ...]] = {
    r"\b(anti-?)?knight": (AntiKnight,),
    r"\b(anti-?)?king(?=['’]?s?\b)": (AntiKing,),
    r"disjoint": (DisjointGroups,),
    r"non-?consecutive|not (be|contain|have) consecutive": (NonConsecutive, Negative, Nabner),
}


class Draft:
    def __init__(self, side: int) -> None:
        check_side(side)
        self.side = side
        self.board: Board = sudoku_board(side, None, None, False)  # with the usual boxes
        self.set_regions(self.board.regions)
        self.givens: dict[Cell, int] = {}
        self.candidates: dict[Cell, tuple[int, ...]] = {}
        self.cages: list[Cage] = []
        self.rules: list[Rule] = []
        self.meta: dict[str, Any] = {}
        self.warnings: list[str] = []
        self.drawings: Counter[str] = Counter()
        self._marks: list[Mark] = []
        self._negatives: dict[tuple[Mark, ...], Negative] = {}

    def set_regions(self, regions: Iterable[Cells]) -> None:
        self.regions: Regions = tuple(regions)
        self.region_of = {cell: n for n, region in enumerate(self.regions) for cell in region}

    def label_regions(self, labels: Sequence[Hashable | None]) -> None:
        """One label a cell, in reading order; None for a cell in no region."""
        self.set_regions(grouped(zip(self.board.cells, labels)))

    def add_lines(self, rule: Callable[[Cells], Rule], lines: Iterable[Cells]) -> None:
        """Editors keep a click that drew nothing as a line of one cell."""
        self.rules += [rule(line) for line in lines if len(line) > 1 or not self._inside(line)]

    def add_extremes(self, rule: Callable[[Cells], Rule], cells: Iterable[Cell]) -> None:
        marked = set(cells)
        touching = [(cell, other) for cell in marked for other in neighbours(cell)]
        patches = joined([*zip(marked), *(pair for pair in touching if pair[1] in marked)])
        self.rules += map(rule, patches)

    def add_marks(self, marks: Iterable[Mark]) -> None:
        self._marks += marks

    def forbid(
        self,
        exempt: Iterable[Mark],
        differences: Iterable[int] = (),
        ratios: Iterable[int] = (),
        totals: Iterable[int] = (),
    ) -> None:
        """Negative rules with the same exemptions become one clue."""
        marks = tuple(dict.fromkeys(exempt))
        known = self._negatives.get(marks, Negative())
        self._negatives[marks] = Negative(
            tuple(sorted({*known.differences, *differences})),
            tuple(sorted({*known.ratios, *ratios})),
            tuple(sorted({*known.totals, *totals})),
            marks,
        )

    def add_equal_sums(self, pieces: Sequence[Cells]) -> None:
        for first, second in pairwise(pieces):
            self.rules.append(Sum(first + second, 0, (1,) * len(first) + (-1,) * len(second)))

    def add_windoku(self) -> None:
        if self.side != 9:
            raise unsupported("Windoku on a grid that is not 9×9")
        self.rules += [
            ExtraRegion(tuple((top + r, left + c) for r in range(3) for c in range(3)))
            for top in (1, 5)
            for left in (1, 5)
        ]

    def describe(self, fields: Mapping[str, Any]) -> None:
        """Keep the title, the author, the rules text and the solution. Later calls win."""
        for key in "title", "author", "rules":
            text = fields.get(key)
            if isinstance(text, str | int) and text and str(text).strip():
                self.meta[key] = str(text).strip()
        solution = fields.get("solution")
        if isinstance(solution, str | int):
            text = str(solution).strip()
            solution = text.split(",") if "," in text else list(text)
        if isinstance(solution, list) and len(solution) == len(self.board.cells):
            digits = [whole_number(digit) or 0 for digit in solution]
            if set(digits) <= set(self.board.digits):
                self.meta["solution"] = self.board.grid(digits)

    def puzzle(self) -> Puzzle:
        negatives = [n for n in self._negatives.values() if n.differences or n.ratios or n.totals]
        owned = {mark for negative in negatives for mark in negative.marks}
        rules = dict.fromkeys(
            [
                *self.rules,
                *(mark for mark in self._marks if mark not in owned),
                *(NonConsecutive() if n == Negative(differences=(1,)) else n for n in negatives),
            ]
        )
        if diagonals := RISING in rules and FALLING in rules:
            del rules[RISING], rules[FALLING]
        box = self._box()
        return Puzzle(
            "killer" if self.cages else "sudoku",
            self.side,
            self.side,
            box=box,
            regions=None if box else self.regions,
            diagonals=diagonals,
            givens=self.givens,
            candidates=self.candidates,
            cages=tuple(self.cages),
            rules=tuple(rules),
            meta=self.meta or None,
            warnings=(
                *dict.fromkeys(self.warnings),
                *self._about_drawings(),
                *self._about_text(rules),
            ),
        )

    def _inside(self, cells: Cells) -> bool:
        return all(cell in self.board.index for cell in cells)

    def _box(self) -> tuple[int, int] | None:
        stated = sorted(tuple(sorted(region)) for region in self.regions)
        for height in self.board.digits:
            box = (height, self.side // height)
            if self.side % height == 0 and stated == list(
                sudoku_board(self.side, box, None, False).regions
            ):
                return box
        return None

    def _about_drawings(self) -> list[str]:
        if not (drawings := +self.drawings):
            return []
        listed = ", ".join(counted(n, noun) for noun, n in drawings.items())
        return [
            f"The puzzle has drawings that are tied to no rule ({listed}). If they stand for "
            "rules, the answer is for the puzzle without those rules, and several solutions may "
            "be no fault of it."
        ]

    def _about_text(self, rules: Iterable[Rule]) -> list[str]:
        text, held = self.meta.get("rules", ""), set(map(type, rules))
        return [
            f"The rules text says {found[0]!r}, but the puzzle's data holds no such rule, "
            "so the answer is for the puzzle without it."
            for words, holders in _UNDRAWN.items()
            if held.isdisjoint(holders) and (found := re.search(words, text, re.IGNORECASE))
        ]

    def warn_of_label(self, cells: Cells, label: object) -> None:
        self.warnings.append(
            f"The cage at {cell_name(min(cells))} shows {quoted(str(label))}, which is not a "
            "total: it was read as a cage without one."
        )


def unsupported(*names: str) -> InputError:
    listed = ", ".join(list(dict.fromkeys(names))[:8])
    return InputError(f"the puzzle has a rule that is not supported: {listed}")


def whole_number(value: object) -> int | None:
    text = str(value).strip() if isinstance(value, str | int) else ""
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else None


def labelled_note(text: object) -> dict[str, str]:
    """Both f-puzzles and SudokuPad keep facts such as `title: Daily` in the labels of cages."""
    match = re.match(r"(?s)([A-Za-z]\w+): ?(.*)", text) if isinstance(text, str) else None
    return {match[1].lower(): match[2]} if match else {}


def corner_block(top_left: Cell) -> Cells:
    r, c = top_left
    return (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)

"""A puzzle part-way through, and a deduction that takes it further."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from gridproof.core.cells import Cell
from gridproof.core.masks import digits_in, mask_of
from gridproof.core.stop import Stop
from gridproof.core.words import listed
from gridproof.hints import sums
from gridproof.hints.layout import Unit, layout_of
from gridproof.puzzle import Puzzle

T = TypeVar("T")
EVERY_DIGIT = -1


class Deduction(NamedTuple):
    """Either a digit to place or candidates to remove."""

    where: str
    reason: str  # never names a digit that is placed, so that a hint can stop here
    cells: Sequence[int]  # the pattern to look at
    removed: Mapping[int, int] = {}
    placed: tuple[int, int] | None = None
    conclusion: str = ""  # for the usual words, leave it out
    # The candidates whose absence it rests on: `digits` in the cells of `rests_on`, or of `cells`.
    rests_on: Sequence[int] = ()
    digits: int = EVERY_DIGIT


class Position:
    """The digits placed so far, which must fit some solution, and the other cells' candidates."""

    def __init__(self, puzzle: Puzzle, entered: Mapping[Cell, int], stop: Stop) -> None:
        self.puzzle, self.stop = puzzle, stop
        self.layout = layout = layout_of(puzzle)
        index = puzzle.board.index
        self.digits = [0] * len(index)
        self.masks = [layout.all_digits] * len(index)  # 0 for a filled cell
        self.cells_left = len(index)
        self.empty = {unit: list(unit.cells) for unit in layout.units}
        self.owed = {unit: unit.total for unit in layout.cages if unit.total is not None}
        self.changed: list[Unit] = []  # a unit is added whenever one of its cells changes
        self._kept: dict[Callable[[Position], Any], Any] = {}
        for cell, marks in puzzle.candidates.items():
            self.masks[index[cell]] = mask_of(marks)
        for cell, digit in {**puzzle.givens, **entered}.items():
            self.place(index[cell], digit)
        self.changed = layout.units[::-1]

    def apply(self, deduction: Deduction) -> None:
        for cell, mask in deduction.removed.items():
            self.masks[cell] &= ~mask
            self.changed += self.layout.units_of[cell]
        if deduction.placed:
            self.place(*deduction.placed)

    def place(self, cell: int, digit: int) -> None:
        masks, units_of, bit = self.masks, self.layout.units_of, 1 << digit
        self.digits[cell], masks[cell] = digit, 0
        self.cells_left -= 1
        self._kept.clear()
        for unit in units_of[cell]:
            self.empty[unit].remove(cell)
            if unit.total is not None:
                self.owed[unit] -= digit
            for other in self.empty[unit]:
                if masks[other] & bit:
                    masks[other] ^= bit
                    self.changed += units_of[other]
        self.changed += units_of[cell]

    def until_next_digit(self, work: Callable[["Position"], T]) -> T:
        """`work(self)`, remembered until a digit is placed."""
        if work not in self._kept:
            self._kept[work] = work(self)
        return cast(T, self._kept[work])

    def masks_of(self, unit: Unit) -> sums.Masks:
        return tuple(map(self.masks.__getitem__, self.empty[unit]))

    def unused(self, unit: Unit) -> int:
        return self.layout.all_digits & ~mask_of([self.digits[cell] for cell in unit.cells])

    def needed(self, unit: Unit) -> int:
        """The digits that the unit's empty cells must hold."""
        masks = self.masks_of(unit)
        if unit.total is not None:
            return sums.offered(masks, self.owed[unit]).needed
        digits = sums.union(masks)
        return digits if digits.bit_count() == len(masks) else 0

    def places(self, unit: Unit) -> dict[int, list[int]]:
        """For each digit that the unit needs, the cells that can take it."""
        masks, cells = self.masks, self.empty[unit]
        return {
            digit: [cell for cell in cells if masks[cell] >> digit & 1]
            for digit in digits_in(self.needed(unit))
        }

    def holding(self, digits: int, cells: Iterable[int]) -> dict[int, int]:
        """What would go if these cells lost these digits."""
        masks = self.masks
        return {cell: masks[cell] & digits for cell in cells if masks[cell] & digits}

    def beyond(self, cells: Iterable[int], kept: Iterable[int]) -> dict[int, int]:
        """What would go if each cell were cut down to its mask in `kept`."""
        masks = self.masks
        return {cell: lost for cell, keep in zip(cells, kept) if (lost := masks[cell] & ~keep)}

    def seeing(self, cells: Iterable[int]) -> frozenset[int]:
        """The cells that share a unit with each of these."""
        return frozenset.intersection(*map(self.layout.peers, cells))

    def names(self, cells: Iterable[int], last: str = "and") -> str:
        return listed(map(self.layout.name, sorted(cells)), last)

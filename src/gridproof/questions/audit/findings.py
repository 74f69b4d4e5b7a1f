"""What an audit finds. Each finding has a sentence, the cells that it is about, and its JSON."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gridproof.core.cells import Cell, Grid, cell_name
from gridproof.puzzle import Puzzle, Rule, Total
from gridproof.puzzle.cage import cage_name
from gridproof.questions.audit.words import capital, clue_names, counted, listed


@dataclass(frozen=True)
class Finding(ABC):
    puzzle: Puzzle = field(repr=False)
    # False if the time limit came first. What it says is then true, but may not be all.
    complete: bool = field(default=False, kw_only=True)

    @property
    @abstractmethod
    def text(self) -> str:
        """The finding in a setter's words."""

    @property
    @abstractmethod
    def cells(self) -> tuple[Cell, ...]:
        """The cells to mark."""

    @property
    def details(self) -> list[str]:
        """A sentence for each of its items, where `text` only introduces them."""
        return []

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Its keys in the audit's record."""


@dataclass(frozen=True)
class _OfClues(Finding):
    clues: tuple[Rule, ...]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return cells_of(self.puzzle, self.clues)


@dataclass(frozen=True)
class Broken(_OfClues):
    """The clues that the intended solution breaks, and its other faults."""

    solution: Grid
    faults: tuple[str, ...]  # against the layout, which no clue can mend

    @property
    def text(self) -> str:
        if not self.clues and not self.faults:
            return "The intended solution obeys every clue."
        what = [counted(len(self.clues), "clue")] * bool(self.clues)
        return f"The intended solution breaks {listed(what + ['the layout'] * bool(self.faults))}:"

    @property
    def details(self) -> list[str]:
        return [*map(self._breach, self.clues), *self.faults]

    def to_json(self) -> dict[str, Any]:
        return {"broken": _json(self.clues), "solution_faults": list(self.faults)}

    def _breach(self, clue: Rule) -> str:
        name, cells = capital(clue.describe()), clue.covers(self.puzzle.board)
        found = sum(self.solution[r][c] for r, c in cells)
        if isinstance(clue, Total):
            return f"{name}: the solution makes {found}."
        return f"{name}: the solution has {found}." if clue not in self.puzzle.rules else f"{name}."


@dataclass(frozen=True)
class Clash(_OfClues):
    """Clues that cannot all hold, or none for an impossible layout. If complete, fewer can."""

    @property
    def text(self) -> str:
        if not self.clues:
            return (
                "The layout itself is impossible: even with no clues, "
                "the grid cannot be filled without repeating a digit."
            )
        if len(self.clues) == 1:
            return f"{capital(self.clues[0].describe())} cannot hold, whatever the other clues are."
        rest = "any fewer of them can" if self.complete else "some of them may be blameless"
        return f"These {len(self.clues):,} clues cannot all hold, though {rest}:"

    @property
    def details(self) -> list[str]:
        return [f"{capital(clue.describe())}." for clue in self.clues if len(self.clues) > 1]

    def to_json(self) -> dict[str, Any]:
        return {"clash": _json(self.clues)}


class Change(NamedTuple):
    values: tuple[int, ...]  # a digit or total for each clue of the slip
    unique: bool


class Slip(NamedTuple):
    """A clue, or two crossing totals, without which the puzzle has a solution."""

    clues: tuple[Rule, ...]
    cells: tuple[Cell, ...]
    changes: tuple[Change, ...]  # all the values that give a solution; none for a rule or marks
    unique_without: bool

    @property
    def text(self) -> str:
        name = listed(clue.describe() for clue in self.clues)
        if not self.changes:
            outcome = "one solution" if self.unique_without else "several solutions"
            return f"Without {name}, there would be {outcome}."
        ways = [
            f"{listed(values, 'or')} ({outcome})"
            for unique, outcome in ((True, "unique"), (False, "several solutions"))
            if (values := [_spelt(c.values) for c in self.changes if c.unique == unique])
        ]
        return f"{capital(name)} could be {', or '.join(ways)}."

    def to_json(self) -> dict[str, Any]:
        return {
            "clues": _json(self.clues),
            "changes": [{"values": list(c.values), "unique": c.unique} for c in self.changes],
            "unique_without": self.unique_without,
        }


@dataclass(frozen=True)
class Slips(Finding):
    """Those that can make the puzzle unique come first."""

    slips: tuple[Slip, ...]

    @property
    def text(self) -> str:
        if self.slips:
            return f"{counted(len(self.slips), 'likely slip')}{_so_far(self)}:"
        if not self.complete:
            return "No likely slip has been found so far."
        pairs = ", nor any two crossing totals" if self.puzzle.kind == "kakuro" else ""
        return f"No one clue is to blame{pairs}: it will take more changes than that."

    @property
    def details(self) -> list[str]:
        return [slip.text for slip in self.slips]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return _union(slip.cells for slip in self.slips)

    def to_json(self) -> dict[str, Any]:
        return {"slips": [slip.to_json() for slip in self.slips]}


@dataclass(frozen=True)
class Candidates(Finding):
    """For every cell, the digits that it has in some solution."""

    digits: Mapping[Cell, tuple[int, ...]]

    @property
    def text(self) -> str:
        if not self.complete:
            return f"At least {counted(len(self.cells), 'cell')} can hold more than one digit."
        rest = "; the rest are the same in every solution" * (len(self.cells) < len(self.digits))
        return f"{counted(len(self.cells), 'cell')} can hold more than one digit{rest}."

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, digits in self.digits.items() if len(digits) > 1)

    def to_json(self) -> dict[str, Any]:
        return {"candidates": {cell_name(cell): list(ds) for cell, ds in self.digits.items()}}


@dataclass(frozen=True)
class Repair(Finding):
    """Givens that leave `solution` as the only one."""

    givens: Mapping[Cell, int]
    solution: Grid
    smallest: bool  # proven: for the intended solution if it is kept, and otherwise for any
    keeps_intended: bool

    @property
    def text(self) -> str:
        givens = listed(f"{digit} at {cell_name(cell)}" for cell, digit in self.givens.items())
        kept = " and keep the intended solution" if self.keeps_intended else ""
        text = f"To make it unique{kept}, add {counted(len(self.givens), 'given')}: {givens}."
        if len(self.givens) == 1:
            return text
        return f"{text} {'No fewer will do.' if self.smallest else 'Fewer might do.'}"

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(self.givens)

    def to_json(self) -> dict[str, Any]:
        givens = {cell_name(cell): digit for cell, digit in self.givens.items()}
        return {"repair": {"givens": givens, "smallest": self.smallest, "solution": self.solution}}


class Rework(NamedTuple):
    """A change of cages or totals that makes the puzzle unique: `puzzle` is the result."""

    text: str
    cells: tuple[Cell, ...]
    puzzle: Puzzle
    solution: Grid


@dataclass(frozen=True)
class Reworks(Finding):
    """A few repairs that add no given."""

    reworks: tuple[Rework, ...]

    @property
    def text(self) -> str:
        if self.reworks:
            return "To make it unique without a given:"
        kakuro = self.puzzle.kind == "kakuro"
        way = "change of two crossing totals" if kakuro else "split of one cage"
        return f"No {way} was found that makes it unique{_so_far(self)}."

    @property
    def details(self) -> list[str]:
        return [rework.text for rework in self.reworks]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return _union(rework.cells for rework in self.reworks)

    def to_json(self) -> dict[str, Any]:
        return {"reworks": [self._edit(rework) for rework in self.reworks]}

    def _edit(self, rework: Rework) -> dict[str, Any]:
        before, after = self.puzzle.cages, rework.puzzle.cages
        return {
            key: [
                {"cells": list(map(cell_name, cage.cells)), "total": cage.total}
                for cage in cages
                if cage not in others
            ]
            for key, cages, others in (("remove", before, set(after)), ("add", after, set(before)))
        } | {"solution": rework.solution}


@dataclass(frozen=True)
class Redundant(_OfClues):
    """The clues that can each go alone and leave the puzzle unique."""

    every_total_follows: bool

    @property
    def text(self) -> str:
        clues, lead, other = self.clues, "", ""
        if self.every_total_follows:
            clues = tuple(clue for clue in clues if not isinstance(clue, Total))
            lead, other = "Every total follows from the rest, so any one could go. ", "other "
        if clues:
            count = counted(len(clues), f"{other}clue")
            each = "could go" if len(clues) == 1 else "could each go alone"
            return f"{lead}{count} {each}{_so_far(self)}: {clue_names(clues)}."
        if lead:
            return lead.strip()
        return "Every clue is needed." if self.complete else "No spare clue has been found so far."

    def to_json(self) -> dict[str, Any]:
        return {"redundant": _json(self.clues)}


@dataclass(frozen=True)
class Removable(_OfClues):
    """Clues that can go together and leave it unique. If complete, no other can join them."""

    @property
    def minimized(self) -> Puzzle:
        return self.puzzle.without(self.clues)

    @property
    def text(self) -> str:
        if not self.clues:
            return "No clue can go." if self.complete else "No spare clue has been found so far."
        rest = "and then no other" if self.complete else "and perhaps more"
        if len(self.clues) == 1:
            return f"{capital(self.clues[0].describe())} can go, {rest}."
        return f"These {len(self.clues):,} clues can go together, {rest}:"

    @property
    def details(self) -> list[str]:
        return [f"{capital(clue.describe())}." for clue in self.clues if len(self.clues) > 1]

    def to_json(self) -> dict[str, Any]:
        return {"removable": _json(self.clues)}


class Merge(NamedTuple):
    first: Total
    second: Total

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(sorted(self.first.cells + self.second.cells))

    @property
    def total(self) -> int:
        return self.first.total + self.second.total

    @property
    def text(self) -> str:
        first, second = (f"{cage_name(cage.cells)} ({cage.total})" for cage in self)
        return f"{capital(first)} with {second}, making {self.total}."


@dataclass(frozen=True)
class Merges(Finding):
    """Pairs of neighbouring cages, any one of which could become a single cage."""

    merges: tuple[Merge, ...]

    @property
    def text(self) -> str:
        if not self.merges:
            return f"No two neighbouring cages could merge and leave it unique{_so_far(self)}."
        pairs = counted(len(self.merges), "pair")
        each = ", one pair at a time," if len(self.merges) > 1 else ""
        return (
            f"{pairs} of neighbouring cages could merge{each} and leave it unique{_so_far(self)}:"
        )

    @property
    def details(self) -> list[str]:
        return [merge.text for merge in self.merges]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return _union(merge.cells for merge in self.merges)

    def to_json(self) -> dict[str, Any]:
        return {"merges": [_json(merge) for merge in self.merges]}


def cells_of(puzzle: Puzzle, clues: Iterable[Rule]) -> tuple[Cell, ...]:
    return _union(clue.covers(puzzle.board) for clue in clues)


def _union(groups: Iterable[Iterable[Cell]]) -> tuple[Cell, ...]:
    return tuple(sorted({cell for cells in groups for cell in cells}))


def _json(clues: Iterable[Rule]) -> list[dict[str, Any]]:
    return [clue.to_json() for clue in clues]


def _spelt(values: tuple[int, ...]) -> str:
    return "/".join(map(str, values))


def _so_far(finding: Finding) -> str:
    return "" if finding.complete else ", of those tried so far"

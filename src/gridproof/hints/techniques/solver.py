"""Deductions from the SAT solver, in which every house, cage and variant rule is a switch.

All budgets are conflicts and the solver is this position's own, so the answers are repeatable.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice

from gridproof.backends import Options, Refuted, Search, open_search
from gridproof.core.masks import digits_in
from gridproof.core.primitives import Clause, Fact, Group, Values
from gridproof.core.stop import OutOfConflicts
from gridproof.hints.position import Deduction, Position
from gridproof.hints.words import listed
from gridproof.model import lower

_OPTIONS = Options(backend="sat", solver="minisat22")
_QUICK = 60  # conflicts
_TRIED = 48  # candidates a step
_SHRUNK = 3  # of those, and as many from earlier steps

Switches = list[int]


class Reasoner:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._rules = position.puzzle.rules
        self._units = position.layout.units
        self._told: list[int] = []  # each cell's candidates, as the solver knows them
        self._possible: set[Fact] = set()  # in some solution, so never to be removed
        self._shrunk: dict[Fact, Switches] = {}  # reasons hold on as candidates go
        self._last_tried: dict[Fact, int] = {}
        self._steps = 0
        self._rule_seen: dict[int, list[int]] = {}

    def one_rule(self, position: Position) -> Deduction | None:
        """What a variant rule removes, helped only by the units that hold all of its cells."""
        for switch, rule in enumerate(self._rules):
            cells = self._cells_of(switch)
            masks = [position.masks[cell] for cell in cells]
            if self._rule_seen.get(switch) == masks:
                continue
            self._rule_seen[switch] = masks
            self._catch_up()
            around = [u for u in position.layout.units_of[cells[0]] if set(cells) <= set(u.cells)]
            on = [switch, *(len(self._rules) + self._units.index(unit) for unit in around)]
            if doomed := self._refuted(on, self._candidates(cells), conflicts=10 * _QUICK):
                where = rule.describe()
                removed = _by_cell(doomed)
                lit = cells if rule.covers(position.layout.board) else list(removed)
                reason = f"Some candidates cannot satisfy {where}."
                return Deduction(where, reason, lit, removed, rests_on=self._everywhere)
        return None

    def fewest_reasons(self, position: Position) -> Deduction | None:
        """Candidates that fail for as few reasons as we can find; None if none fails at all."""
        self._catch_up()
        self._steps += 1
        alive = [f for f in self._shrunk if position.masks[f.variable] >> f.value & 1]
        self._shrunk = {fact: self._shrunk[fact] for fact in alive}
        for cores in (self._shrunk, self._cores()):
            for fact in sorted(cores, key=lambda fact: len(cores[fact]))[:_SHRUNK]:
                self._shrunk[fact] = self._shrink(fact, cores[fact])
        if not self._shrunk:
            return None
        fact, on = min(self._shrunk.items(), key=lambda item: len(item[1]))
        cells = sorted({cell for switch in on for cell in self._cells_of(switch)})
        others = [other for other in self._candidates(cells) if other != fact]
        removed = _by_cell([fact, *self._refuted(on, others, _QUICK)])
        names = listed(map(self._name_of, sorted(on)))
        reason = f"Some candidates leave no way to complete {names}{' together' * (len(on) > 1)}."
        rests_on = self._everywhere if min(on) < len(self._rules) else cells
        return Deduction(position.names(removed), reason, cells, removed, rests_on=rests_on)

    def conflicts_to_finish(self, most: int) -> int:
        """How many conflicts it takes to find a solution and to rule out another, up to `most`."""
        self._catch_up()
        before = self._search.effort().conflicts
        with suppress(OutOfConflicts):
            values = self._solve(self._live(), most)
            if not isinstance(values, Refuted):
                other = [Fact(cell, digit, holds=False) for cell, digit in enumerate(values)]
                self._solve(self._live(), most, any_of=other)
        return min(most, self._search.effort().conflicts - before)

    def close(self) -> None:
        if self._told:
            self._search.close()

    def _cores(self) -> dict[Fact, Switches]:
        """Reasons against some candidates: those tried least lately, in the fullest cells."""
        masks, on = self._position.masks, self._live()
        waiting = sorted(
            self._candidates(self._everywhere),
            key=lambda fact: (self._last_tried.get(fact, 0), masks[fact.variable].bit_count()),
        )
        cores: dict[Fact, Switches] = {}
        conflicts = _QUICK
        while waiting := [fact for fact in waiting if fact not in self._possible]:
            # The dearer each try, the fewer.
            tries = max(2, _TRIED * 4 * _QUICK // max(conflicts, 4 * _QUICK))
            hard = []
            for fact in islice(waiting, tries):
                self._last_tried[fact] = self._steps
                try:
                    answer = self._solve(on, conflicts, assume=[fact])
                except OutOfConflicts:
                    hard.append(fact)
                    continue
                if isinstance(answer, Refuted):
                    cores[fact] = answer.switches
                else:
                    self._possible.update(map(Fact, self._everywhere, answer))
            if cores or self._shrunk:
                break
            waiting = waiting[tries:] + hard
            conflicts *= 2 if hard else 1
        return cores

    def _shrink(self, fact: Fact, on: Switches) -> Switches:
        """Drop each reason in turn, unless the candidate then survives a quick search."""
        for switch in on[::-1]:
            if switch in on:
                with suppress(OutOfConflicts):
                    answer = self._solve([s for s in on if s != switch], _QUICK, assume=[fact])
                    if isinstance(answer, Refuted):
                        on = answer.switches
        return on

    def _refuted(self, on: Switches, facts: list[Fact], conflicts: int) -> list[Fact]:
        doomed, fitting = [], set[Fact]()
        for fact in facts:
            if fact not in fitting:
                with suppress(OutOfConflicts):
                    answer = self._solve(on, conflicts, assume=[fact])
                    if isinstance(answer, Refuted):
                        doomed.append(fact)
                    else:
                        fitting.update(f for f in facts if answer[f.variable] == f.value)
        return doomed

    def _solve(
        self,
        on: Switches,
        conflicts: int,
        assume: Sequence[Fact] = (),
        any_of: Sequence[Fact] | None = None,
    ) -> Values | Refuted:
        stop = self._position.stop
        return self._search.solve(stop, on=on, assume=assume, any_of=any_of, conflicts=conflicts)

    @cached_property
    def _search(self) -> Search:
        position, first = self._position, len(self._rules)
        model = lower(position.puzzle, switched=self._rules)
        domains = self._domains()
        groups = [Group(u.cells, u.total, switch) for switch, u in enumerate(self._units, first)]
        model = replace(
            model,
            domains=domains + model.domains[len(domains) :],
            groups=groups + [group for group in model.groups if group.guard is not None],
            switches=first + len(groups),
        )
        search = open_search(model, _OPTIONS, position.stop)
        self._told = domains
        return search

    def _catch_up(self) -> None:
        search, domains = self._search, self._domains()
        for cell, (told, now) in enumerate(zip(self._told, domains)):
            for digit in digits_in(told & ~now):
                search.add(Clause((Fact(cell, digit, holds=False),)))
        self._told = domains

    def _domains(self) -> list[int]:
        return [m or 1 << digit for m, digit in zip(self._position.masks, self._position.digits)]

    def _live(self) -> Switches:
        first, empty = len(self._rules), self._position.empty
        return [*range(first), *(n for n, unit in enumerate(self._units, first) if empty[unit])]

    def _candidates(self, cells: Iterable[int]) -> list[Fact]:
        masks = self._position.masks
        facts = (Fact(cell, digit) for cell in cells for digit in digits_in(masks[cell]))
        return [fact for fact in facts if fact not in self._possible]

    @property
    def _everywhere(self) -> range:
        return range(len(self._position.masks))

    def _cells_of(self, switch: int) -> Sequence[int]:
        if switch >= len(self._rules):
            return self._units[switch - len(self._rules)].cells
        board = self._position.layout.board
        return [board.index[cell] for cell in self._rules[switch].covers(board)] or self._everywhere

    def _name_of(self, switch: int) -> str:
        if switch >= len(self._rules):
            return self._units[switch - len(self._rules)].name
        return self._rules[switch].describe()


def _by_cell(facts: Iterable[Fact]) -> dict[int, int]:
    removed: dict[int, int] = {}
    for cell, digit, _ in facts:
        removed[cell] = removed.get(cell, 0) | 1 << digit
    return removed

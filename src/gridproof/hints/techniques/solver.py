"""Deductions from the SAT solver, in which every house, cage and variant rule is a switch.

All budgets are conflicts and the solver is this position's own, so the answers are repeatable.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from gridproof.backends import Options, Refuted, Search, open_search
from gridproof.core.masks import digits_in
from gridproof.core.primitives import Clause, Fact, Group, Linear, Table, Values
from gridproof.core.stop import OutOfConflicts
from gridproof.hints.position import Deduction, Position
from gridproof.hints.standing import solution_if_any
from gridproof.hints.words import listed
from gridproof.model import Model, lower

_OPTIONS = Options(backend="sat", solver="minisat22")
_QUICK, _SLOW = 60, 960  # conflicts for one candidate
_CALL = 10  # A call takes about as long as this many conflicts.
_WORK = 12_000  # conflicts a step, for finding reasons; and as many again for shrinking them
_MOST_REASONS = 30  # Past this, a step removes little and the list tells a player nothing.

Switches = list[int]


class Reasoner:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._rules = position.puzzle.rules
        self._units = position.layout.units
        self._told: list[int] = []  # each cell's candidates, as the solver knows them
        self._possible: set[Fact] = set()  # in some solution, so never to be removed
        self._reasons: dict[Fact, Switches] = {}  # against a candidate; they hold as others go
        self._last_tried: dict[Fact, int] = {}
        self._steps = self._calls = 0
        self._seen: dict[tuple[int, ...], list[int]] = {}  # candidates, when last tried

    def one_rule(self, position: Position) -> Deduction | None:
        """What a variant rule removes, helped only by the units that hold all of its cells."""
        for switch in range(len(self._rules)):
            cells = set(self._cells_of(switch))
            around = [n for n in self._units_meeting(switch) if cells.issubset(self._cells_of(n))]
            if found := self._if_changed([switch], around):
                return found
        return None

    def rule_and_unit(self, position: Position) -> Deduction | None:
        """What a variant rule removes together with one house or cage."""
        for switch in range(len(self._rules)):
            for unit in self._units_meeting(switch):
                if found := self._if_changed([switch, unit], []):
                    return found
        return None

    def fewest_reasons(self, position: Position) -> Deduction | None:
        """Candidates that fail for as few reasons as we can find; None if none fails at all."""
        self._catch_up()
        self._steps += 1
        masks = position.masks
        self._reasons = {
            f: on for f, on in self._reasons.items() if masks[f.variable] >> f.value & 1
        }
        self._find_reasons()
        if not self._reasons:
            return self._by_every_clue(position)
        fact, on = self._smallest()
        if len(on) > _MOST_REASONS:
            return self._by_every_clue(position)
        others = [other for other in self._candidates(self._cells_in(on)) if other != fact]
        return self._deduction(on, [fact, *self._refuted(on, others, _QUICK)])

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

    def _if_changed(self, named: Switches, unnamed: Switches) -> Deduction | None:
        cells = self._cells_in(named)
        masks = [self._position.masks[cell] for cell in cells]
        if self._seen.get(tuple(named)) == masks:
            return None
        self._seen[tuple(named)] = masks
        self._catch_up()
        doomed = self._refuted(named + unnamed, self._candidates(cells), _SLOW)
        return self._deduction(named, doomed) if doomed else None

    def _deduction(self, on: Switches, doomed: list[Fact]) -> Deduction:
        position, removed = self._position, _by_cell(doomed)
        names = listed(map(self._name_of, sorted(on)))
        reason = f"Some candidates leave no way to satisfy {names}{' together' * (len(on) > 1)}."
        cells = self._cells_in(on)
        # A rule about the whole grid would light every cell.
        local = [s for s in on if len(self._cells_of(s)) < len(position.masks)]
        where = names if len(on) <= 2 else position.names(removed)
        return Deduction(where, reason, [*self._cells_in(local), *removed], removed, rests_on=cells)

    def _find_reasons(self) -> None:
        """Try the candidates, first those tried least lately, until the step's work is done."""
        masks, on = self._position.masks, self._live()
        waiting = deque(
            (fact, _QUICK)
            for fact in sorted(
                self._candidates(self._everywhere),
                key=lambda fact: (self._last_tried.get(fact, 0), masks[fact.variable].bit_count()),
            )
        )
        enough, conflicts = self._work() + _WORK, _QUICK
        while waiting:
            if self._work() > enough:
                if self._reasons or conflicts >= _SLOW:
                    return
                enough, conflicts = self._work() + _WORK, 4 * conflicts
            fact, tried_for = waiting.popleft()
            if fact in self._possible:
                continue
            self._last_tried[fact] = self._steps
            try:
                answer = self._solve(on, max(conflicts, tried_for), assume=[fact])
            except OutOfConflicts:
                waiting.append((fact, 2 * tried_for))
                continue
            if isinstance(answer, Refuted):
                self._reasons[fact] = min(self._reasons.get(fact, on), answer.switches, key=len)
            else:
                self._possible.update(map(Fact, self._everywhere, answer))

    def _by_every_clue(self, position: Position) -> Deduction | None:
        """Switches rule out implied sums, which the hardest Killers need. So do without them."""
        board, masks = position.layout.board, position.masks
        marks = {spot: digits_in(mask) for spot, mask in zip(board.cells, self._domains())}
        for cell in sorted(self._everywhere, key=lambda cell: masks[cell].bit_count()):
            doomed = []
            for fact in self._candidates([cell]):
                trial = marks | {board.cells[cell]: (fact.value,)}
                if grid := solution_if_any(
                    replace(position.puzzle, candidates=trial), position.stop
                ):
                    self._possible.update(Fact(n, grid[r][c]) for (r, c), n in board.index.items())
                else:
                    doomed.append(fact)
            if doomed:
                name = position.layout.name(cell)
                reason = f"No short argument was found, so {name} was tried against all the clues."
                return Deduction(name, reason, [cell], _by_cell(doomed), rests_on=self._everywhere)
        return None

    def _smallest(self) -> tuple[Fact, Switches]:
        reasons, enough = self._reasons, self._work() + _WORK
        promising = sorted(reasons, key=lambda fact: len(reasons[fact]))
        best = promising[0]
        for fact in promising:
            reasons[fact] = self._shrink(fact, reasons[fact], len(reasons[best]))
            best = min(best, fact, key=lambda fact: len(reasons[fact]))
            if self._work() > enough:
                break
        return best, reasons[best]

    def _shrink(self, fact: Fact, on: Switches, to_beat: int) -> Switches:
        """Drop each reason in turn, unless the candidate then survives a quick search."""
        kept = 0
        for switch in sorted(on, key=lambda switch: fact.variable in self._cells_of(switch)):
            if kept == to_beat:
                break
            if switch in on:
                kept += 1
                with suppress(OutOfConflicts):
                    answer = self._solve([s for s in on if s != switch], _QUICK, assume=[fact])
                    if isinstance(answer, Refuted):
                        on, kept = answer.switches, kept - 1
        return on

    def _work(self) -> int:
        return self._search.effort().conflicts + _CALL * self._calls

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
        self._calls += 1
        return self._search.solve(stop, on=on, assume=assume, any_of=any_of, conflicts=conflicts)

    @cached_property
    def _model(self) -> Model:
        return lower(self._position.puzzle, switched=self._rules)

    @cached_property
    def _rule_cells(self) -> list[list[int]]:
        """What each rule constrains, which may be more than the cells that it is drawn on."""
        model = self._model
        plain: list[Group | Linear | Table] = [*model.groups, *model.linears, *model.tables]
        used = [(constraint.guard, constraint.variables) for constraint in plain]
        used += [(c.guard, tuple(fact.variable for fact in c.facts)) for c in model.clauses]
        found: list[set[int]] = [set() for _ in self._rules]
        for guard, variables in used:
            if guard is not None:
                found[guard].update(variables)
        return [sorted(variables.intersection(model.cells)) for variables in found]

    @cached_property
    def _search(self) -> Search:
        position, first = self._position, len(self._rules)
        model, domains = self._model, self._domains()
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
        return self._rule_cells[switch]

    def _cells_in(self, on: Switches) -> list[int]:
        return sorted({cell for switch in on for cell in self._cells_of(switch)})

    def _units_meeting(self, switch: int) -> Switches:
        cells = set(self._cells_of(switch))
        units = enumerate(self._units, len(self._rules))
        return [number for number, unit in units if not cells.isdisjoint(unit.cells)]

    def _name_of(self, switch: int) -> str:
        if switch >= len(self._rules):
            return self._units[switch - len(self._rules)].name
        return self._rules[switch].describe()


def _by_cell(facts: Iterable[Fact]) -> dict[int, int]:
    removed: dict[int, int] = {}
    for cell, digit, _ in facts:
        removed[cell] = removed.get(cell, 0) | 1 << digit
    return removed

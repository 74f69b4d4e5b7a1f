"""The techniques in order of difficulty, and the score of each in each kind of puzzle."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gridproof.core.limits import LARGEST_SUDOKU
from gridproof.hints.position import Deduction
from gridproof.hints.techniques import cages, patterns, singles
from gridproof.hints.techniques.chains import chain
from gridproof.hints.techniques.innies import MOST_CELLS, rule_of_45
from gridproof.hints.techniques.regions import across_minus_down
from gridproof.hints.techniques.solver import Reasoner
from gridproof.hints.techniques.variants import RuleReader
from gridproof.hints.techniques.wings import wing
from gridproof.puzzle import Puzzle

BOXES = frozenset({"box", "region"})
LINES = frozenset({"row", "column", "diagonal"})
CAGES = frozenset({"cage", "run"})
HOUSES = BOXES | LINES
UNITS = HOUSES | CAGES
GRID = frozenset[str]()


class Technique(NamedTuple):
    score: float
    name: str
    scope: frozenset[str]  # the kinds of unit that `find` is given, one at a time
    find: Callable[..., Deduction | None]


SOLVER_SCORE = 8.0
SOLVER = "solver"

_SHARED = [
    Technique(3.0, "naked pair", UNITS, partial(patterns.naked_subset, size=2)),
    Technique(3.4, "hidden pair", UNITS, partial(patterns.hidden_subset, size=2)),
    Technique(3.6, "naked triple", UNITS, partial(patterns.naked_subset, size=3)),
    Technique(3.8, "hidden triple", UNITS, partial(patterns.hidden_subset, size=3)),
    Technique(4.3, "X-chain", GRID, partial(chain, longest=2, one_digit=True)),
    Technique(4.4, "XY-wing", GRID, partial(wing, pivot_size=2)),
    Technique(4.5, "XYZ-wing", GRID, partial(wing, pivot_size=3)),
    Technique(5.0, "naked quad", UNITS, partial(patterns.naked_subset, size=4)),
    Technique(5.2, "hidden quad", UNITS, partial(patterns.hidden_subset, size=4)),
    Technique(5.6, "short chain", GRID, partial(chain, longest=3)),
    Technique(7.2, "chain", GRID, partial(chain, longest=6)),
]
_SUDOKU = [
    Technique(1.2, "hidden single", BOXES, singles.hidden_single),
    Technique(1.5, "hidden single", LINES, singles.hidden_single),
    Technique(2.0, "naked single", HOUSES, singles.naked_single),
    Technique(2.6, "locked candidates", BOXES, patterns.locked_candidates),
    Technique(2.8, "locked candidates", LINES, patterns.locked_candidates),
    Technique(4.0, "X-wing", GRID, partial(patterns.fish, size=2)),
    Technique(4.2, "swordfish", GRID, partial(patterns.fish, size=3)),
    Technique(5.4, "jellyfish", GRID, partial(patterns.fish, size=4)),
]
_KILLER = [
    Technique(1.0, "last cell", CAGES, cages.last_cell),
    Technique(2.1, "cage combinations", CAGES, cages.combinations),
    Technique(2.2, "sum pair", CAGES, partial(cages.arrangements, most=2)),
    Technique(2.3, "rule of 45", GRID, partial(rule_of_45, most=1)),
    Technique(2.35, "cage combinations", CAGES, cages.combinations_left),
    Technique(2.4, "required digit", CAGES, singles.hidden_single),
    Technique(3.2, "cage arrangements", CAGES, partial(cages.arrangements, most=3)),
    Technique(4.05, "required digit", CAGES, patterns.locked_candidates),
    Technique(4.1, "rule of 45", GRID, partial(rule_of_45, most=2)),
    Technique(4.15, "claimed digit", HOUSES, cages.claimed_digit),
    Technique(4.25, "cage arrangements", CAGES, partial(cages.arrangements, most=LARGEST_SUDOKU)),
    Technique(4.35, "blocked combination", GRID, cages.blocked_set),
    Technique(4.6, "rule of 45", GRID, partial(rule_of_45, most=3)),
    Technique(6.0, "rule of 45", GRID, partial(rule_of_45, most=MOST_CELLS)),
]
_KAKURO = [
    Technique(1.0, "last cell", CAGES, cages.last_cell),
    Technique(1.2, "crossing", CAGES, cages.crossing),
    Technique(1.5, "naked single", CAGES, singles.naked_single),
    Technique(1.7, "run combinations", CAGES, cages.combinations),
    Technique(2.5, "sum pair", CAGES, partial(cages.arrangements, most=2)),
    Technique(2.7, "required digit", CAGES, singles.hidden_single),
    Technique(2.9, "run combinations", CAGES, cages.combinations_left),
    Technique(3.2, "run arrangements", CAGES, partial(cages.arrangements, most=3)),
    Technique(4.0, "run arrangements", CAGES, partial(cages.arrangements, most=LARGEST_SUDOKU)),
    Technique(4.2, "across minus down", GRID, partial(across_minus_down, most=1)),
    Technique(4.8, "across minus down", GRID, partial(across_minus_down, most=2)),
]


def ladder_for(puzzle: Puzzle, reasoner: Reasoner) -> list[Technique]:
    own = _KAKURO if puzzle.kind == "kakuro" else _SUDOKU + (_KILLER if puzzle.cages else [])
    ladder = [*own, *_SHARED, Technique(SOLVER_SCORE, SOLVER, GRID, reasoner.fewest_reasons)]
    if puzzle.rules:
        ladder += _for_variants(reasoner)
    return sorted(ladder, key=lambda technique: technique.score)


def _for_variants(reasoner: Reasoner) -> list[Technique]:
    reader = RuleReader(reasoner.switches)
    return [
        Technique(2.45, "variant rule", GRID, reader.one_rule),
        Technique(3.1, "variant rule", GRID, partial(reader.one_rule, sight=True)),
        Technique(3.9, "variant rule", GRID, reader.rule_and_unit),
        Technique(5.8, "variant rule", GRID, partial(reader.rule_and_unit, sight=True)),
        Technique(7.4, "short argument", GRID, partial(reasoner.few_reasons, most=5)),
    ]

"""Hill climbing: change a draft until it is unique, and then until it is hard enough."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from gridproof.core.stop import Stop
from gridproof.generator.draft import Draft, Move
from gridproof.generator.gauges import Candidates, Gauge, doubt, open_cells
from gridproof.generator.solving import rival_digits
from gridproof.hints.rating import GRADES, Grade, rate_unique

_SOLVER_PATIENCE = 40
_IDLE_PER_SETBACK = 20


@dataclass(frozen=True)
class Climber:
    move: Move
    gauge: Callable[[Grade, Draft], Candidates]  # never gets further than the grade's techniques
    patience: int  # the moves without progress after which a climb ends
    rng: Random
    stop: Stop

    def solvable(self, draft: Draft, grade: Grade) -> tuple[Draft, bool]:
        """Change the draft where the grade's techniques get stuck, and say if they now finish."""
        return self._descend(draft, lambda d: self.gauge(grade, d), self.patience)

    def unique(self, draft: Draft) -> tuple[Draft, bool]:
        """Change the draft where other solutions differ, and say if none is left."""
        return self._descend(
            draft, lambda d: rival_digits(d.puzzle, d.digits, self.stop), _SOLVER_PATIENCE
        )

    def hardened(self, draft: Draft, grade: Grade) -> Draft | None:
        """From a unique draft, keep the changes that leave the grade below more in doubt."""
        rating = rate_unique(draft.puzzle, self.stop, grade)
        if rating is None:
            return None
        below = GRADES[GRADES.index(grade) - 1]
        reached, best, idle = rating.grade, doubt(self.gauge(below, draft)), 0
        while reached != grade:
            self.stop.check()
            if (idle := idle + 1) > self.patience:
                return None
            trial = self.move(draft, self.rng.randrange(len(draft.digits)), self.rng)
            if trial is None:
                continue
            left = doubt(self.gauge(below, trial))
            if left < best or (left and not self._is_unique(trial, grade)):
                continue
            if left > best or (left and not best):
                rating = rate_unique(trial.puzzle, self.stop, grade)
                if rating is None:
                    continue
                reached, best, idle = rating.grade, left, 0
            draft = trial
        return draft

    def _is_unique(self, draft: Draft, grade: Grade) -> bool:
        if grade == "medium":
            return not doubt(self.gauge(grade, draft))
        return not doubt(rival_digits(draft.puzzle, draft.digits, self.stop, most=1))

    def _descend(self, draft: Draft, gauge: Gauge, patience: int) -> tuple[Draft, bool]:
        left, idle = gauge(draft), 0
        record = now = doubt(left)
        while now and idle < patience:
            self.stop.check()
            idle += 1
            trial = self.move(draft, self.rng.choice(open_cells(left)), self.rng)
            if trial is None:
                continue
            after = gauge(trial)
            # A step back now and then gets out of a corner that no one change mends.
            if doubt(after) <= max(now, record + idle // _IDLE_PER_SETBACK):
                draft, left, now = trial, after, doubt(after)
                if now < record:
                    record, idle = now, 0
        return draft, not now

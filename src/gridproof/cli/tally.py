"""What a run has found so far, in constant space."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from gridproof.cli.status import PRECEDENCE, Status
from gridproof.cli.turn import title_of

_SLOWEST_LISTED = 3
_BAD_LISTED = 10


class Tally:
    def __init__(self) -> None:
        self.total = 0
        self.verdicts: Counter[str] = Counter()
        self._bad_statuses: set[int] = set()
        self._bad_count = 0
        self._bad: list[str] = []
        self._slowest = [(0.0, "")] * _SLOWEST_LISTED  # a heap

    def add(self, note: Sequence[Any]) -> None:
        status, verdict, seconds, name, place = note
        self.total += 1
        self.verdicts[verdict] += 1
        if seconds > self._slowest[0][0]:
            heapq.heapreplace(self._slowest, (seconds, title_of(name)))
        if status:
            self._bad_statuses.add(status)
            self._bad_count += 1
            if self._bad_count <= _BAD_LISTED:
                where = f" ({place})" if place and place != name else ""
                self._bad.append(f"{verdict}: {title_of(name)}{where}")

    @property
    def status(self) -> Status:
        return next((status for status in PRECEDENCE if status in self._bad_statuses), Status.DONE)

    def summary(self, seconds: float, resumed: int) -> Iterator[str]:
        counts = ", ".join(f"{count:,} {word}" for word, count in self.verdicts.most_common())
        earlier = f" ({resumed:,} from before)" if resumed else ""
        yield f"{self.total:,} puzzles{earlier} in {duration(seconds)}: {counts}."
        slowest = [
            f"{name} ({duration(took)})"
            for took, name in sorted(self._slowest, reverse=True)
            if took
        ]
        if slowest:
            yield f"Slowest: {', '.join(slowest)}."
        yield from (f"  {entry}" for entry in self._bad)
        if self._bad_count > _BAD_LISTED:
            yield f"  and {self._bad_count - _BAD_LISTED:,} more, which --only picks out."


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"
    if seconds < 60:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"

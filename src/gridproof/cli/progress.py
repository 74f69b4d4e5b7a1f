"""A line on standard error that shows long work going on."""

import sys
import threading
import time
from collections.abc import Callable

from gridproof.cli.screen import Look
from gridproof.cli.tally import Tally, duration

_QUIET_SECONDS = 0.7


class ProgressLine:
    """Drawn only on a terminal, and only once the work has proved long. For one thread."""

    def __init__(self, tally: Tally, count: Callable[[], int | None]) -> None:
        self._tally, self._count = tally, count
        self._look = Look.of(sys.stderr)
        self._started, self._resumed = time.monotonic(), tally.total
        self._total: int | None = None
        self._counter: threading.Thread | None = None
        self._drawn = 0
        self.detail = ""  # how far the puzzle in hand has got

    def draw(self) -> None:
        elapsed = time.monotonic() - self._started
        if self._look.width is None or elapsed < _QUIET_SECONDS:
            return
        if self._counter is None:  # Counting reads the input again, which must hold nothing up.
            self._counter = threading.Thread(target=self._find_total, daemon=True)
            self._counter.start()
        line = progress_text(self._tally.total, self._resumed, self._total, elapsed)
        line += f", {self.detail}" if self.detail else ""
        self._overwrite(line[: self._look.width - 1])

    def clear(self) -> None:
        if self._drawn:
            self._overwrite("")

    def _overwrite(self, line: str) -> None:
        sys.stderr.write(f"\r{line.ljust(self._drawn)}\r")
        sys.stderr.flush()
        self._drawn = len(line)

    def _find_total(self) -> None:
        self._total = self._count()


def progress_text(done: int, resumed: int, total: int | None, elapsed: float) -> str:
    if done == resumed:
        return f"Working, {duration(elapsed)} so far"
    rate = (done - resumed) / elapsed
    speed = f"{rate:,.0f} a second" if rate >= 10 else f"{duration(1 / rate)} each"
    if total is None or total < done:
        return f"{done:,} done, {speed}, {duration(elapsed)} so far"
    bar = ("━" * (20 * done // total)).ljust(20, "·")
    return f"{bar} {done:,} of {total:,}, {speed}, {duration(max(1, (total - done) / rate))} left"

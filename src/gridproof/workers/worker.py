"""A worker, as its parent sees it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO, Any, Concatenate, NamedTuple, Self, cast

from gridproof.core.errors import SolverError
from gridproof.workers.wire import next_pickle, pack

Send = Callable[[Any], None]

# A fresh interpreter: forking is unsafe beside threads, and multiprocessing's spawn would run the
# caller's script again and leave a resource tracker behind.
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from gridproof.workers.child import serve; serve(int(sys.argv[1]))"
)
_news = threading.Condition()


class WorkerDied(SolverError):
    """The process crashed or was killed before it had answered."""


class Message(NamedTuple):
    value: Any
    last: bool  # The call returned this value, and the worker is free for another.


class Worker:
    """A process that runs one call at a time, ignores Ctrl-C and never outlives its parent."""

    def __init__(self) -> None:
        their_end, self._lifeline = os.pipe()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, str(their_end), *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=[their_end] if sys.platform == "linux" else [],
                process_group=0,  # Out of the reach of the terminal's Ctrl-C, even while starting.
            )
        except BaseException:
            os.close(self._lifeline)
            raise
        finally:
            os.close(their_end)
        self._calls = cast(IO[bytes], self._process.stdin)
        self._replies: deque[bytes] = deque()
        self._gone = False
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return not self._gone

    def call(self, function: Callable[Concatenate[Send, ...], object], *arguments: object) -> None:
        """Start `function(send, *arguments)` there. All of it must be picklable."""
        data = pack((function, arguments))
        with suppress(OSError, ValueError):  # It has died, and `receive` will say so.
            self._calls.write(data)
            self._calls.flush()

    def receive(self, timeout: float | None = None) -> Message:
        """What the call sent or returned next.

        Raises what the call raised, `WorkerDied`, or `TimeoutError` after `timeout` seconds.
        """
        if not wait([self], timeout):
            raise TimeoutError
        if not self._replies:
            raise WorkerDied(f"the worker {_fate(self._process.returncode)}")
        kind, value = pickle.loads(self._replies.popleft())
        if kind == "raised":
            raise value
        return Message(value, kind == "returned")

    def kill(self) -> None:
        """End it now, and wait until it is gone. Doing so twice does no harm."""
        self._process.kill()
        self._listener.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as pipe:
            while (reply := next_pickle(pipe)) is not None:
                with _news:
                    self._replies.append(reply)
                    _news.notify_all()
        self._process.wait()
        os.close(self._lifeline)
        with suppress(OSError):
            self._calls.close()
        with _news:
            self._gone = True
            _news.notify_all()


def wait(workers: Iterable[Worker], timeout: float | None = None) -> list[Worker]:
    """Those whose `receive` would not block, as soon as there is one; none after `timeout`."""
    watched = list(workers)
    if timeout is not None:
        timeout = min(timeout, threading.TIMEOUT_MAX)  # A `Stop` may have for ever left.
    with _news:
        return _news.wait_for(lambda: [w for w in watched if w._replies or w._gone], timeout)


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _fate(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"

"""What runs inside a worker."""

import gc
import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import IO

from gridproof.core.errors import GridproofError, SolverError
from gridproof.workers.wire import next_pickle, pack


def serve(lifeline: int) -> None:
    gc.set_threshold(20_000)  # Solving makes many objects and few cycles.
    _ignore_ctrl_c()
    _die_with_parent(lifeline)
    # Whatever a solver prints must not land among the replies, nor may it read our calls.
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    one_at_a_time = threading.Lock()

    def reply(kind: str, value: object) -> None:
        data = pack((kind, value))
        with one_at_a_time:
            try:
                replies.write(data)
                replies.flush()
            except OSError:
                os._exit(0)

    while True:
        try:
            function, arguments = pickle.loads(calls.get())
            reply("returned", function(lambda value: reply("sent", value), *arguments))
        except Exception as error:
            reply("raised", _portable(error))


def _listen(pipe: IO[bytes], calls: SimpleQueue[bytes]) -> None:
    while (call := next_pickle(pipe)) is not None:
        calls.put(call)
    os._exit(0)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # PySAT installs a handler of its own while it solves.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _die_with_parent(lifeline: int) -> None:
    """Have the kernel end us when the parent's end of the pipe closes.

    `_listen` needs the GIL for that, which a solver may never give up. PR_SET_PDEATHSIG would
    fire when the thread that started us ends, which in a server is far too soon.
    """
    if sys.platform == "linux":
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _portable(error: Exception) -> Exception:
    """The error as the parent can raise it, with the traceback of one that nobody expected."""
    import traceback

    if not isinstance(error, GridproofError):
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return SolverError(f"a worker failed with {error!r}")
    return error

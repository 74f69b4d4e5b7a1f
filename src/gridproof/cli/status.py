"""Exit statuses."""

import os
from enum import IntEnum
from typing import NoReturn


class Status(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    STOPPED = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141  # What a shell reports for any program that `| head` cuts short.


# With many puzzles, the first of these that occurs is the run's.
PRECEDENCE = (Status.BAD_INPUT, Status.STOPPED, Status.NO, Status.DONE)

# For the commands that ask whether a puzzle is sound.
STATUS_OF_VERDICT = {
    "unique": Status.DONE,
    "multiple": Status.NO,
    "none": Status.NO,
    "unknown": Status.STOPPED,
    "invalid": Status.BAD_INPUT,
}


def leave(status: Status) -> NoReturn:
    """Exit without waiting for a solver's thread, or flushing to where nothing can be written.

    Workers end with us.
    """
    os._exit(status)

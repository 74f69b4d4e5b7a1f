"""The command line: parse, call, show.

Each module of `commands/` is the command of that name, and holds it as `command`. See
`commands/check.py` for one that answers per puzzle, and `answering.py` for what that gives it.
"""

import gc
import os
import sys

from gridproof.cli.status import Status, leave


def main() -> None:
    try:
        # Imports and solving make many objects and few cycles, so most collections find nothing.
        gc.set_threshold(20_000)
        if sys.stdout is None:  # It was closed by someone who wants only the status.
            sys.stdout = open(os.devnull, "w")  # noqa: SIM115
        from gridproof.cli.app import app

        app(prog_name="gridproof")
    except KeyboardInterrupt:
        leave(Status.INTERRUPTED)
    except SystemExit as exit:
        if exit.code in (Status.INTERRUPTED, Status.PIPE_CLOSED):
            leave(Status(exit.code))
        try:
            sys.stdout.flush()
        except OSError:  # It was reported, and Python would do so again, under a status of its own.
            leave(Status.BAD_INPUT)
        gc.freeze()  # Spares the last collection.
        raise

"""The command line: parse, call, show.

Each module of `commands/` is the command of that name, and holds it as `command`. See
`commands/check.py` for one that answers per puzzle, and `answering.py` for what that gives it.
"""

import gc
import os
import sys
from contextlib import suppress

from gridproof.cli.status import Status


def main() -> None:
    try:
        # Imports make many objects and no garbage, so collections would only slow the start.
        gc.set_threshold(100_000)
        from gridproof.cli.app import app

        app(prog_name="gridproof")
    except KeyboardInterrupt:
        _leave(Status.INTERRUPTED)
    except SystemExit as exit:
        if exit.code in (Status.INTERRUPTED, Status.PIPE_CLOSED):
            _leave(Status(exit.code))
        gc.freeze()  # Spares the last collection.
        raise


def _leave(status: Status) -> None:
    """Exit without waiting for a solver's thread, or flushing into a pipe that nobody reads."""
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)

"""The command line: parse, call, show.

Each module of `commands/` is the command of that name, and holds it as `command`. See
`commands/check.py` for one that answers per puzzle, and `answering.py` for what that gives it.
"""

import gc
import os


def main() -> None:
    """Everything is imported in here, where Ctrl-C is already caught."""
    try:
        # Imports and solving make many objects and few cycles, so most collections find nothing.
        gc.set_threshold(20_000)
        from gridproof.cli.app import run

        run()
    except KeyboardInterrupt:
        os._exit(130)

"""The public `render`."""

import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Literal

from gridproof.core.errors import InputError
from gridproof.printing.binding import bind, check_destination, write_whole
from gridproof.printing.plan import MOST_PUZZLES, Plan, format_of
from gridproof.printing.plates import make_plate
from gridproof.puzzle import Puzzle


def render(
    puzzles: Puzzle | Iterable[Puzzle],
    out: str | os.PathLike[str] | None = None,
    *,
    format: Literal["svg", "png", "pdf"] | None = None,
    show: Literal["solution", "candidates", "audit"] | None = None,
    title: str | None = None,
    paper: Literal["a4", "letter"] = "a4",
    per_page: int | None = None,
    solutions: bool | None = None,
    grades: bool = True,
    time_limit: float | None = None,
) -> bytes:
    """A picture of one puzzle or a PDF booklet of many, which is also written to `out` if given.

    The format is by default that of `out`'s name, or else SVG for one puzzle and PDF for many.
    `solutions` are the pages at a booklet's back. `time_limit` is for each puzzle.
    """
    chosen = [puzzles] if isinstance(puzzles, Puzzle) else list(islice(puzzles, MOST_PUZZLES + 1))
    if not all(isinstance(puzzle, Puzzle) for puzzle in chosen):
        raise InputError("render takes puzzles: read them first with `load`, `loads` or `load_all`")
    path = None if out is None else Path(out)
    usual = "pdf" if len(chosen) > 1 or solutions or per_page else "svg"
    kind = format or (format_of(path) if path else usual)
    plan = Plan(kind, show, title, paper.lower(), per_page, solutions, grades, time_limit)
    booklet = plan.is_booklet(chosen)
    if path:
        check_destination(path)
    data = bind([make_plate(puzzle, plan, booklet) for puzzle in chosen], plan, booklet)
    if path:
        write_whole(path, data)
    return data

"""Plates into a finished file."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from gridproof.core.errors import InputError
from gridproof.drawing import press
from gridproof.drawing.press import Entry, Page
from gridproof.printing.plan import Plan
from gridproof.printing.plates import Plate


def bind(plates: Sequence[Plate], plan: Plan, booklet: bool) -> bytes:
    first = plates[0]
    if plan.format == "svg":
        return first.svg.encode()
    if plan.format == "png":
        return press.png(first.svg)
    if not booklet:
        page = Page("", [Entry(first.svg, first.title, first.grade)], plan.per_page or 1)
        return press.pdf([page], first.title, plan.paper)

    puzzles, answers = [], []
    for number, plate in enumerate(plates, 1):
        title = f"{number}. {plate.title}"
        puzzles.append((Entry(plate.svg, title, plate.grade), plan.per_page or _to_write_in(plate)))
        if plate.solution:
            answers.append((Entry(plate.solution, title), _to_read(plate)))
    name = plan.title or ""
    back = f"{name}: solutions" if name else "Solutions"
    return press.pdf([*_pages(name, puzzles), *_pages(back, answers)], name, plan.paper)


def _pages(name: str, entries: list[tuple[Entry, int]]) -> Iterator[Page]:
    """Each entry comes with how many of its like fit a page, and a page suits all that it holds."""
    while entries:
        per_page = max(n for n in press.LAYOUTS if all(n <= most for _, most in entries[:n]))
        yield Page(name, [entry for entry, _ in entries[:per_page]], per_page)
        entries = entries[per_page:]


def _to_write_in(plate: Plate) -> int:
    """How many such grids to a page leave cells of about 9 mm or more."""
    side = plate.side
    return 6 if side <= 6 else 4 if side <= 9 and not plate.roomy else 2 if side <= 13 else 1


def _to_read(plate: Plate) -> int:
    """How many such grids to a page leave cells of about 4.5 mm or more."""
    side = plate.side
    return 12 if side <= 12 else 6 if side <= 16 else 2 if side <= 25 else 1


def check_destination(path: Path) -> None:
    """Refuse, before the work rather than after it, a name that cannot be written."""
    if path.is_dir():
        raise InputError(f"{path} is a folder: expected the name of a file")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def write_whole(path: Path, data: bytes) -> None:
    """The file ends up with all of the data, or stays as it was."""
    target = path.resolve()
    draft = target.with_name(f".gridproof-{os.urandom(6).hex()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)

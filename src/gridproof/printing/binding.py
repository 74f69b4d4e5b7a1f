"""Plates into a finished file."""

import os
from collections.abc import Sequence
from pathlib import Path

from gridproof.core.errors import InputError
from gridproof.drawing import press
from gridproof.drawing.press import Entry, Section
from gridproof.printing.plan import Plan
from gridproof.printing.plates import Plate


def bind(plates: Sequence[Plate], plan: Plan, booklet: bool) -> bytes:
    first = plates[0]
    if plan.format == "svg":
        return first.svg.encode()
    if plan.format == "png":
        return press.png(first.svg)
    if not booklet:
        page = Section("", [Entry(first.svg, first.title, first.grade)], plan.per_page or 1)
        return press.pdf([page], first.title, plan.paper)

    titles = [f"{number}. {plate.title}" for number, plate in enumerate(plates, 1)]
    puzzles = [Entry(plate.svg, title, plate.grade) for plate, title in zip(plates, titles)]
    answers = [Entry(p.solution, title) for p, title in zip(plates, titles) if p.solution]
    name, side = plan.title or "", max(plate.side for plate in plates)
    per_page = plan.per_page or _to_write_in(side, any(plate.roomy for plate in plates))
    sections = [
        Section(name, puzzles, per_page),
        Section(f"{name}: solutions" if name else "Solutions", answers, _to_read(side)),
    ]
    return press.pdf(sections, name, plan.paper)


def _to_write_in(side: int, roomy: bool) -> int:
    """How many grids to a page leave cells of about 9 mm or more."""
    if side <= 6:
        return 6
    return 4 if side <= 9 and not roomy else 2 if side <= 13 else 1


def _to_read(side: int) -> int:
    """How many grids to a page leave cells of about 4.5 mm or more."""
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

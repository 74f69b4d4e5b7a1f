"""The `3x3::k:` string of SumoCue and JSudoku: for each cell, 256 × its cage's total + an id."""

import re
from collections.abc import Iterable, Iterator

from gridproof.core.cells import cell_name
from gridproof.core.errors import InputError
from gridproof.formats.format import PADDING, Format, Piece, each_line, quoted
from gridproof.formats.losses import Part, cannot_hold, refuse_losses
from gridproof.formats.table import cells_by_label
from gridproof.puzzle import Cage, Puzzle

_START = re.compile(r'"?([0-9]+x[0-9]+):([a-z]*):k:', re.I)
_FORUM_MARKUP = re.compile(r"^.{0,80}?[\s\]:](?=3x3:[a-z]?:k:)|\[/[a-z]{1,9}\]$", re.I)
_CONTINUATION = re.compile(r"[0-9\s]*+:[0-9:\s]*|[0-9]{1,5}")
_NUMBER = re.compile(r"[0-9]{1,9}")


def recognises(start: str) -> bool:
    return _START.match(_FORUM_MARKUP.sub("", start[:200])) is not None


def split(lines: Iterable[str]) -> Iterator[Piece]:
    """Forums wrap the string, so it goes on until it has all its numbers."""
    first, string = 0, ""
    for number, line in each_line(lines):
        line = _FORUM_MARKUP.sub("", line)
        if string and not _CONTINUATION.fullmatch(line):
            yield first, string
            string = ""
        first, string = (first if string else number), string + line
        if not recognises(string) or string.count(":") >= 84 or len(string) > 1000:
            yield first, string
            string = ""
    if string:
        yield first, string


def read(text: str) -> Puzzle:
    text = _FORUM_MARKUP.sub("", text)
    start = _START.match(text)
    if not start:
        raise InputError(f"found {quoted(text)}, expected a Killer that starts with 3x3::k:")
    if start[1].lower() != "3x3":
        raise InputError(f"found the size {quoted(start[1])}, expected 3x3")
    if start[2].lower() not in ("", "d"):
        raise InputError(f"the rule {quoted(start[2])} is not supported: expected d or nothing")
    body = text[start.end() :].strip(PADDING).removesuffix(":")
    if body.count(":") != 80:
        raise InputError(f"the string has {body.count(':') + 1} numbers: expected 81")
    numbers = [field.strip() for field in body.split(":")]
    for place, field in enumerate(numbers):
        if not _NUMBER.fullmatch(field):
            name = cell_name(divmod(place, 9))
            raise InputError(f"{name}: found {quoted(field)}, expected a number like 3841")
    cages: dict[int, Cage] = {}
    for number, cells in cells_by_label(map(int, numbers), 9).items():
        total, label = divmod(number, 256)
        if total and (other := cages.setdefault(label, Cage(cells, total))).total != total:
            raise InputError(
                f"{cell_name(other.cells[0])} and {cell_name(cells[0])} are in one cage, "
                f"but give it the totals {other.total} and {total}"
            )
    return Puzzle("killer", 9, 9, diagonals=bool(start[2]), cages=tuple(cages.values()))


def write(puzzle: Puzzle) -> str:
    refuse_losses(puzzle, "sumocue", {Part.CAGES, Part.DIAGONALS})
    if puzzle.rows != 9:
        raise cannot_hold("sumocue", f"it would lose the size {puzzle.rows}×{puzzle.rows}")
    # A cell in no cage has an id of its own and no total.
    numbers = dict(puzzle.board.index)
    for cells, total in puzzle.cages:
        if total is None or not 1 <= total <= 45:
            raise cannot_hold("sumocue", f"it would lose the total {total}")
        numbers |= dict.fromkeys(cells, total * 256 + puzzle.board.index[min(cells)])
    return f"3x3:{'d' if puzzle.diagonals else ''}:k:" + "".join(f"{n}:" for n in numbers.values())


FORMATS = (Format("sumocue", "a Killer as a 3x3::k: string", recognises, split, read, write),)

"""From a file, bytes or text to a stream of entries, one a puzzle."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TextIO

from gridproof.core import limits
from gridproof.core.errors import InputError
from gridproof.formats.detection import detect, of_line, side_by_side
from gridproof.formats.format import PADDING, Format, LineError, Piece, Refusal
from gridproof.formats.registry import named
from gridproof.puzzle import Puzzle

_PAST = "one puzzle's text is past the limit of"
_TYPED = ("grid", "killer", "jigsaw", "kakuro", "janko", "lists")
_CODE_FENCE = re.compile(r"```\w*\s*")
_ZIP = b"PK\x03\x04"


class Entry(NamedTuple):
    """One puzzle's text, not yet read. Cheap to send to another process."""

    text: str
    format: str
    source: str
    line: int
    refusal: str = ""  # why it cannot be read, if splitting has shown that already

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.line}"

    def read(self) -> Puzzle:
        try:
            if len(self.text) > limits.LONGEST_TEXT:
                raise InputError(f"{_PAST} {limits.LONGEST_TEXT:,} characters")
            if self.refusal:
                raise InputError(self.refusal)
            return named(self.format).read(self.text)
        except InputError as error:
            line = self.line + (error.line if isinstance(error, LineError) else 0)
            raise InputError(f"{self.source}, line {line}: {error}") from None


def entries_in_file(path: str | os.PathLike[str], format: str | None = None) -> Iterator[Entry]:
    """The puzzles of a file, or of standard input for `-`, as a stream."""
    piped = path == "-"
    source = "standard input" if piped else os.fspath(path)
    if "\0" in source:
        raise InputError(f"{source!r} is not a file name")
    try:
        with open(0 if piped else path, "rb", closefd=not piped) as file:
            yield from _entries_in_stream(file, source, format)
    except OSError as error:
        raise InputError(f"{source}: {(error.strerror or 'cannot be read').lower()}") from None


def entries_in_bytes(data: bytes, source: str, format: str | None = None) -> Iterator[Entry]:
    """The puzzles of a file's content. `source` only names it in messages."""
    return _entries_in_stream(io.BufferedReader(io.BytesIO(data)), source, format)


def entries_in_text(text: str, format: str | None = None) -> Iterator[Entry]:
    return entries_in_bytes(text.encode(errors="replace"), "the text", format)


def entries(lines: Iterable[str], source: str, format: str | None = None) -> Iterator[Entry]:
    """The puzzles among lines that have no endings."""
    chosen = None if format is None else named(format)
    meter = _Meter(lines)
    rest = iter(meter)
    empty = True
    try:
        found, taken = detect(rest, chosen)
        if found.name in _TYPED:  # Their lines cost far more to sort than those of JSON.
            meter.limits = limits.LONGEST_TYPED_TEXT, limits.MOST_TYPED_LINES
        for number, text in meter.pieces(found, chain(taken, rest)):
            empty = False
            if type(text) is Refusal:
                yield Entry("", found.name, source, number, str(text))
                continue
            for part in side_by_side(text):
                # A list may mix links and lines of several formats.
                stranger = not chosen and "\n" not in part and not found.recognises(part)
                yield Entry(part, ((stranger and of_line(part)) or found).name, source, number)
    except LineError as error:
        raise InputError(f"{source}, line {error.line + 1}: {error}") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    if empty:
        raise InputError(f"{source}: there is no puzzle in it, read as the format {found.name}")


class _Meter:
    """Passes lines on, and stops a format from gathering too many for one puzzle."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = enumerate(lines, 1)
        self.limits = limits.LONGEST_TEXT, limits.MOST_LINES
        self._length = self._count = 0
        self._limit_passed = ""
        self._next = 0, ""  # the first line that was not passed on

    def __iter__(self) -> Iterator[str]:
        for number, line in self._lines:
            longest, most = self.limits
            if self._length > longest or self._count >= most:
                self._next = number, line
                self._limit_passed = (
                    f"{longest:,} characters" if self._length > longest else f"{most:,} lines"
                )
                return
            self._length += len(line) + 1
            self._count += 1
            yield "" if line.startswith("```") and _CODE_FENCE.fullmatch(line) else line

    def pieces(self, format: Format, lines: Iterator[str]) -> Iterator[Piece]:
        """Past a limit the format is told that the lines have ended, and later starts afresh."""
        skipped = 0
        while True:
            last: list[Piece] = []
            for number, text in format.split(lines):
                if self._limit_passed:
                    last.append((skipped + number, text))
                else:
                    self._length = self._count = 0
                    yield skipped + number, text
            if not self._limit_passed:
                return
            yield from last[:-1]
            for number, text in last[-1:]:
                yield number, self._trimmed(text)
            if not (resumed := self._resume()):
                return
            skipped, lines = resumed

    def _trimmed(self, text: str) -> str:
        """A spreadsheet may save a million empty rows below a grid."""
        puzzle = text.rstrip(PADDING + "\n")
        if text.count("\n", len(puzzle)) < limits.LARGEST_KAKURO or puzzle.startswith("{"):
            return Refusal(f"{_PAST} {self._limit_passed}")
        return text

    def _resume(self) -> tuple[int, Iterator[str]] | None:
        """The next puzzle is the text after an empty line, or an object at the margin."""
        after_gap, length = False, 0
        for count, (number, line) in enumerate(chain([self._next], self._lines)):
            is_empty = not line.strip(PADDING)
            if line.startswith("{") or (after_gap and not is_empty):
                self._length, self._count, self._limit_passed = 0, 0, ""
                return number - 1, chain([line], self)
            after_gap, length = is_empty, length + len(line)
            if count > 2 * limits.MOST_LINES or length > 2 * limits.LONGEST_TEXT:
                message = f"{_PAST} {self._limit_passed} and has no end, so reading stops here"
                raise LineError(message, number - 1)
        return None


def _entries_in_stream(file: io.BufferedReader, source: str, format: str | None) -> Iterator[Entry]:
    if file.peek(len(_ZIP)).startswith(_ZIP):
        yield from _entries_in_workbook(file.read(limits.LARGEST_WORKBOOK + 1), source, format)
    else:
        with io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace") as text:
            yield from entries(_lines(text), source, format)


def _lines(file: TextIO) -> Iterator[str]:
    """An overlong line is cut just past the limit, for its entry to refuse."""
    while line := file.readline(limits.LONGEST_TEXT + 1):
        # Joining files leaves their byte-order marks in the middle.
        yield line.rstrip("\n") if len(line) > limits.LONGEST_TEXT else line.strip("\n\ufeff")
        while line and not line.endswith("\n") and len(line) >= io.DEFAULT_BUFFER_SIZE:
            line = file.readline(io.DEFAULT_BUFFER_SIZE)


def _entries_in_workbook(data: bytes, source: str, format: str | None) -> Iterator[Entry]:
    """Sheets of notes are passed over, so long as some sheet holds a puzzle."""
    from gridproof.formats.workbook import sheets

    try:
        book = sheets(data)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    refusals = []
    for name, lines in book:
        found = entries(lines, f"{source}, sheet {name!r}", format)
        try:
            first = next(found)
        except InputError as refusal:
            refusals.append(refusal)
        else:
            yield from chain([first], found)
    if len(refusals) == len(book):
        raise refusals[0] if refusals else InputError(f"{source}: the workbook is empty")

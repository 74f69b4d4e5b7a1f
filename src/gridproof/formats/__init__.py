"""Text to puzzle and back, a module a format."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.formats import native
from gridproof.puzzle import Puzzle


class Entry(NamedTuple):
    """One puzzle's text, not yet read. Cheap to send to another process."""

    text: str
    format: str
    source: str
    line: int

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.line}"

    def read(self) -> Puzzle:
        try:
            return native.read(self.text)
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from None


def entries(lines: Iterable[str], source: str, format: str | None = None) -> Iterator[Entry]:
    for line, text in native.FORMAT.split(lines):
        yield Entry(text, "json", source, line)


def entries_in_text(text: str, format: str | None = None) -> Iterator[Entry]:
    return entries(text.splitlines(), "the text", format)


def entries_in_file(path: str | Path, format: str | None = None) -> Iterator[Entry]:
    """The puzzles of a file, or of standard input for `-`, as a stream."""
    with open(0 if path == "-" else path, encoding="utf-8-sig") as file:
        yield from entries(file, str(path), format)


def entries_in_bytes(data: bytes, source: str, format: str | None = None) -> Iterator[Entry]:
    """The puzzles of a file's content. `source` only names it in messages."""
    return entries(data.decode("utf-8-sig").splitlines(), source, format)


def readable() -> dict[str, str]:
    """Each format that can be read, with its summary."""
    return {native.FORMAT.name: native.FORMAT.summary}


def writable() -> dict[str, str]:
    """Each format that can be written, with its summary."""
    return {native.FORMAT.name: native.FORMAT.summary}


def write(puzzle: Puzzle, format: str) -> str:
    return native.write(puzzle)

"""What a format provides."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gridproof.puzzle import Puzzle

Piece = tuple[int, str]  # one puzzle's text, after the number of its first line


class Format(NamedTuple):
    """Splitting is cheap and lazy, so that a long file streams and workers do the reading.

    `read` and `write` raise `InputError`; `write` does so if anything would be lost.
    """

    name: str
    summary: str
    recognises: Callable[[str], bool]  # given the start of the input
    split: Callable[[Iterable[str]], Iterator[Piece]]  # given lines without their endings
    read: Callable[[str], Puzzle]
    write: Callable[[Puzzle], str] | None = None


def each_line(lines: Iterable[str]) -> Iterator[Piece]:
    for number, line in enumerate(lines, 1):
        if (text := line.strip()) and not text.startswith("#"):
            yield number, text


def whole_text(lines: Iterable[str]) -> Iterator[Piece]:
    yield 1, "\n".join(lines)

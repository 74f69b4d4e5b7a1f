"""Small pieces of the audit's sentences."""

from collections.abc import Iterable, Sequence

from gridproof.puzzle import Rule

_MOST_NAMED = 8


def listed(items: Iterable[object], word: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def some_of(names: Sequence[str]) -> str:
    """The names, or the first few where a sentence could not carry them all."""
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"])


def clue_names(clues: Sequence[Rule]) -> str:
    return some_of([clue.describe() for clue in clues])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]

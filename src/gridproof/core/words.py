"""Small pieces of sentences."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]

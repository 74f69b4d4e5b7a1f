"""Digits and lists, as a player would say them."""

from gridproof.core.masks import digits_in
from gridproof.core.words import listed

_MOST_SETS_SHOWN = 8


def digit_list(mask: int, last: str = "and") -> str:
    return listed(map(str, digits_in(mask)), last)


def set_list(sets: tuple[int, ...] | None) -> str:
    """Such as "1+5 or 2+4"."""
    if sets is None or len(sets) > _MOST_SETS_SHOWN:
        return f"one of {'many' if sets is None else len(sets)} sets"
    return listed(("+".join(map(str, digits)) for digits in sorted(map(digits_in, sets))), "or")


def added(numbers: list[int]) -> str:
    """Such as "12 + 7 = 19"."""
    if len(numbers) < 2:
        return str(sum(numbers))
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}"

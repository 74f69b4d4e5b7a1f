"""Sets of small numbers as bit masks: bit `d` stands for the digit `d`."""

from collections.abc import Iterable
from functools import lru_cache


def mask_of(digits: Iterable[int]) -> int:
    mask = 0
    for digit in digits:
        mask |= 1 << digit
    return mask


def digits_up_to(largest: int) -> int:
    """The mask of 1 to `largest`."""
    return (2 << largest) - 2


@lru_cache(maxsize=1 << 16)
def digits_in(mask: int) -> tuple[int, ...]:
    return tuple(digit for digit in range(mask.bit_length()) if mask >> digit & 1)

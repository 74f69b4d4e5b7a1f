"""The sets of different digits that make a total."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice

from gridproof.core.masks import digits_in


def each_digit_set(size: int, total: int, digits: Sequence[int]) -> Iterator[int]:
    """The sets as masks, in sorted order, lazily: a large range has millions. `digits` rise."""
    before = [0, *accumulate(digits)]

    def extend(chosen: int, start: int, size: int, total: int) -> Iterator[int]:
        if size == 0:
            if total == 0:
                yield chosen
            return
        most_of_rest = before[-1] - before[-size]
        for place in range(start, len(digits) - size + 1):
            if before[place + size] - before[place] > total:
                return
            digit = digits[place]
            if digit + most_of_rest >= total:
                yield from extend(chosen | 1 << digit, place + 1, size - 1, total - digit)

    return extend(0, 0, size, total) if 0 <= size <= len(digits) else iter(())


@lru_cache(maxsize=1 << 14)
def digit_sets(size: int, total: int, allowed: int) -> tuple[int, ...]:
    """Every mask of `size` digits, out of the mask `allowed`, that adds up to `total`."""
    return tuple(each_digit_set(size, total, digits_in(allowed)))


@lru_cache(maxsize=1 << 14)
def few_digit_sets(size: int, total: int, allowed: int, most: int) -> tuple[int, ...] | None:
    """The digit sets, or None if there are more than `most`."""
    found = tuple(islice(each_digit_set(size, total, digits_in(allowed)), most + 1))
    return found if len(found) <= most else None

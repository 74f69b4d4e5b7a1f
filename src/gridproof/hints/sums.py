"""What different digits can add up to. Nothing here lists more sets than a person could read."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from gridproof.core.masks import digits_in, mask_of
from gridproof.model.digit_sets import digit_sets

Masks = tuple[int, ...]

MOST_SETS = 100
_COUNT_BITS = 48  # 49 digits make fewer than 2**48 sets of any one size


class Choice(NamedTuple):
    """The digit sets that make a total."""

    sets: Masks | None  # None if there are too many to list
    usable: int  # the digits in some set
    needed: int  # the digits in every set

    @property
    def possible(self) -> bool:
        return self.sets != ()


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def held_once(masks: Iterable[int]) -> int:
    """The digits that just one of the masks has."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return once & ~twice


def choice_among(sets: Masks) -> Choice:
    return Choice(sets, union(sets), reduce(and_, sets) if sets else 0)


def count_sets(size: int, total: int, allowed: int) -> int:
    if total < 0:
        return 0
    # One integer holds a count for every total, so a digit is added to them all by one shift.
    ways = [1] + [0] * size
    for digit in digits_in(allowed):
        for taken in range(size, 0, -1):
            ways[taken] += ways[taken - 1] << digit * _COUNT_BITS
    return ways[size] >> total * _COUNT_BITS & (1 << _COUNT_BITS) - 1


@lru_cache(maxsize=1 << 15)
def choice(size: int, total: int, allowed: int) -> Choice:
    """The ways to make `total` from `size` different digits of `allowed`."""
    count = count_sets(size, total, allowed)
    if count <= MOST_SETS:
        return choice_among(digit_sets(size, total, allowed) if count and size else (0,) * count)
    without = {d: count_sets(size, total, allowed ^ 1 << d) for d in digits_in(allowed)}
    usable = mask_of(d for d, left in without.items() if left < count)
    return Choice(None, usable, mask_of(d for d, left in without.items() if not left))


@lru_cache(maxsize=1 << 15)
def offered(masks: Masks, total: int) -> Choice:
    """The sets that use only these cells' candidates, and have a digit for each cell."""
    found = choice(len(masks), total, union(masks))
    if found.sets is None:
        return found
    return choice_among(tuple([s for s in found.sets if all(s & mask for mask in masks)]))


@lru_cache(maxsize=1 << 15)
def arranged(masks: Masks, total: int) -> tuple[Masks, Masks] | None:
    """The sets that can be laid out in these cells, and what each cell can then hold.

    None if there are too many sets to try.
    """
    sets = offered(masks, total).sets
    if sets is None:
        return None
    fitting, kept = [], [0] * len(masks)
    for digits in sets:
        if held := layouts_of(digits, masks):
            fitting.append(digits)
            kept = list(map(or_, kept, held))
    return tuple(fitting), tuple(kept)


def layouts_of(digits: int, masks: Masks) -> list[int] | None:
    """What each cell can hold when the cells share out exactly these digits, if they can."""
    options = [mask & digits for mask in masks]
    if options.count(digits) == len(masks):
        return options
    seated = [0] * len(masks)
    if not all(_seat(digit, options, seated, set()) for digit in digits_in(digits)):
        return None
    # A cell can take another's digit if a ring of such moves leads back to its own.
    leads_to = dict(zip(seated, options))
    for via in seated:
        onward = leads_to[via]
        for digit, reach in leads_to.items():
            if reach >> via & 1:
                leads_to[digit] = reach | onward
    return [
        mask_of([digit for digit in digits_in(mask) if leads_to[digit] >> own & 1])
        for own, mask in zip(seated, options)
    ]


@lru_cache(maxsize=1 << 15)
def extreme_set(masks: Masks, most: bool) -> int | None:
    """The different digits, one a cell, with the least sum, or the most. None if there are none.

    The sets of digits that can be seated form a matroid, so taking the best digit first is exact.
    """
    seated, free = [0] * len(masks), len(masks)
    digits = digits_in(union(masks))
    for digit in reversed(digits) if most else digits:
        if not free:
            break
        free -= _seat(digit, masks, seated, set())
    return None if free else mask_of(seated)


def _seat(digit: int, masks: Sequence[int], seated: list[int], tried: set[int]) -> bool:
    """Find the digit a cell, moving other digits along if need be."""
    cells = [cell for cell, mask in enumerate(masks) if mask >> digit & 1]
    for cell in cells:
        if not seated[cell]:
            seated[cell] = digit
            return True
    for cell in cells:
        if cell not in tried:
            tried.add(cell)
            if _seat(seated[cell], masks, seated, tried):
                seated[cell] = digit
                return True
    return False

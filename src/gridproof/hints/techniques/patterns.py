"""Locked candidates, subsets and fish: a few things confined to as few places."""

from collections.abc import Iterator, Sequence

from gridproof.core.masks import digits_in, mask_of
from gridproof.core.stop import Stop
from gridproof.core.words import capital, listed
from gridproof.hints.layout import Unit
from gridproof.hints.position import EVERY_DIGIT, Deduction, Position
from gridproof.hints.techniques.cages import need_of
from gridproof.hints.words import digit_list


def locked_candidates(position: Position, unit: Unit) -> Deduction | None:
    """A digit that the unit needs cannot be in a cell that sees all its places there."""
    for digit, places in position.places(unit).items():
        if removed := position.holding(1 << digit, position.seeing(places)):
            shared = set(places).union(removed)
            units = position.layout.units_of[places[0]]
            other = next((u for u in units if shared.issubset(u.cells)), None)
            effect = (
                f"and so in {other.name}" if other else f"all seen by {position.names(removed)}"
            )
            reason = (
                f"{_opening(position, unit)} {digit} must be in {position.names(places, 'or')}, "
                f"{effect}."
            )
            digits = _read(unit, 1 << digit)
            return Deduction(unit.name, reason, places, removed, rests_on=unit.cells, digits=digits)
    return None


def naked_subset(position: Position, unit: Unit, size: int) -> Deduction | None:
    cells = position.empty[unit]
    if len(cells) <= size:
        return None
    options = [(cell, position.masks[cell]) for cell in cells]
    for subset, digits in _confined(options, size, position.stop):
        if removed := position.holding(digits, set(cells).difference(subset)):
            reason = (
                f"In {unit.name}, {position.names(subset)} can only hold {digit_list(digits)}, "
                "so they use them up."
            )
            return Deduction(unit.name, reason, subset, removed, digits=~digits)
    return None


def hidden_subset(position: Position, unit: Unit, size: int) -> Deduction | None:
    cells = position.empty[unit]
    if len(cells) <= size:
        return None
    options = [
        (d, mask_of(map(cells.index, places))) for d, places in position.places(unit).items()
    ]
    for subset, spots in _confined(options, size, position.stop):
        digits, places = mask_of(subset), [cells[spot] for spot in digits_in(spots)]
        if removed := position.holding(~digits, places):
            reason = (
                f"{_opening(position, unit)} {digit_list(digits)} fit only in "
                f"{position.names(places)}, so they fill those cells."
            )
            read = _read(unit, digits)
            return Deduction(unit.name, reason, places, removed, rests_on=unit.cells, digits=read)
    return None


def fish(position: Position, size: int) -> Deduction | None:
    """Rows that have a digit only in as many columns use it up there; and the other way round."""
    side, masks, houses = position.layout.board.largest, position.masks, position.layout.houses
    rows, columns = houses[:side], houses[side : 2 * side]
    for lines, crossing in ((rows, columns), (columns, rows)):
        spots = [[0] * side for _ in range(side + 1)]
        for number, line in enumerate(lines):
            for spot, cell in enumerate(line.cells):
                for digit in digits_in(masks[cell]):
                    spots[digit][number] |= 1 << spot
        for digit, by_line in enumerate(spots):
            for base, cover in _confined(list(enumerate(by_line)), size, position.stop):
                inside = [cell for number in base for cell in lines[number].cells]
                covered = {cell for spot in digits_in(cover) for cell in crossing[spot].cells}
                if removed := position.holding(1 << digit, covered.difference(inside)):
                    where = _lines(lines[0].kind, base)
                    reason = (
                        f"In {where}, the {digit} fits only in "
                        f"{_lines(crossing[0].kind, digits_in(cover))}, so it is used up there."
                    )
                    cells = list(position.holding(1 << digit, inside))
                    return Deduction(
                        where, reason, cells, removed, rests_on=inside, digits=1 << digit
                    )
    return None


def _confined(
    options: list[tuple[int, int]], size: int, stop: Stop
) -> Iterator[tuple[list[int], int]]:
    """Each choice of `size` keys whose masks have only `size` bits between them."""
    few = [(key, mask) for key, mask in options if 0 < mask.bit_count() <= size]

    def grow(start: int, keys: list[int], bits: int) -> Iterator[tuple[list[int], int]]:
        if len(keys) == size:
            yield keys, bits
            return
        for place in range(start, len(few) - size + len(keys) + 1):
            key, mask = few[place]
            if (bits | mask).bit_count() <= size:
                yield from grow(place + 1, [*keys, key], bits | mask)

    stop.check()
    return grow(0, [], 0)


def _opening(position: Position, unit: Unit) -> str:
    return f"In {unit.name}, the" if unit.house_name else f"{capital(need_of(position, unit))}. Its"


def _read(unit: Unit, digits: int) -> int:
    """A house needs a digit in any case; a cage, only because of all its candidates."""
    return digits if unit.house_name else EVERY_DIGIT


def _lines(kind: str, numbers: Sequence[int]) -> str:
    return f"{kind}s {listed(str(number + 1) for number in numbers)}"

"""A pivot cell that forces a digit into one of two pincers, whatever it holds."""

from itertools import combinations

from gridproof.hints.position import Deduction, Position
from gridproof.hints.words import digit_list


def wing(position: Position, pivot_size: int) -> Deduction | None:
    """An XY-wing if the pivot has two candidates, an XYZ-wing if it has three."""
    masks, layout = position.masks, position.layout
    for pivot, own in enumerate(masks):
        if own.bit_count() != pivot_size:
            continue
        pincers = [
            cell
            for cell in sorted(layout.peers(pivot))
            if masks[cell].bit_count() == 2 and (masks[cell] & own).bit_count() == pivot_size - 1
        ]
        for first, second in combinations(pincers, 2):
            shared = masks[first] & masks[second]
            if shared.bit_count() != 1 or masks[first] ^ masks[second] != own & ~shared:
                continue
            holders = [first, second, pivot] if own & shared else [first, second]
            if removed := position.holding(shared, position.seeing(holders)):
                digit = digit_list(shared)
                cases = " ".join(
                    f"If it is {digit_list(masks[cell] ^ shared)}, {layout.name(cell)} is {digit}."
                    for cell in (first, second)
                )
                reason = (
                    f"{layout.name(pivot)} is {digit_list(own, 'or')}. {cases} "
                    f"So one of {position.names(holders)} is {digit}."
                )
                cells = [pivot, first, second]
                return Deduction(position.names(cells), reason, cells, removed)
    return None

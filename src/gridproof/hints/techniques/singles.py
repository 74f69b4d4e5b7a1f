"""One digit left for a cell, or one cell left for a digit."""

from gridproof.core.words import capital
from gridproof.hints.layout import Unit
from gridproof.hints.position import EVERY_DIGIT, Deduction, Position
from gridproof.hints.sums import held_once
from gridproof.hints.techniques.cages import need_of


def naked_single(position: Position, unit: Unit) -> Deduction | None:
    masks = position.masks
    for cell in position.empty[unit]:
        if masks[cell].bit_count() == 1:
            name = position.layout.name(cell)
            reason = f"{name} has only one candidate left."
            return Deduction(name, reason, [cell], placed=(cell, masks[cell].bit_length() - 1))
    return None


def hidden_single(position: Position, unit: Unit) -> Deduction | None:
    masks, cells = position.masks, position.empty[unit]
    lone = held_once(map(masks.__getitem__, cells))
    lone = lone and lone & position.needed(unit)
    if not lone:
        return None
    digit = lone.bit_length() - 1
    cell = next(cell for cell in cells if masks[cell] >> digit & 1)
    if unit.house_name:
        reason = f"One digit has only one place left in {unit.name}."
    else:
        reason = (
            f"{capital(need_of(position, unit))}. A digit that it must hold has one place left."
        )
    return Deduction(
        unit.name,
        reason,
        unit.cells,
        placed=(cell, digit),
        conclusion=f"The {digit} goes in {position.layout.name(cell)}.",
        digits=1 << digit if unit.house_name else EVERY_DIGIT,
    )

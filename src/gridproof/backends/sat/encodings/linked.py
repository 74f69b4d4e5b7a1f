"""Digit sets, with the digits that a cage uses tied to the cells and houses around it."""

from functools import reduce
from operator import and_

from gridproof.backends.sat.cnf import Cnf
from gridproof.backends.sat.encodings.sets import add_digit_sets
from gridproof.core.masks import mask_of
from gridproof.model.sight import cells_in


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    used = add_digit_sets(cnf, variables, total)
    board = cnf.model.board
    if not board.houses or len(variables) == 1:
        return
    members = mask_of(variables)
    onlookers = cells_in(reduce(and_, [cnf.sight[cell] for cell in variables]) & ~members)
    for cell in onlookers:
        cnf.clauses += [(-used[d], -held) for d, held in cnf.literals[cell].items() if d in used]
    for house in cnf.houses:
        if (house & members).bit_count() > 1:
            rest = [cnf.literals[cell] for cell in cells_in(house & ~members)]
            for digit, literal in used.items():
                cnf.define([literal, *(cell[digit] for cell in rest if digit in cell)])

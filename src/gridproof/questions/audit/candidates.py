"""The digits that each cell has in some solution."""

from collections.abc import Iterator

from gridproof.core.masks import digits_in
from gridproof.core.primitives import Fact, Values
from gridproof.questions.audit.probe import Probe


def witnesses(probe: Probe, known: list[Values]) -> Iterator[Values]:
    """Further solutions, until every digit that a cell can have has been seen there."""
    unseen = {
        Fact(cell, digit): None
        for cell in range(len(probe.board.cells))
        for digit in digits_in(probe.domains[cell])
    }

    def see(values: Values) -> None:
        for fact in enumerate(values):
            unseen.pop(Fact(*fact), None)

    for values in known:
        see(values)
    while unseen and isinstance(found := probe.search(any_of=list(unseen)), list):
        see(found)
        yield found

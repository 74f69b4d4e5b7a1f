"""Where to cut a hard search in two."""

from collections.abc import Sequence

from gridproof.backends.sat.solver import Solver

# Looking ahead on every literal at every cut would cost more than the cuts save.
_SHORTLIST = 40


class Splitter:
    """Cuts on "this cage uses this digit". The halves then take about as many conflicts as the
    whole, where cuts on a cell's digit take twice as many."""

    def __init__(self, solver: Solver, literals: Sequence[int]) -> None:
        self._solver = solver
        self._literals = self._ranked([], literals)[:_SHORTLIST]

    def halves(self, part: list[int]) -> list[list[int]] | None:
        """None if there is nothing left to cut on."""
        for literal in self._ranked(part, self._literals):
            return [[*part, -literal], [*part, literal]]
        return None

    def _ranked(self, part: list[int], literals: Sequence[int]) -> list[int]:
        """The open literals, by how much follows from them either way."""
        settled = self._solver.consequences(part)

        def gain(literal: int) -> int:
            return max(0, self._solver.consequences([*part, literal]) - settled)

        scores = {literal: gain(literal) * gain(-literal) for literal in literals}
        return sorted(filter(scores.__getitem__, scores), key=scores.__getitem__, reverse=True)

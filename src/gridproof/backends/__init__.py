"""CP-SAT and SAT behind one protocol. Each is imported when it is first used."""

from gridproof.backends.options import Options
from gridproof.backends.protocol import Effort, Refuted, Search
from gridproof.core.stop import Stop
from gridproof.model import Model

__all__ = ["Effort", "Options", "Refuted", "Search", "open_search"]


def open_search(model: Model, options: Options, stop: Stop) -> Search:
    """Load the model as it is: presolve and implied sums are the caller's to apply."""
    if options.chosen_backend == "cpsat":
        from gridproof.backends.cpsat.search import CpSatSearch

        return CpSatSearch(model, options, stop)
    from gridproof.backends.sat.search import SatSearch

    return SatSearch(model, options, stop)

"""Search a model that presolve has left open."""

from collections.abc import Generator
from contextlib import closing

from gridproof.backends import Options, open_search
from gridproof.core.primitives import Values
from gridproof.core.stop import Stop
from gridproof.model import Model


def escalating(
    model: Model, jobs: int, wanted: int | None, stop: Stop
) -> Generator[Values, None, None]:
    with closing(open_search(model, Options(), stop)) as search:
        yield from search.solutions(stop)

"""The named ways to state a cage's total to a solver."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, NamedTuple

from gridproof.core.errors import InputError


class Encoding(NamedTuple):
    name: str
    backend: str
    summary: str
    # As "module:function", so that listing the encodings imports no solver.
    location: str

    def load(self) -> Callable[..., Any]:
        function: Callable[..., Any] = resolve_name(self.location)
        return function


def _own(backend: str, name: str, summary: str) -> Encoding:
    module = f"gridproof.backends.{backend}.encodings.{name.replace('-', '_')}"
    return Encoding(name, backend, summary, f"{module}:encode")


ENCODINGS = {
    encoding.name: encoding
    for encoding in (
        _own("sat", "linked", "Digit-set selectors, with each cage's digits linked to its houses"),
        _own("sat", "sets", "A selector for each digit set, tied to the digits that a cage uses"),
        _own("sat", "order", "Running sums, each as a ladder of 'at least' literals"),
        _own("cpsat", "linear", "The textbook model: AllDifferent and a linear sum"),
    )
}
DEFAULTS = {"sat": "linked", "cpsat": "linear"}


def encoding_named(name: str) -> Encoding:
    if name not in ENCODINGS:
        raise InputError(f"there is no encoding {name!r}: choose from {', '.join(ENCODINGS)}")
    return ENCODINGS[name]

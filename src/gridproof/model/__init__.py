"""A puzzle as primitives, and what can be derived from them before any search."""

from gridproof.model.lowering import lower
from gridproof.model.model import Model

__all__ = ["Model", "lower"]

"""The real puzzles, which live beside the checkout and not in it."""

from itertools import islice
from pathlib import Path

import pytest

from gridproof.formats import entries_in_file

ROOT = Path(__file__).parents[2]
MODELS = ROOT / "models"
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the real puzzles of ../shared are not part of the repository"
)


def corpus(name, step=1):
    """Every `step`-th puzzle of a set."""
    entries = entries_in_file(SHARED / "corpus" / f"{name}.jsonl")
    return [entry.read() for entry in islice(entries, 0, None, step)]

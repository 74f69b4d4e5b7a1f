"""Pickles on a pipe, each after its length, so that one that will not load spoils no other."""

import pickle
from typing import IO

_LENGTH_BYTES = 8


def pack(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(_LENGTH_BYTES) + data


def next_pickle(pipe: IO[bytes]) -> bytes | None:
    """None once the other side has gone."""
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    data = pipe.read(length)
    return data if 0 < len(data) == length else None

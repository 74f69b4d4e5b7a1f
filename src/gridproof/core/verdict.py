"""What can be said of a puzzle's solutions."""

from enum import StrEnum


class Verdict(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"
    INVALID = "invalid"


def verdict_of(found: int, exhausted: bool) -> Verdict:
    if found > 1:
        return Verdict.MULTIPLE
    if not exhausted:  # Another solution may lie in the unsearched part.
        return Verdict.UNKNOWN
    return Verdict.UNIQUE if found else Verdict.NONE

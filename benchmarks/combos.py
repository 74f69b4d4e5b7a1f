"""The three ways to list digit sets, on every total of a size."""

import sys
import time
from collections.abc import Iterator

from gridproof import combinations
from harness import parser, print_table

METHODS = ("recursive", "brute", "cpsat")
CASES = ((9, 3), (9, 5), (16, 6), (20, 7))  # the largest digit, and the size


def rows(cases: tuple[tuple[int, int], ...]) -> Iterator[list[object]]:
    combinations(3, 2, method="cpsat")  # Importing ortools is no part of its time.
    for largest, size in cases:
        digits = range(1, largest + 1)
        totals = range(sum(digits[:size]), sum(digits[-size:]) + 1)
        answers, seconds = [], []
        for method in METHODS:
            start = time.perf_counter()
            answers.append([combinations(t, size, digits=digits, method=method) for t in totals])
            seconds.append(time.perf_counter() - start)
        if any(answer != answers[0] for answer in answers):
            sys.exit("The methods disagree.")
        ratios = [f"{other / seconds[0]:.1f}×" for other in seconds[1:]]
        sets = sum(map(len, answers[0]))
        yield [f"{size} of 1-{largest}", sets, f"{seconds[0] * 1000:.1f} ms", *ratios]


if __name__ == "__main__":
    quick = parser(__doc__).parse_args().quick
    print_table(
        ["Cage", "Sets", "Recursive", "Brute force takes", "CP-SAT takes"],
        rows(CASES[:2] if quick else CASES),
    )

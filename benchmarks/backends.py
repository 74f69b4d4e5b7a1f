"""Why `auto` uses SAT. Each run is a process of its own, so that none warms another's caches."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import GRIDPROOF, corpus_lines, parser, print_table, run

SETS = [
    "sudoku-hardest",
    "sudoku-jigsaw",
    "killer-krazydad",
    "killer-tarek",
    "kakuro-janko",
    "kakuro-hard",
]
WAYS = {
    "`auto`": [],
    "CP-SAT": ["--backend", "cpsat"],
    "CP-SAT, `booleans`": ["--backend", "cpsat", "--encoding", "booleans"],
}


def rows(step: int, file: Path) -> Iterator[list[object]]:
    for name in SETS:
        file.write_text("\n".join(corpus_lines(name, step)))
        check = [*GRIDPROOF, "check", file, "--json", "--jobs", 1]
        auto, *others = (run([*check, *flags]).seconds for flags in WAYS.values())
        yield [name, f"{auto:.2f} s", *(f"{other / auto:.1f}×" for other in others)]


if __name__ == "__main__":
    quick = parser(__doc__).parse_args().quick
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Set", *WAYS], rows(25 if quick else 1, Path(folder, "puzzles.jsonl")))

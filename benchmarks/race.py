"""Hard Killers against Interactive Sudoku Solver (ISS), as they are and in disguise.

Each side checks the puzzles one after another in one process, which times itself, so neither
start-up counts. Both are held to the set's cores. With two, gridproof puts both on each puzzle;
ISS searches on one, and node compiles on the other.
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from disguises import DISGUISES, Json
from harness import corpus_lines, parser, print_table, run

SETS = {
    "killer-mathemagic": (2, 0.5),
    "killer-extreme": (2, 0.5),
    "killer-tarek": (1, 1.0),
    "killer-krazydad": (1, 1.0),
}
OURS = """
import json, sys, time, gridproof
for line in open(sys.argv[1]):
    start = time.perf_counter()
    result = gridproof.check(gridproof.loads(line), jobs=int(sys.argv[2]))
    print(json.dumps({"verdict": result.verdict, "seconds": time.perf_counter() - start}))
"""


def iss_text(puzzle: Json) -> str:
    cages = (f".Cage~{c['total'] or 0}~{'~'.join(c['cells']).upper()}" for c in puzzle["cages"])
    givens = (f".~{cell.upper()}_{digit}" for cell, digit in puzzle.get("givens", {}).items())
    return "".join([*cages, *givens])


def seconds_to_prove_unique(command: list[object], file: Path, entries: list[object]) -> float:
    file.write_text("\n".join(map(json.dumps, entries)))
    results = [json.loads(line) for line in run(command, statuses=[0]).output.splitlines()]
    if [result["verdict"] for result in results] != ["unique"] * len(entries):
        sys.exit(f"A wrong verdict from {command}.")
    return sum(result["seconds"] for result in results)


def rows(names: list[str], iss: Path, step: int, file: Path) -> Iterator[list[object]]:
    for name in names:
        cores, target = SETS[name]
        held = ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))]
        theirs = [*held, "node", Path(__file__).with_name("iss.mjs"), iss, file]
        ours = [*held, sys.executable, "-c", OURS, file, cores]
        times = []
        for disguise in (dict, *DISGUISES.values()):
            puzzles = [disguise(json.loads(line)) for line in corpus_lines(name, step)]
            times.append(
                (
                    seconds_to_prove_unique(theirs, file, [*map(iss_text, puzzles)]),
                    seconds_to_prove_unique(ours, file, puzzles),
                )
            )
        seconds = [f"{side:.2f} s" for side in times[0]]
        yield [name, cores, *seconds, *(f"{we / they:.2f}" for they, we in times), target]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--iss", type=Path, required=True, help="a copy of its repository")
    arguments.add_argument("sets", nargs="*", default=list(SETS), help="by default, all four")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            ["Set", "Cores", "ISS", "gridproof", "Ratio", *map(str.title, DISGUISES), "At most"],
            rows(options.sets, options.iss, 14 if options.quick else 1, Path(folder, "puzzles")),
        )


if __name__ == "__main__":
    main()

"""What a new puzzle costs, and how like published Kakuros ours are."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean, median

from gridproof import Puzzle, loads
from gridproof.generator import generate
from harness import corpus_lines, parser, print_table, reference_seconds, run, seconds

TARGETS = {"sudoku": 30, "killer": 30, "kakuro": 100}
LENGTHS = range(2, 10)


def median_seconds(work: Callable[..., object], count: int) -> float:
    return median(seconds(partial(work, seed=seed)) for seed in range(count))


def costs(count: int) -> Iterator[list[object]]:
    lines = corpus_lines("killer-krazydad")
    baseline = median(map(reference_seconds, lines[:: len(lines) // (2 * count)]))
    for kind, target in TARGETS.items():
        cost = median_seconds(partial(generate, kind, difficulty="medium"), count)
        size = "10×10" if kind == "kakuro" else "9×9"
        yield [f"{size} {kind.title()}", f"{cost * 1000:.0f}", f"{cost / baseline:.1f}", target]


def beside_qqwing(count: int) -> Iterator[list[object]]:
    """Its grades are its own: "easy" needs singles, "intermediate" pairs and locked candidates."""
    for ours, theirs in (("easy", "easy"), ("medium", "intermediate")):
        options = ["--difficulty", theirs, "--symmetry", "rotate180", "--one-line"]
        peer = run(["qqwing", "--generate", count, *options]).seconds / count
        own = seconds(partial(generate, "sudoku", difficulty=ours, seed=0, count=count)) / count
        yield [f"{ours} / {theirs}", f"{own * 1000:.0f}", f"{peer * 1000:.0f}", f"{own / peer:.1f}"]


def looks(name: str, kakuros: list[Puzzle]) -> list[object]:
    lengths = Counter(len(run.cells) for kakuro in kakuros for run in kakuro.cages)
    black = mean(1 - len(k.board.cells) / (k.rows - 1) / (k.cols - 1) for k in kakuros)
    shares = [f"{lengths[length] / lengths.total():.1%}" for length in LENGTHS]
    return [name, len(kakuros), *shares, f"{black:.1%}"]


def kakuro_looks(count: int) -> Iterator[list[object]]:
    yield looks("kakuro-janko", [loads(line) for line in corpus_lines("kakuro-janko")])
    for size, many in (("10x10", count), ("14x14", count // 3)):
        yield looks(f"gridproof, {size}", generate("kakuro", size=size, seed=0, count=many))


def main() -> None:
    count = 3 if parser(__doc__).parse_args().quick else 31
    print_table(["Medium puzzle", "Median, ms", "× one reference check", "Target"], costs(count))
    if shutil.which("qqwing"):
        header = ["Sudoku, our grade / qqwing's", "Mean, ms", "qqwing, ms", "× qqwing"]
        print_table(header, beside_qqwing(count))
    else:
        print("qqwing is not on PATH, so it is left out.\n")
    header = ["Kakuros", "Puzzles", *(f"Runs of {n}" for n in LENGTHS), "Black, inside the border"]
    print_table(header, kakuro_looks(count))


if __name__ == "__main__":
    main()

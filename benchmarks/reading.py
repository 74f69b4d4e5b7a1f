"""Reading is linear: the time per character at ten times the usual size, against the usual size."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from math import sqrt

from gridproof import Cage, InputError, Puzzle, formats, load
from gridproof.core import limits
from harness import ROOT, parser, print_table

SUDOKU, KILLER = (load(ROOT / "models" / f"{name}.txt") for name in ("sudoku", "killer"))


def read(text: str) -> None:
    for entry in formats.entries_in_text(text):
        entry.read()


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def kakuro(cells: int) -> Puzzle:
    """Blocks of 2×2 white cells."""
    side = 3 * round(sqrt(cells) / 3)
    corners = [(r, c) for r in range(1, side, 3) for c in range(1, side, 3)]
    runs = [Cage(((r + n, c), (r + n, c + 1)), 3 + 4 * n) for r, c in corners for n in (0, 1)]
    runs += [Cage(((r, c + n), (r + 1, c + n)), 4 + 2 * n) for r, c in corners for n in (0, 1)]
    return Puzzle("kakuro", side, side, cages=tuple(runs))


def killer(side: int) -> Puzzle:
    pairs = [((r, c), (r, c + 1)) for r in range(side) for c in range(0, side - 1, 2)]
    return Puzzle("killer", side, side, cages=tuple(Cage(cells, side) for cells in pairs))


def cases(copies: int, cells: int) -> Iterator[tuple[str, str, str]]:
    """A name, a text of the usual size, and one ten times as large."""
    for puzzle, names in (
        (SUDOKU, "json line grid puzzlink"),
        (KILLER, "json killer sumocue fpuzzles"),
    ):
        for name in names.split():
            text = formats.write(puzzle, name) + "\n\n"
            yield f"{copies:,} {puzzle.kind}s, {name}", text * copies, text * copies * 10
    for name in ("json", "kakuro", "puzzlink"):
        usual, large = (formats.write(kakuro(n), name) for n in (cells, 10 * cells))
        yield f"a Kakuro of {cells:,} cells, {name}", usual, large
    for name in ("json", "killer"):
        yield f"a 15×15 Killer, {name}", *(formats.write(killer(n), name) for n in (15, 48))


def growth(copies: int, cells: int, repeats: int) -> Iterator[tuple[str, ...]]:
    for name, usual, large in cases(copies, cells):
        before = cpu_seconds(lambda text=usual: read(text), 3 * repeats)
        after = cpu_seconds(lambda text=large: read(text), repeats)
        longer = len(large) / len(usual)
        yield name, f"{before * 1000:.1f} ms", f"{longer:.1f}×", f"{after / before / longer:.2f}"


def streaming(lines: int) -> Iterator[tuple[str, ...]]:
    for name in ("json", "line"):
        text = formats.write(SUDOKU, name)

        def stream(count: int, text: str = text) -> None:
            for entry in formats.entries(islice(cycle([text]), count), "a pipe"):
                entry.read()

        stream(1)
        few, many = (peak_megabytes(lambda count=n: stream(count)) for n in (lines, 10 * lines))
        yield name, f"{lines:,}", f"{many / few:.2f}"


def refusals() -> Iterator[tuple[str, ...]]:
    largest = formats.write(kakuro(300 * 300), "kakuro")
    allowed = cpu_seconds(lambda: read(largest), 1)
    texts = {
        "a line past the limit": "1" * (2 * limits.LONGEST_TEXT),
        "a Kakuro of 5,000 rows": "\\ 4\\ 6\\\n\\3 _ _\n\\7 _ _\n" * 1700,
        "a link to a vast grid": "https://puzz.link/p?kakuro/99999/99999/" + "z" * 100_000,
        "JSON nested 1,000,000 deep": '{"kind": "sudoku", "meta": ' + "[" * 1_000_000,
    }
    for name, text in texts.items():

        def refuse(text: str = text) -> None:
            with suppress(InputError):
                read(text)
                raise AssertionError("it was not refused")

        yield name, f"{cpu_seconds(refuse, 1) / allowed:.3f}"


def main() -> None:
    quick = parser(__doc__).parse_args().quick
    print_table(
        ["Usual input", "Its time", "Larger by", "Time per character, larger over usual"],
        growth(20, 900, 1) if quick else growth(200, 9000, 3),
    )
    print_table(
        ["Stream", "Lines", "Peak memory at ten times as many, over that"],
        streaming(200 if quick else 2000),
    )
    print_table(["Refused input", "Time, over that of reading a 300×300 Kakuro"], refusals())


if __name__ == "__main__":
    main()

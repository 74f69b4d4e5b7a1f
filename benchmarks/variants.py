"""Variant puzzles: `auto` against our own textbook CP-SAT encoding, on the real samples."""

import json
import sys
import tempfile
from pathlib import Path

import gridproof
import harness

SAMPLES = harness.SHARED / "formats" / "samples"
TEXTBOOK = {"backend": "cpsat", "encoding": "linear", "presolve": False}


def variant_samples() -> list[dict]:
    if not SAMPLES.is_dir():
        sys.exit(f"This benchmark needs the real puzzles: {SAMPLES} is missing.")
    index = json.loads((SAMPLES / "index.json").read_bytes())
    return [sample for sample in index if sample["kind"] == "variant"]


def seconds_to_check(sample: dict, options: dict) -> float:
    """One run: a second would find presolve's caches full of this very puzzle."""
    result = gridproof.check(gridproof.load(SAMPLES / sample["file"]), **options)
    if result.verdict != sample["solutions"]:
        sys.exit(f"{sample['file']} is {sample['solutions']}, not {result.verdict}")
    return result.seconds


def seconds_in_iss(folder: Path, samples: list[dict]) -> list[float]:
    texts = [(SAMPLES / sample["file"]).read_text(encoding="utf-8") for sample in samples]
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "puzzles.jsonl"
        # It gets a puzzle to warm up on, as we do.
        file.write_text("\n".join(map(json.dumps, [".Thermo~R1C1~R1C2", *texts])), encoding="utf-8")
        driver = Path(__file__).with_name("iss.mjs")
        output = harness.run(["node", driver, folder, file], statuses=[0]).output
    answers = list(map(json.loads, output.splitlines()))[1:]
    if [answer["verdict"] for answer in answers] != [sample["solutions"] for sample in samples]:
        sys.exit("Interactive Sudoku Solver did not give the recorded verdicts")
    return [answer["seconds"] for answer in answers]


def row(name: str, ours: float, theirs: float) -> list[str]:
    return [name, f"{1000 * ours:.0f} ms", f"{1000 * theirs:.0f} ms", f"{theirs / ours:.1f}×"]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--iss", type=Path, help="a checkout of Interactive Sudoku Solver")
    parser.add_argument("--each", action="store_true", help="a row for every sample")
    arguments = parser.parse_args()
    samples = variant_samples()[:: 6 if arguments.quick else 1]
    warm_up = gridproof.Puzzle("sudoku", 9, 9)  # so that imports are not timed
    gridproof.check(warm_up)
    gridproof.check(warm_up, **TEXTBOOK)

    times = {s["file"]: (seconds_to_check(s, {}), seconds_to_check(s, TEXTBOOK)) for s in samples}
    rows = [row(file, *pair) for file, pair in times.items()] if arguments.each else []
    rows.append(row(f"all {len(samples)} variant samples", *map(sum, zip(*times.values()))))
    harness.print_table(["Puzzles", "auto", "Textbook CP-SAT", "Speed-up"], rows)

    if arguments.iss:
        native = [sample for sample in samples if sample["format"] == "iss-text"]
        theirs = seconds_in_iss(arguments.iss, native)
        rows = [row(s["file"], times[s["file"]][0], time) for s, time in zip(native, theirs)]
        harness.print_table(["Puzzle", "auto", "Interactive Sudoku Solver", "Speed-up"], rows)


if __name__ == "__main__":
    main()

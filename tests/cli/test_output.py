import csv
import json
import os
import resource

import pytest

from support.cli import eventually, in_terminal, invoke, json_lines, run, started
from support.sudokus import ENDLESS, SOLUTION, sudoku, verdicts, write_mixture

HOSTILE = "[bold]:smile:\x1b]0;title\x07\x9b2J\u202e\nunique"


def stored(path):
    text = path.read_text()
    return verdicts(
        csv.DictReader(text.splitlines()) if path.suffix == ".csv" else json_lines(text)
    )


@pytest.fixture(params=["results.jsonl", "results.csv"])
def job(tmp_path, request):
    puzzles = tmp_path / "puzzles.jsonl"
    return puzzles, tmp_path / request.param, write_mixture(puzzles, 150)


def test_a_killed_run_is_finished_with_every_puzzle_once(job):
    puzzles, output, expected = job
    with started("check", "-", "--output", output, "--jobs", 2) as first:
        first.stdin.writelines(puzzles.read_bytes().splitlines(keepends=True)[:100])
        first.stdin.flush()
        eventually(lambda: output.exists() and b"p0" in output.read_bytes())
    output.write_bytes(output.read_bytes()[:-7])
    assert invoke("check", puzzles, "--output", output, "--resume").status == 1
    assert stored(output) == expected


def test_a_full_disk_is_reported_and_the_run_can_be_finished(job):
    puzzles, output, expected = job

    def shrink_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

    # Byte code that is cut short would break every later import.
    careful = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    ran = run("check", puzzles, "--output", output, preexec_fn=shrink_the_disk, env=careful)
    assert ran.status == 2
    assert "--resume" in ran.err
    assert "Traceback" not in ran.err
    invoke("check", puzzles, "--output", output, "--resume")
    assert stored(output) == expected


def test_resuming_a_finished_run_changes_nothing_and_keeps_its_status(job):
    puzzles, output, _ = job
    invoke("check", puzzles, "--output", output, "--only", "none")
    before = output.read_bytes()
    same = "--only", "none", "--backend", "auto", "--jobs", 1, "--json"
    assert invoke("check", puzzles, "--output", output, "--resume", *same) == (1, "", "")
    assert output.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "puzzle", "flags", "cause"),
    [
        ("check", "unique", [], "already exists"),
        ("check", "none", ["--resume"], "other input"),
        ("solve", "unique", ["--resume"], "the command was"),
        ("check", "unique", ["--resume", "--no-presolve"], "--no-presolve"),
        ("check", "unique", ["--resume", "--time-limit", 5], "--time-limit"),
    ],
)
def test_results_are_never_overwritten_or_mixed_unasked(tmp_path, command, puzzle, flags, cause):
    output = tmp_path / "results.jsonl"
    invoke("check", sudoku("unique"), "--output", output)
    before = output.read_bytes()
    ran = invoke(command, sudoku(puzzle), "--output", output, *flags)
    assert (ran.status, output.read_bytes()) == (2, before)
    assert cause in ran.err


def test_the_output_is_never_taken_for_input(job):
    puzzles, output, expected = job
    assert invoke("check", puzzles, "--output", puzzles, "--overwrite").status == 2
    for _ in range(2):
        invoke("check", puzzles.parent, "--output", output, "--overwrite")
        assert stored(output) == expected


def test_a_mistyped_input_costs_no_results(job):
    puzzles, output, expected = job
    invoke("check", puzzles, "--output", output)
    assert invoke("check", "puzzels.jsonl", "--output", output, "--overwrite").status == 2
    assert stored(output) == expected


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "\n=1"])
def test_an_id_cannot_become_a_formula(tmp_path, name):
    invoke("check", sudoku("unique", id=name), "--output", tmp_path / "results.csv")
    (row,) = csv.DictReader((tmp_path / "results.csv").read_text().splitlines())
    assert (row["id"][0], row["id"][1:].strip()) == ("'", name.strip())
    assert json.loads(row["solutions"]) == [SOLUTION]


def test_an_id_is_neither_markup_nor_an_escape_code():
    puzzles = sudoku("none", id=HOSTILE), sudoku("invalid", id=HOSTILE)
    for flags in ([], ["--json"]):
        text = in_terminal("check", *puzzles, *flags, NO_COLOR="1")
        assert "[bold]:smile:" in text
        assert not set(text) & set("\x1b\x07\x9b")
        assert "\nunique" not in text
    assert invoke("check", puzzles[0], "--json").records[0]["id"] == HOSTILE


def test_only_a_terminal_gets_colour():
    assert "\x1b[" in in_terminal("solve", sudoku("multiple"))
    assert "\x1b" not in in_terminal("solve", sudoku("multiple"), NO_COLOR="1")
    assert "\x1b" not in invoke("solve", sudoku("multiple")).out


def test_a_terminal_shows_the_rate_and_the_time_left():
    shown = in_terminal("count", *[ENDLESS] * 500, "--time-limit", 0.2, "-j", 1, until=" left")
    assert " of 500, " in shown
    assert " each, " in shown


def test_a_long_count_shows_how_far_it_has_got():
    assert "Working" in in_terminal("count", ENDLESS, until=" found")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no device here is always full")
def test_standard_output_that_cannot_be_written_is_an_error():
    with open("/dev/full", "w") as full, started("check", ENDLESS, stdout=full) as process:
        assert process.wait() == 2
        assert process.stderr.read().decode().splitlines() == [
            "Error: cannot write the results: No space left on device"
        ]

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from gridproof.cli import flags
from gridproof.cli.flags import Batch
from gridproof.cli.inputs import entries_of
from gridproof.cli.plugins import plugin_flag
from gridproof.cli.progress import ProgressLine
from gridproof.cli.screen import complain, harmless, show
from gridproof.cli.status import Status
from gridproof.cli.tally import Tally
from gridproof.core.errors import InputError
from gridproof.lab.bench import Benchmark, require_report_extra
from gridproof.lab.contenders import line_up
from gridproof.lab.experiment import Experiment, Subject, subjects_of
from gridproof.lab.runs import Run, cross_checked
from gridproof.lab.store import json_line
from gridproof.lab.tables import crowding, troubles

_FILE = click.Path(dir_okay=False, path_type=Path)


def _names(flag: str, key: str, help: str) -> Callable[[Any], Any]:
    def split(_: click.Context, __: click.Parameter, lists: tuple[str, ...]) -> list[str]:
        return [name.strip() for names in lists for name in names.split(",") if name.strip()]

    return click.option(flag, key, multiple=True, callback=split, metavar="NAMES", help=help)


def _switch(flag: str, help: str) -> Callable[[Any], Any]:
    settings = click.Choice(["off", "on", "both"], case_sensitive=False)
    return click.option(flag, type=settings, default="off", show_default=True, help=help)


@click.command()
@_names("--backend", "backends", "sat or cpsat. By default both.")
@_names("--encoding", "encodings", "By default all that `gridproof encodings` lists.")
@_names("--solver", "solvers", "SAT solvers. By default cadical153.")
@_names("--at-most-one", "at_most_ones", 'How the CNF says "at most one".')
@_switch("--presolve", "Strike candidates first.")
@_switch("--implied", "Add the sums that houses and cages imply.")
@click.option("--no-presolve", is_flag=True, hidden=True)  # As every command that solves has it.
@click.option(
    "--peer",
    "peers",
    multiple=True,
    metavar="COMMAND",
    help="An outside solver, on the file {puzzle} or {cnf}. See docs/bench.md for what it prints.",
)
@plugin_flag
@click.option("--repeats", type=int, default=1, show_default=True, help="Runs of each pairing.")
@click.option("--seed", default=0, show_default=True, help="For the first repeat's shuffle.")
@click.option("--no-shuffle", is_flag=True, help="Keep cells and constraints in reading order.")
@click.option("--sample", type=int, metavar="N", help="Take so many puzzles of each INPUT.")
@click.option("--report", type=_FILE, metavar="FILE", help="Write the HTML report.")
@click.option(
    "--from", "stored", multiple=True, type=_FILE, help="Add the runs of an earlier --output."
)
@flags.gather(
    click.argument("inputs", metavar="[INPUT]...", nargs=-1),
    flags.format_flag,
    click.option(
        "--time-limit", default=60.0, show_default=True, metavar="SECONDS", help="For each run."
    ),
    click.option("--json", "as_json", is_flag=True, help="Print a line a run, not the table."),
    click.option(
        "--jobs",
        "-j",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="How many runs at once. By default one, so that none disturbs another.",
    ),
    flags.scheduler_flag,
    click.option(
        "--output", "-o", type=_FILE, help="Store each run: CSV for .csv, else JSON Lines."
    ),
    flags.resume_flag,
    flags.overwrite_flag,
)
def command(
    batch: Batch,
    repeats: int,
    seed: int,
    no_shuffle: bool,
    no_presolve: bool,
    sample: int | None,
    report: Path | None,
    stored: tuple[Path, ...],
    **axes: Any,
) -> None:
    """Measure encodings and solvers on puzzles, side by side.

    Every combination of the settings is run on every puzzle, in a fresh process on one core, and
    its answer is checked. NAMES have commas between them, and `all` stands for every one.

    The exit status is 1 if an answer was wrong, and 3 if a run crashed. A run that meets the time
    limit is a measurement like any other.
    """
    if no_presolve and axes["presolve"] != "off":
        raise click.UsageError("--no-presolve contradicts --presolve")
    _check_files(batch, report, stored)
    runs, unreadable = Benchmark.load(*stored).runs, list[str]()
    if batch.as_json:
        click.echo(b"".join(map(json_line, runs)), nl=False)
    if batch.inputs:
        contenders = line_up(**axes)
        subjects = [s for given in batch.inputs for s in _read(given, batch, sample, unreadable)]
        assert batch.time_limit is not None
        experiment = Experiment(
            subjects, contenders, batch.time_limit, repeats, None if no_shuffle else seed
        )
        runs += _carry_out(experiment, batch)
    benchmark = Benchmark(cross_checked(runs))
    if not batch.as_json:
        show(benchmark.table())
    for trouble in filter(None, [*troubles(benchmark.runs), crowding(benchmark.runs)]):
        click.echo(f"Warning: {harmless(trouble)}", err=True)
    if report:
        report.write_text(benchmark.html(), encoding="utf-8")
    click.get_current_context().exit(Status.BAD_INPUT if unreadable else _status(benchmark.runs))


def _check_files(batch: Batch, report: Path | None, stored: Sequence[Path]) -> None:
    """Before the first run, since the last may be hours away."""
    if not batch.inputs and not stored:
        raise click.UsageError("give an INPUT to measure, or --from with earlier results")
    if not batch.inputs and batch.output:
        raise click.UsageError("--output stores new runs, so it needs an INPUT")
    taken = {os.path.realpath(path) for path in (*batch.inputs, *map(str, stored))}
    for path in filter(None, (batch.output, report)):
        if os.path.realpath(path) in taken:
            raise click.UsageError(f"{path} is named twice, and would be written over")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        taken.add(os.path.realpath(path))
    if report:
        require_report_extra()


def _read(given: str, batch: Batch, sample: int | None, unreadable: list[str]) -> list[Subject]:
    puzzles = []
    for entry in entries_of([given], batch.format, but=[batch.output] if batch.output else []):
        try:
            puzzles.append(entry.read())
        except InputError as error:
            unreadable.append(entry.place)
            complain(str(error))
    source = Path(os.path.abspath(given)).stem if os.path.exists(given) else "input"
    return subjects_of(source, puzzles, sample)


def _carry_out(experiment: Experiment, batch: Batch) -> list[Run]:
    runs, tally, progress = list[Run](), Tally(), None
    made = experiment.runs(
        batch.jobs or 1, batch.scheduler, batch.output, batch.resume, batch.overwrite
    )
    with closing(made):
        try:
            for run, is_new in made:
                if is_new and progress is None:
                    progress = ProgressLine(tally, experiment.__len__)
                runs.append(run)
                tally.total += 1
                if batch.as_json:
                    click.echo(json_line(run), nl=False)
                elif progress:
                    progress.draw()
        finally:
            if progress:
                progress.clear()
    return runs


def _status(runs: Sequence[Run]) -> Status:
    statuses = {run.status for run in runs}
    return (
        Status.STOPPED
        if "failed" in statuses
        else Status.NO
        if "wrong" in statuses
        else Status.DONE
    )

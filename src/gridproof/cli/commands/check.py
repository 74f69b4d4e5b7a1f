from functools import partial

import click

from gridproof.backends import Options
from gridproof.cli.answering import answer_puzzles
from gridproof.cli.flags import Batch, batch_flags, solver_flags
from gridproof.cli.status import STATUS_OF_VERDICT
from gridproof.cli.turn import Answer, Turn
from gridproof.cli.verdicts import COLUMNS
from gridproof.puzzle import Puzzle
from gridproof.questions.solve import check


@click.command()
@batch_flags
@solver_flags
def command(batch: Batch, options: Options) -> None:
    """Tell whether a puzzle has no solution, one, or several."""
    answer_puzzles(partial(answer, options=options), batch, columns=COLUMNS)


def answer(puzzle: Puzzle, turn: Turn, options: Options) -> Answer:
    result = check(puzzle, turn.tuned(options), turn.stop)
    turn.say(result.verdict, result.verdict)
    return Answer(STATUS_OF_VERDICT[result.verdict], result.to_json())

"""Running the command line, in this process for speed or as a user does."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import psutil
from click.testing import CliRunner

from gridproof.cli.app import app

COMMAND = [sys.executable, "-m", "gridproof"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return json_lines(self.out)


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def invoke(*arguments):
    """In this process."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return Ran(result.exit_code, result.stdout, result.stderr)


def run(*arguments, input="", **how):
    """In a process of its own."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **how,
    )
    return Ran(done.returncode, done.stdout, done.stderr)


@contextmanager
def started(*arguments, **how):
    """A running command, in a group of its own as under a shell."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, process_group=0, **pipes | how) as process:
        try:
            yield process
        finally:
            process.kill()


def in_terminal(*arguments, until=None, **environment):
    """All that a command writes to a terminal, or what it has written once `until` shows."""
    import pty

    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    written = b""
    with started(*arguments, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while not (until and until.encode() in written) and (more := terminal.read(65536)):
                written += more
    return written.decode(errors="replace")


def eventually(find, seconds=60):
    """What `find` gives once that is true. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def descendants(pid):
    return psutil.Process(pid).children(recursive=True)


def all_gone(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True

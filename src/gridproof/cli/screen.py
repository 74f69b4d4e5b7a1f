"""Text for people. Nothing here reads markup, and no control character gets through."""

from __future__ import annotations

import io
import os
import re
import sys
from contextlib import suppress
from functools import cache
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Controls but the line feed, marks that reorder a line, and the halves of surrogate pairs.
_UNSAFE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_NO_WRAPPING = 10_000


def harmless(text: str) -> str:
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_UNSAFE, "\N{REPLACEMENT CHARACTER}", text.replace("\t", " "))


class Look(NamedTuple):
    """How a stream shows text. It travels to the workers, which do the drawing."""

    width: int | None = None  # None where it is not a terminal
    colour: bool = False

    @classmethod
    def of(cls, stream: IO[Any]) -> Look:
        if not stream.isatty():
            return cls()
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(os.get_terminal_size(stream.fileno()).columns or 80, colour)

    def render(self, part: RenderableType, style: str = "") -> str:
        """A string, or anything that rich can draw, as whole lines."""
        if isinstance(part, str) and not (style and self.colour):
            return harmless(part) + "\n"
        from rich.text import Text

        if isinstance(part, str):
            part = Text(part, style)
        if isinstance(part, Text) and not self.colour:
            return harmless(part.plain) + "\n"
        console = _console(self)
        # The terminal wraps sentences; a grid is cut to its width by whoever draws it.
        width = _NO_WRAPPING if isinstance(part, Text) else console.width
        from rich.color import ColorSystem

        return "".join(
            pen.render(harmless(text), color_system=ColorSystem.STANDARD)
            if pen and self.colour
            else harmless(text)
            for text, pen, _ in console.render(part, console.options.update_width(width))
        )


@cache
def _console(look: Look) -> Console:
    from rich.console import Console

    width = look.width or _NO_WRAPPING
    return Console(file=io.StringIO(), width=width, markup=False, emoji=False, highlight=False)


def show(*parts: RenderableType, style: str = "") -> None:
    """Print on standard output, for a command that does not go through the runner."""
    look = Look.of(sys.stdout)
    click.echo("".join(look.render(part, style) for part in parts).encode(), nl=False)


def complain(message: str) -> None:
    with suppress(OSError):  # Crashing would give status 1, which says that the answer is no.
        click.echo(f"Error: {harmless(message)}", err=True)

"""The drawing as PNG and PDF. Typst sets both, in a font that is installed with the package."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

from gridproof.drawing.canvas import CELL
from gridproof.drawing.picture import MARGIN
from gridproof.drawing.words import one_line

PAPERS = {"a4": "a4", "letter": "us-letter"}
LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}  # a page's (across, down)

_PNG_DPI = 300
_PNG_CELL = 180  # pixels: 15 mm on paper
_PNG_MOST_PIXELS = 36_000_000
_PICTURE = b"""#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: float(sys.inputs.inches) * 1in)
"""


class Entry(NamedTuple):
    svg: str
    title: str = ""
    grade: str = ""


class Section(NamedTuple):
    """Starts on a new page, with its name at the head of each."""

    name: str
    entries: Sequence[Entry]
    per_page: int


def png(svg: str) -> bytes:
    width, height = _size(svg)
    cell = min(_PNG_CELL, sqrt(_PNG_MOST_PIXELS / (width * height)))
    return _typeset(_PICTURE, "png", svg=svg, inches=str(round(width * cell) / _PNG_DPI))


def pdf(sections: Sequence[Section], title: str, paper: str) -> bytes:
    book = {
        "title": one_line(title),
        "paper": PAPERS[paper],
        "margin": MARGIN,
        "sections": [_section(section) for section in sections],
    }
    template = files(__package__).joinpath("booklet.typ").read_bytes()
    return _typeset(template, "pdf", book=json.dumps(book))


def _section(section: Section) -> dict[str, Any]:
    across, down = LAYOUTS[section.per_page]
    entries = [
        {"svg": svg, "title": one_line(title), "grade": one_line(grade)}
        | dict(zip(("width", "height"), _size(svg)))
        for svg, title, grade in section.entries
    ]
    return {"name": one_line(section.name), "across": across, "down": down, "entries": entries}


def _size(svg: str) -> tuple[float, float]:
    """A drawing's width and height in cells."""
    view = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)
    assert view
    return float(view[1]) / CELL, float(view[2]) / CELL


def _typeset(template: bytes, format: Literal["png", "pdf"], **inputs: str) -> bytes:
    import pymupdf_fonts
    import typst

    # Typst reads fonts from folders only. It turns to the system's for letters that ours lack.
    with TemporaryDirectory() as folder:
        for name in ("figo", "figbo"):
            Path(folder, f"{name}.ttf").write_bytes(pymupdf_fonts.myfont(name))
        fonts = typst.Fonts(font_paths=[folder])
        compiler = typst.Compiler(template, root=folder, font_paths=fonts, sys_inputs=inputs)
        made = compiler.compile(format=format, ppi=_PNG_DPI)
    assert isinstance(made, bytes)
    return made

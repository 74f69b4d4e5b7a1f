"""A puzzle drawn in characters. Colour adds to it, but says nothing that the characters do not."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len
from rich.text import Span, Text

from gridproof.core.cells import Cell, Grid
from gridproof.drawing.areas import extent
from gridproof.drawing.walls import ACROSS, DOWN, Wall, Walls, sort_cages
from gridproof.drawing.words import cage_sentence, sentence, spell, symbols_of
from gridproof.puzzle import Cage, Puzzle
from gridproof.puzzle.runs import Runs, runs_of

GIVEN = "bold"
SOLVED = "cyan"
MARKED = "bold black on yellow"
CLUE = "yellow"
DIAGONAL = "bold magenta"
QUIET = "dim"
BLACK = "░"

Piece = tuple[str | Text, str]  # some characters, and their style
Line = list[Piece]


def draw_grid(
    puzzle: Puzzle,
    grid: Grid | None = None,
    *,
    marked: Iterable[Cell] = (),
    notes: Mapping[Cell, Text] | None = None,
    width: int | None = None,
) -> Text:
    """The puzzle with the digits of `grid` (0 for none), and whatever cannot be drawn beneath it.

    A note, of one line or several, takes the place of its cell's digit. A drawing wider than
    `width` is cut into panels of whole columns, one under another.
    """
    rows, cols = extent(puzzle)
    faces = _Faces(puzzle, grid, set(marked), notes or {})
    shown = {cell: faces.of(cell) for cell in puzzle.board.cells}
    if puzzle.kind == "kakuro":
        runs = runs_of(puzzle)
        walled, listed = list[Cage](), runs.other
        shown |= _clue_faces(runs)
    else:
        walled, listed = sort_cages(puzzle.cages)
    walls = Walls(puzzle, rows, cols, walled, ruled=puzzle.kind == "kakuro" or faces.wordy)
    totals = {min(cage.cells): _total(cage) for cage in walled}
    sheet = _Sheet(puzzle, rows, cols, walls, shown, totals)

    lines: list[Line] = []
    for panel in sheet.panels(width):
        lines += [[]] * bool(lines)
        lines += sheet.lines(panel)
    captions = [*map(cage_sentence, listed), *(sentence(rule.describe()) for rule in puzzle.rules)]
    if puzzle.diagonals:
        captions.insert(0, "Both diagonals hold every digit.")
    if faces.bracketed:
        lines.append([(" " * sheet.margin + "[ ] given", QUIET)])
    lines += [[(caption, "")] for caption in captions]
    return _assemble(lines)


class _Faces:
    """What each white cell shows, as lines."""

    def __init__(
        self, puzzle: Puzzle, grid: Grid | None, marked: set[Cell], notes: Mapping[Cell, Text]
    ):
        self.puzzle, self.marked, self.notes = puzzle, marked, notes
        self.symbols = symbols_of(puzzle)
        empty = [cell for cell in puzzle.board.cells if cell not in puzzle.givens]
        self.solved = {(r, c): grid[r][c] for r, c in empty if grid[r][c]} if grid else {}
        self.pencilled = puzzle.candidates.keys() - self.solved.keys() - puzzle.givens.keys()
        self.wordy = bool(notes or self.pencilled)
        # Givens that stand alone need no telling apart.
        self.bracketed = bool(puzzle.givens.keys() - notes.keys() and (self.solved or self.wordy))

    def of(self, cell: Cell) -> list[Piece]:
        lines = self._unmarked(cell)
        if cell in self.marked:
            return [(Text.assemble("*", text, "*"), MARKED) for text, _ in lines]
        return lines

    def _unmarked(self, cell: Cell) -> list[Piece]:
        if cell in self.notes:
            return [(line, "") for line in self.notes[cell].split("\n")]
        if cell in self.puzzle.givens:
            symbol = self.symbols[self.puzzle.givens[cell]]
            if self.bracketed:
                return [(Text.assemble(("[", QUIET), (symbol, GIVEN), ("]", QUIET)), "")]
            return [(symbol, GIVEN)]
        if cell in self.solved:
            return [(self.symbols[self.solved[cell]], SOLVED)]
        if cell in self.pencilled:
            marks = f"({spell(self.puzzle.candidates[cell], self.symbols)})"
            return [(line, QUIET) for line in textwrap.wrap(marks, max(6, len(marks) // 4))]
        return [(" " if self.puzzle.kind == "kakuro" else "·", QUIET)]


def _total(cage: Cage | None) -> str:
    return "" if cage is None else "?" if cage.total is None else str(cage.total)


def _clue_faces(runs: Runs) -> dict[Cell, list[Piece]]:
    """Clue cells as people type them: `down\\across`."""
    totals = {
        cell: (_total(runs.down.get(cell)), _total(runs.across.get(cell)))
        for cell in runs.across.keys() | runs.down.keys()
    }
    return {
        cell: [(f"{down.rjust(2, BLACK)}\\{across.ljust(2, BLACK)}", CLUE)]
        for cell, (down, across) in totals.items()
    }


@dataclass
class _Sheet:
    """Lays faces and walls out in lines. All cells have one size, that of the fullest."""

    puzzle: Puzzle
    rows: range
    cols: range
    walls: Walls
    faces: dict[Cell, list[Piece]]
    totals: dict[Cell, str]

    def __post_init__(self) -> None:
        puzzle, walls, rows, cols = self.puzzle, self.walls, self.rows, self.cols
        self.margin = len(f"r{puzzle.rows} ")
        self.height = max(map(len, self.faces.values()))
        self.width = max(
            2 + max(map(cell_len, symbols_of(puzzle).values())),
            len(f"c{puzzle.cols}"),
            *{_width(text) for face in self.faces.values() for text, _ in face},
            *map(len, self.totals.values()),
        )
        # A line with no wall on it is left out, unless diagonals need its junctions.
        self.ruled_rows = {
            r
            for r in (*rows, rows.stop)
            if puzzle.diagonals or any(walls.above(r, c) for c in cols)
        }
        self.ruled_cols = {
            c
            for c in (*cols, cols.stop)
            if puzzle.diagonals or any(walls.before(r, c) for r in rows)
        }

    def panels(self, width: int | None) -> list[range]:
        """The fewest even shares of the columns that fit, in whole boxes if one box fits."""
        cols = self.cols
        box_width = self.puzzle.box[1] if self.puzzle.box else 1
        for step in (box_width, 1):
            for count in range(1, len(cols) // step + 1):
                share = -(-len(cols) // step // count) * step
                panels = [cols[start : start + share] for start in range(0, len(cols), share)]
                if width is None or max(map(self._panel_width, panels)) <= width:
                    return panels
        return panels

    def _panel_width(self, cols: range) -> int:
        walls = sum(c in self.ruled_cols for c in (*cols, cols.stop))
        return self.margin + self.width * len(cols) + walls

    def lines(self, cols: range) -> Iterator[Line]:
        labels = (
            " " * (c in self.ruled_cols) + self._centred(f"c{c + 1}" if c >= 0 else "")
            for c in cols
        )
        yield [((" " * self.margin + "".join(labels)).rstrip(), QUIET)]
        for r in self.rows:
            if r in self.ruled_rows:
                yield self._rule(r, cols)
            for level in range(self.height):
                yield self._row(r, level, cols)
        yield self._rule(self.rows.stop, cols)

    def _centred(self, label: str) -> str:
        return (" " * ((self.width - len(label)) // 2) + label).ljust(self.width)

    def _rule(self, r: int, cols: range) -> Line:
        line: Line = [(" " * self.margin, "")]
        for c in cols:
            if c in self.ruled_cols:
                line.append(self._corner(r, c))
            total, wall = self.totals.get((r, c), ""), self.walls.above(r, c)
            line += [(total, CLUE), (ACROSS[wall] * (self.width - len(total)), _style(wall))]
        if cols.stop in self.ruled_cols:
            line.append(self._corner(r, cols.stop))
        return line

    def _corner(self, r: int, c: int) -> Piece:
        if self.puzzle.diagonals and 0 < r < self.rows.stop:
            falling, rising = r == c, r + c == self.rows.stop
            if falling or rising:
                return " ╲╱╳"[falling + 2 * rising], DIAGONAL  # noqa: RUF001
        return self.walls.corner(r, c), ""

    def _row(self, r: int, level: int, cols: range) -> Line:
        label = f"r{r + 1} " if r >= 0 and level == (self.height - 1) // 2 else ""
        line: Line = [(label.rjust(self.margin), QUIET)]
        for c in (*cols, cols.stop):
            if c in self.ruled_cols:
                wall = self.walls.before(r, c)
                line.append((DOWN[wall], _style(wall)))
            if c in cols:
                line += self._cell((r, c), level)
        return line

    def _cell(self, cell: Cell, level: int) -> Line:
        filler, filler_style = (" ", "") if cell in self.puzzle.board.index else (BLACK, CLUE)
        face = self.faces.get(cell, [])
        place = level - (self.height - len(face)) // 2
        text, style = face[place] if 0 <= place < len(face) else ("", "")
        spare = self.width - _width(text)
        before, after = filler * (spare - spare // 2), filler * (spare // 2)
        return [(before, filler_style), (text, style), (after, filler_style)]


def _style(wall: Wall) -> str:
    return QUIET if wall in (Wall.OPEN, Wall.FAINT) else ""


def _width(text: str | Text) -> int:
    return cell_len(str(text))


def _assemble(lines: list[Line]) -> Text:
    """One span for each stretch of one style: rich's time goes by the number of spans."""
    parts: list[str] = []
    spans: list[Span] = []
    end = 0
    pieces = (piece for line in lines for piece in (*line, ("\n", "")) if piece[0])
    for style, stretch in groupby(pieces, key=lambda piece: piece[1]):
        start = end
        for text, _ in stretch:
            if isinstance(text, Text):
                own = [Span(0, len(text), text.style), *text.spans]
                spans += [span.move(end) for span in own if span.style]
            parts.append(str(text))
            end += len(text)
        if style:
            spans.append(Span(start, end, style))
    return Text("".join(parts).removesuffix("\n"), spans=spans)

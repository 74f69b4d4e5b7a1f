"""Small random puzzles, solvable or not, for comparing with brute force."""

from functools import cache
from itertools import groupby

from hypothesis import strategies as st

from gridproof.puzzle import Cage, Puzzle
from support.brute import brute_solutions

JIGSAW = (
    ((0, 0), (0, 1), (0, 2), (1, 0)),
    ((0, 3), (1, 1), (1, 2), (1, 3)),
    ((2, 0), (2, 1), (3, 0), (3, 1)),
    ((2, 2), (2, 3), (3, 2), (3, 3)),
)
LAYOUTS = ({}, {"diagonals": True}, {"regions": JIGSAW})


@cache
def filled_grids(layout):
    return brute_solutions(Puzzle("sudoku", 4, 4, **LAYOUTS[layout]))


def _total(rng, cells, grid):
    """Mostly the true total, so that many puzzles have solutions."""
    true = sum(grid[r][c] for r, c in cells)
    return rng.choices([true, None, true + 1, true - 2], [30, 4, 1, 1])[0]


def _clues(rng, cells, grid, largest, most):
    def digit(r, c):
        return grid[r][c] if rng.random() < 0.9 else rng.randint(1, largest)

    def some(count):
        return rng.sample(cells, min(len(cells), rng.randint(0, count)))

    return {
        "givens": {cell: digit(*cell) for cell in some(most)},
        "candidates": {c: tuple(sorted({digit(*c), rng.randint(1, largest)})) for c in some(2)},
    }


def random_killer(rng):
    layout = rng.randrange(len(LAYOUTS))
    grid = rng.choice(filled_grids(layout))
    cells = [(r, c) for r in range(4) for c in range(4)]
    free, cages = set(cells), []
    for _ in range(rng.choice([0, 2, 4, 16])):
        if not free:
            break
        cage = [rng.choice(sorted(free))]
        for _ in range(rng.randint(0, 3)):
            held = {grid[r][c] for r, c in cage}
            near = [(r, c) for r, c in sorted(free) if grid[r][c] not in held]
            near.sort(key=lambda cell: abs(cell[0] - cage[-1][0]) + abs(cell[1] - cage[-1][1]))
            cage += rng.sample(near[:2], min(1, len(near)))
        if rng.random() < 0.9:  # Otherwise a later cage may overlap it.
            free -= set(cage)
        cages.append(Cage(tuple(cage), _total(rng, cage, grid)))
    clues = _clues(rng, cells, grid, 4, 2 if cages else 6)
    kind = "killer" if cages else "sudoku"
    return Puzzle(kind, 4, 4, cages=tuple(cages), **clues, **LAYOUTS[layout])


def random_kakuro(rng):
    inner = [(r, c) for r in (1, 2) for c in (1, 2, 3)]
    white = sorted(rng.sample(inner, rng.randint(1, 5)))
    grid = [[0] * 4 for _ in range(3)]
    for (r, c), digit in zip(white, rng.sample(range(1, 10), len(white))):
        grid[r][c] = digit
    lines = [[(r, c) for c in range(4)] for r in range(3)]
    lines += [[(r, c) for r in range(3)] for c in range(4)]
    runs = [tuple(run) for line in lines for on, run in groupby(line, white.__contains__) if on]
    cages = tuple(Cage(run, _total(rng, run, grid)) for run in runs)
    return Puzzle("kakuro", 3, 4, cages=cages, **_clues(rng, white, grid, 9, 1))


_randoms = st.randoms(use_true_random=True)
killers = _randoms.map(random_killer)
kakuros = _randoms.map(random_kakuro)
small_puzzles = killers | kakuros

"""The largest puzzles that we take."""

SMALLEST_SUDOKU = 4
LARGEST_SUDOKU = 49
LARGEST_KAKURO = 500
# Far past any real total, and small enough for every solver's arithmetic.
LARGEST_NUMBER = 10**9

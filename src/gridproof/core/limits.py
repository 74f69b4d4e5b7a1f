"""The largest puzzles that we take."""

SMALLEST_SUDOKU = 4
LARGEST_SUDOKU = 49
LARGEST_KAKURO = 500
# Far past any real total, and small enough for every solver's arithmetic.
LARGEST_NUMBER = 10**9

# One puzzle's text, and so one line. The largest Kakuro in JSON takes under half of this.
LONGEST_TEXT = 16_000_000
MOST_LINES = 1_000_000
LONGEST_TYPED_TEXT = 4_000_000
MOST_TYPED_LINES = 10_000
LONGEST_ROW = 20_000  # characters in one row of a typed grid
DEEPEST_NESTING = 64
LARGEST_WORKBOOK = 32_000_000  # bytes, packed or unpacked
MOST_SHEET_CELLS = 1_000_000

"""The most that the page takes. The command line goes further."""

LARGEST_FILE = 6 * 2**20
LARGEST_BODY = LARGEST_FILE * 4 // 3 + 2**12  # Files travel in base 64.
LARGEST_SIDE = 200
MOST_LISTED = 200  # of the puzzles in one file
MOST_EDITS = 100  # that one list of findings offers
MOST_MOVES = 200_000  # of backtracking

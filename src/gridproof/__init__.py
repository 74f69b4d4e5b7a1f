"""Solve, check and audit Sudoku, Killer Sudoku and Kakuro."""

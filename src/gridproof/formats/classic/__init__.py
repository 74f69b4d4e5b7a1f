"""Sudoku as lines, grids and lists of digits."""

"""The formats made for Killer Sudoku."""

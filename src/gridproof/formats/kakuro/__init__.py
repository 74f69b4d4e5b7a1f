"""Kakuro as a grid of clue cells and white cells."""

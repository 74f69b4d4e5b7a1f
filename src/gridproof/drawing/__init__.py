"""Puzzles as pictures: in a terminal, and as one drawing for SVG, PNG and PDF."""

"""Help for people: levels of candidates, explained steps, and a rating."""

from gridproof.hints.api import backtrack, explain, hint, rate
from gridproof.hints.rating import GRADES, Grade, Rating, rate_unique

__all__ = ["GRADES", "Grade", "Rating", "backtrack", "explain", "hint", "rate", "rate_unique"]

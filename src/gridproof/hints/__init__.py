"""Help for people: levels of candidates, explained steps, and a rating."""

"""A module an encoding, each with `encode(program, variables, total)`.

It states that the variables add up to `total`, and may rely on their digits being different.
Some have a `setup(program)` too, which runs once before the cages.
"""

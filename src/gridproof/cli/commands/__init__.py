"""A module a command. Only the one that is asked for is imported."""

"""How the commands show their results to people."""

"""The named ways to make progress. Each looks at a position and changes nothing."""

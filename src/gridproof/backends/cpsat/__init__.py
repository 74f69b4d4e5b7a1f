"""The CP-SAT back end, on ortools."""

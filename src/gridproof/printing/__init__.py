"""Pictures and booklets: asks the solvers what is to be shown, and has `drawing` draw it."""

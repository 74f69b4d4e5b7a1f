"""The SAT back end: a model as CNF, on the solvers of python-sat."""

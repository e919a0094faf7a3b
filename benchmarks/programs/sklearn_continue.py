"""sklearn_continue.py save|add FILE PICKLE: fits and saves the models, or loads them and adds more rows."""

import pickle
import sys
from pathlib import Path

import pandas
from sklearn_rows import Mixed, print_first, read

task, path, saved = sys.argv[1:]
rows = read(path)
if task == "save":
    Path(saved).write_bytes(pickle.dumps(Mixed(rows)))
else:
    model = pickle.loads(Path(saved).read_bytes())
    outcome = pandas.factorize(rows["outcome"], sort=True)[0]
    model.categorical.partial_fit(model.encoded(rows), outcome)
    for names, gaussian in model.gaussians:
        gaussian.partial_fit(rows[names].to_numpy(), outcome)
    print_first(model, rows)

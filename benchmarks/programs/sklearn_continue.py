"""sklearn_continue.py save|add FILE PICKLE: fits and saves the models, or loads them and adds more rows."""

import pickle
import sys
from pathlib import Path

from sklearn_rows import Mixed, categorised, print_first, read

task, path, saved = sys.argv[1:]
rows = read(path)
if task == "save":
    Path(saved).write_bytes(pickle.dumps(Mixed(rows)))
else:
    model, frame = pickle.loads(Path(saved).read_bytes()), categorised(rows)
    outcome = frame["outcome"].cat.codes.to_numpy()
    model.categorical.partial_fit(model.encoded(frame), outcome)
    for names, gaussian in model.gaussians:
        gaussian.partial_fit(frame[names].to_numpy(), outcome)
    print_first(model, rows)

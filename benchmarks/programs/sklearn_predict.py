"""sklearn_predict.py TRAINING CASES WRITER: fits, predicts, and prints CSV through pandas or pyarrow, or JSON."""

import sys

import pyarrow
import pyarrow.csv
from sklearn_rows import Mixed, read

training, cases, writer = sys.argv[1:]
results = Mixed(read(training)).predict(read(cases))
if writer == "pandas":
    results.to_csv(sys.stdout.buffer, index=False)
elif writer == "json":
    results.to_json(sys.stdout.buffer, orient="records", lines=True, double_precision=15)
else:
    pyarrow.csv.write_csv(pyarrow.table(results), sys.stdout.buffer)

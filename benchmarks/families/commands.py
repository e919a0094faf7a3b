"""`predict` and continued training, through the command, beside pandas and scikit-learn."""

from functools import partial

import pandas

from inputs import TEXTBOOK, make_input, spec, table
from measure import (
    DATA,
    agree,
    agree_with_script,
    bayespage,
    build_command,
    cold,
    compare_runs,
    program,
    time_sides,
    warm,
)

from .rows import PEER


def training():
    """Return the path of a CSV file of 10,000 training rows."""
    return make_input("training.csv", partial(table, 10_000))


def cases(count):
    """Return the path of a CSV file of `count` cases, without their outcomes."""
    return make_input(f"cases-{count}.csv", lambda: table(count).drop_columns("outcome"))


def predict(count):
    """Time `predict` from a CSV file to a CSV file, beside the faster of pandas' two engines."""
    model = spec("training", data=training().name, outcome="outcome", **TEXTBOOK)
    outputs = [DATA / f"predicted-{side}.csv" for side in ("ours", "pandas", "pyarrow")]
    ours, *peers = time_sides(
        cold(bayespage("predict", model, cases(count), "--format", "csv", "--quiet"), outputs[0]),
        warm(program("sklearn_predict.py", training(), cases(count), "pandas"), outputs[1]),
        warm(program("sklearn_predict.py", training(), cases(count), "pyarrow"), outputs[2]),
    )
    first, *others = (pandas.read_csv(path, engine="pyarrow").filter(like="class") for path in outputs)
    for other in others:
        agree(first, other)
    yield compare_runs(
        f"`predict`, {count:,} rows, file to file", ours, PEER, min(peers, key=lambda run: run.seconds), 2
    )


def as_json():
    """Time `predict` from a CSV file to JSON lines."""
    model = spec("training", data=training().name, outcome="outcome", **TEXTBOOK)
    outputs = [DATA / f"predicted-{side}.jsonl" for side in ("ours", "pandas")]
    ours, peer = time_sides(
        cold(bayespage("predict", model, cases(100_000), "--format", "jsonl", "--quiet"), outputs[0]),
        warm(program("sklearn_predict.py", training(), cases(100_000), "json"), outputs[1]),
    )
    first, second = (pandas.read_json(path, lines=True) for path in outputs)
    agree(first["posterior"].apply(lambda view: view["class000"]), second["class000"])
    yield compare_runs("`predict`, 100,000 rows to JSON lines", ours, PEER, peer, 2)


def time_update():
    """Time saving the counts of a million rows, and then adding new rows. The peer uses pickle and `partial_fit`."""
    old = make_input("old.csv", partial(table, 1_000_000))
    new = make_input("new.csv", partial(table, 100_000))
    keys = {"outcome": "outcome", **TEXTBOOK}
    counts = DATA / "old.counts.json"
    pickled = DATA / "old.pickle"
    counts.unlink(missing_ok=True)
    ours, peer = time_sides(
        cold(bayespage("count", spec("old", data=old.name, **keys), "-o", counts, "--quiet")),
        warm(program("sklearn_continue.py", "save", old, pickled)),
    )
    yield compare_runs("`count`, a million rows", ours, PEER, peer, 2)
    model = spec("continued", data=[counts.name, new.name], **keys)
    ours, peer = time_sides(cold(build_command(model)), warm(program("sklearn_continue.py", "add", new, pickled)))
    agree_with_script(model.stem, peer)
    yield compare_runs("Those counts and 100,000 new rows to a page", ours, PEER, peer, 2)


BENCHMARKS = {
    "predict-small": partial(predict, 100),
    "predict-large": partial(predict, 1_000_000),
    "predict-json": as_json,
    "continued": time_update,
}

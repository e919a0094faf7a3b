"""A default page with its model card, beside a process that cross-validates and fits LogisticRegressionCV."""

import json
from functools import partial

from inputs import make_input, spec, table
from measure import SITE, Row, build_command, cold, compare_runs, program, time_sides, warm

PEER = "LogisticRegressionCV"


def race(work, path):
    """Time both sides on a CSV file whose last column is the outcome, and give the skill that each found."""
    model = spec(f"card-{path.stem}", data=path)
    ours, peer = time_sides(cold(build_command(model)), warm(program("sklearn_logistic.py", path)))
    yield compare_runs(f"{work} to a page with its card", ours, PEER, peer, 2)
    card = json.loads((SITE / f"{model.stem}.json").read_text(encoding="utf-8"))["assessment"]
    yield Row("Its skill", f"{card['skill']:.3f}", f"{peer.result:.3f}, {PEER}")


def race_on_shape(name, rows, categorical, numeric, outcomes):
    """Race on seeded rows in the shape of a well-known table."""
    path = make_input(f"like-{name}.csv", partial(table, rows, categorical, numeric, outcomes))
    yield from race(f"{rows:,} rows × {categorical + numeric} columns of {outcomes} outcomes", path)


BENCHMARKS = {
    "credit": partial(race_on_shape, "credit", 1000, 13, 7, 2),
    "soybean": partial(race_on_shape, "soybean", 683, 35, 0, 19),
    "mushroom": partial(race_on_shape, "mushroom", 8124, 22, 0, 2),
}

"""NAME.js in Node, one case at a time, beside the npm packages that do the same."""

import json
from functools import partial

from inputs import make_input, messages, spec, table
from measure import (
    HERE,
    SITE,
    agree,
    build_command,
    check_calibrated,
    cold,
    compare_runs,
    output_of,
    program,
    time_sides,
    warm,
)

from .texts import text_spec


def build_script(model, rows):
    """Build our script, and give its path and that of the rows, as JSON, for the peers to learn from."""
    if not (HERE / "node_modules").is_dir():
        output_of(["npm", "ci", "--ignore-scripts"], cwd=HERE)
    cold(build_command(model))()
    path = model.with_suffix(".rows.json")
    path.write_text(json.dumps([list(row.values()) for row in rows.to_pylist()]))
    return SITE / f"{model.stem}.js", path


def interpret(predictors, outcomes, target):
    """Time `interpret` on a table's textbook model, and then on its calibrated one."""
    rows = table(5000, predictors, 0, outcomes)
    path = make_input(f"script-{predictors}.csv", lambda: rows)
    files = build_script(spec(path.stem, data=path.name, outcome="outcome", calibrate=False), rows)
    names = ["ml-naivebayes", "onnxruntime-web"]
    ours, *peers = time_sides(*(warm(program("interpret.js", side, *files)) for side in ["bayespage", *names]))
    for peer in peers:
        agree(ours.result, peer.result)
    name, peer = min(zip(names, peers, strict=True), key=lambda named: named[1].seconds)
    yield compare_runs(f"`interpret`, {predictors} predictors × {outcomes} outcomes", ours, name, peer, target)

    files = build_script(spec(path.stem, data=path.name, outcome="outcome"), rows)
    check_calibrated(path.stem)
    ours, peer = time_sides(*(warm(program("interpret.js", side, *files)) for side in ("bayespage", "ml-naivebayes")))
    yield compare_runs("The same, calibrated", ours, "ml-naivebayes", peer, 5)


def text():
    """Time `interpret` on short messages."""
    rows = messages(20_000)
    files = build_script(text_spec(make_input("script-text.csv", lambda: rows), min_documents=1), rows)
    ours, peer = time_sides(*(warm(program("classify_text.js", side, *files)) for side in ("bayespage", "bayes")))
    agree(ours.result, peer.result)
    yield compare_runs("`interpret`, a short message", ours, "npm `bayes`", peer, 2)


BENCHMARKS = {"22x2": partial(interpret, 22, 2, 10), "35x19": partial(interpret, 35, 19, 5), "message": text}

"""NAME.js in Node, one case at a time, beside the npm packages that do the same."""

import json
from functools import partial

from inputs import made, messages, spec, table
from measure import HERE, SITE, agree, best, building, check_calibrated, cold, compared, output_of, program, warm

from .texts import text_spec


def prepared(model, rows):
    """Build our script, and give its path and that of the rows, as JSON, for the peers to learn from."""
    if not (HERE / "node_modules").is_dir():
        output_of(["npm", "ci", "--ignore-scripts"], cwd=HERE)
    cold(building(model))()
    path = model.with_suffix(".rows.json")
    path.write_text(json.dumps([list(row.values()) for row in rows.to_pylist()]))
    return SITE / f"{model.stem}.js", path


def interpret(predictors, outcomes, target):
    """Time `interpret` on a table's textbook model, and then on its calibrated one."""
    rows = table(5000, predictors, 0, outcomes)
    path = made(f"script-{predictors}.csv", lambda: rows)
    files = prepared(spec(path.stem, data=path.name, outcome="outcome", calibrate=False), rows)
    names = ["ml-naivebayes", "onnxruntime-web"]
    ours, *peers = best(*(warm(program("interpret.js", side, *files)) for side in ["bayespage", *names]))
    for peer in peers:
        agree(ours.result, peer.result)
    name, peer = min(zip(names, peers, strict=True), key=lambda named: named[1].seconds)
    yield compared(f"`interpret`, {predictors} predictors × {outcomes} outcomes", ours, name, peer, target)

    files = prepared(spec(path.stem, data=path.name, outcome="outcome"), rows)
    check_calibrated(path.stem)
    ours, peer = best(*(warm(program("interpret.js", side, *files)) for side in ("bayespage", "ml-naivebayes")))
    yield compared("The same, calibrated", ours, "ml-naivebayes", peer, 5)


def text():
    """Time `interpret` on short messages."""
    rows = messages(20_000)
    files = prepared(text_spec(made("script-text.csv", lambda: rows), min_documents=1), rows)
    ours, peer = best(*(warm(program("classify_text.js", side, *files)) for side in ("bayespage", "bayes")))
    agree(ours.result, peer.result)
    yield compared("`interpret`, a short message", ours, "npm `bayes`", peer, 2)


BENCHMARKS = {"22x2": partial(interpret, 22, 2, 10), "35x19": partial(interpret, 35, 19, 5), "message": text}

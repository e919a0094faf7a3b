"""A large page works out its probabilities from its counts, and so does NAME.js."""

import json

import numpy as np
import pytest
from pytest import approx

import bayespage
from bayespage.learn.calibrated import levels
from support import in_node
from ui.samples import shown


def test_a_large_page_holds_no_probabilities_and_gives_those_of_its_counts(visit, tmp_path):
    counts = np.random.default_rng(0).integers(9, size=(3400, 3))
    table = {f"v{row}": each for row, each in enumerate(counts.tolist())}
    page = visit(f"outcomes: [a, b, c]\npriors: [1, 1, 1]\nsmoothing: 0.5\ncounts: {json.dumps({'code': table})}\n")
    assert json.loads(page.locator("script#data").text_content())["model"]["predictors"][0]["probabilities"] is None

    page.select_option("[name=code]", "v7")
    shares = (counts[7] + 0.5) / (counts.sum(axis=0) + 1700)
    assert shown(page) == approx(dict(zip("abc", shares / shares.sum(), strict=True)))
    script = (tmp_path / "site/model.json").read_text()
    assert json.loads(script)["predictors"][0]["probabilities"][7] == approx(shares)


@pytest.mark.parametrize("calibrate", [False, True])
def test_a_large_script_gives_pythons_numbers_from_fractional_counts(calibrate, monkeypatch):
    monkeypatch.setattr(levels, "_MOST_TABLE_CELLS", 1000)  # The calibrated model keeps the large table as it is.
    random = np.random.default_rng(0)
    rows = {
        "code": [f"é<{row % 500}" for row in range(5000)],
        "side": random.choice(["left", "right"], 5000).tolist(),
        "w": random.uniform(1, 2, 5000).tolist(),
        "y": [f"o{each}" for each in random.integers(21, size=5000)],
    }
    keys = {"weight": {"column": "w", "kind": "frequency"}, "predictors": {"code": {"kind": "categorical"}}}
    classifier = bayespage.fit(rows, outcome="y", calibrate=calibrate, **keys)
    script = classifier.files()["model.js"]
    assert '"probabilities":null' in script and '"probabilities":[' not in script and script.isascii()
    case = {"code": "é<7", "side": "left"}
    assert in_node(classifier, "model.interpret(given)", case) == approx(classifier.model.ask([case]).adjusted[0])

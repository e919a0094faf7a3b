"""Saved counts carry the fitted parameters, so a calibrated model continues without the rows."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayespage.errors import InputError


def draw_patients(rows, seed):
    """Three numbers that overlap, a sign that is asked twice, and a sign of its own."""
    random = np.random.default_rng(seed)
    ill = random.random(rows) < 0.4
    shared = random.normal(ill * 1.2)
    sign = np.where((random.random(rows) < 0.8) == ill, "pos", "neg")
    numbers = {name: (shared + random.normal(0, 0.5, rows)).round(3) for name in "abc"}
    other = np.where((random.random(rows) < 0.7) == ill, "pos", "neg")
    return pd.DataFrame(numbers | {"sign": sign, "twin": sign, "other": other, "y": np.where(ill, "ill", "well")})


ROWS = draw_patients(1000, 0)
STRANGERS = draw_patients(3000, 1)


def measure_skill(classifier, columns=None):
    ill = STRANGERS.y == "ill"
    asked = STRANGERS[columns or classifier.predictors]
    chances = classifier.predict(asked, view="posterior")["posterior_ill"].to_numpy()
    return 1 + np.log(np.where(ill, chances, 1 - chances)).mean() / stats.entropy([ill.mean(), 1 - ill.mean()])


@pytest.fixture
def save(write, command):
    def count(name, rows, earlier=(), keys=""):
        sources = [*earlier, f"{name}.csv"]
        spec = write(f"data: {sources}\noutcome: y\n{keys}", {f"{name}.csv": rows.to_csv(index=False)})
        assert command("count", spec, "-o", f"{name}.counts.json").status == 0
        return f"{name}.counts.json"

    return count


@pytest.fixture
def one_pass(load):
    return load("data: all.csv", {"all.csv": ROWS.to_csv(index=False)})


def test_counts_alone_give_the_calibrated_model(save, load, one_pass):
    classifier = load(f"data: {save('all', ROWS)}")
    assert measure_skill(classifier) > measure_skill(one_pass) - 0.005
    assert classifier.explain({"sign": "pos", "twin": "pos"})["likelihood"]["ill"] == pytest.approx(0.8, abs=0.05)


@pytest.mark.parametrize("in_turn", [True, False])
def test_five_shares_lose_next_to_nothing(save, load, one_pass, in_turn):
    files = []
    for month in range(5):
        saved = save(f"month{month}", ROWS[month::5], files if in_turn else ())
        files = [saved] if in_turn else [*files, saved]
    classifier = load(f"data: {files}")
    for columns in (None, ["a", "b"], ["sign", "other"]):
        assert measure_skill(classifier, columns) > measure_skill(one_pass, columns) - 0.01


def test_the_same_counts_still_give_the_textbook_model_exactly(save, load):
    files = {"new.csv": ROWS[700:].to_csv(index=False), "all.csv": ROWS.to_csv(index=False)}
    continued = load(f"data: [{save('old', ROWS[:700])}, new.csv]\ncalibrate: false", files)
    assert measure_skill(continued) == pytest.approx(measure_skill(load("data: all.csv\ncalibrate: false")), abs=1e-9)


def test_new_rows_may_bring_a_column_an_attribute_and_an_outcome(save, load, one_pass):
    rare = draw_patients(30, 2).assign(y="injured", other="unclear")
    new = pd.concat([ROWS[600:], rare]).to_csv(index=False)
    classifier = load(f"data: [{save('old', ROWS[:600].drop(columns='twin'))}, new.csv]", {"new.csv": new})
    assert classifier.explain({"other": "unclear"})["decision"] == "injured"
    assert measure_skill(classifier) > measure_skill(one_pass) - 0.02


def test_counts_with_no_parameters_still_inform_a_numbers_table(save, load):
    old = save("old", ROWS, keys="calibrate: false")
    new = draw_patients(50, 3)
    new.loc[5:, "a"] = np.nan
    classifier = load(f"data: [{old}, new.csv]", {"new.csv": new.to_csv(index=False)})
    assert classifier.model.calibration
    for value in (-0.5, 1.5):
        ill, well = stats.norm.pdf(value, [1.2, 0], np.sqrt(1.25))
        assert classifier.explain({"a": value})["likelihood"]["ill"] == pytest.approx(ill / (ill + well), abs=0.04)


@pytest.mark.parametrize("is_merged_first", [False, True])
def test_numbers_keep_their_cases_when_outcomes_are_merged_or_parted(save, load, is_merged_first):
    merging = "outcomes: {sick: {from: [ill, poorly]}, fine: {from: [well]}}"
    rows = ROWS.assign(y=ROWS.y.mask((ROWS.y == "ill") & (ROWS.index % 2 == 0), "poorly"))
    saved = save("all", rows, keys=merging if is_merged_first else "")
    classifier = load(f"data: {saved}\n" + ("" if is_merged_first else merging))
    ill, well = stats.norm.pdf(1.5, [1.2, 0], np.sqrt(1.25)) * ROWS.y.value_counts()[["ill", "well"]]
    chances = classifier.explain({"a": 1.5})["posterior"]
    assert chances["well" if is_merged_first else "fine"] == pytest.approx(well / (ill + well), abs=0.04)


def test_a_column_of_the_counts_may_be_ignored(save, load):
    classifier = load(f"data: {save('all', ROWS)}\nignore: [twin, a, b]")
    assert classifier.explain({"sign": "pos", "other": "pos"})["likelihood"]["ill"] == pytest.approx(28 / 31, abs=0.04)


def test_survey_weights_teach_as_effective_cases(save, load, one_pass):
    keys = "weight: {column: w, kind: survey}"
    files = [save(f"share{share}", ROWS[share::2].assign(w=5000.5), keys=keys) for share in range(2)]
    assert measure_skill(load(f"data: {files}")) > measure_skill(one_pass) - 0.01


def test_a_numbers_cases_are_pooled(save, tmp_path):
    saved = json.loads((tmp_path / save("all", ROWS)).read_text())
    for points in saved["points"]:
        assert len(points["values"]) <= 96
        assert {outcome: sum(cases) for outcome, cases in points["cases"].items()} == ROWS.y.value_counts().to_dict()


def test_damaged_parameters_are_refused(save, load, tmp_path):
    path = tmp_path / save("all", ROWS)
    saved = json.loads(path.read_text())
    saved["lesson"]["predictors"][0]["knots"].pop()
    path.write_text(json.dumps(saved))
    with pytest.raises(InputError, match="damaged"):
        load(f"data: {path.name}")

"""A far-off number counts, and every interface names it."""

import csv
import io
import json

import pandas as pd
import pytest

from support import in_node

STATED = """
outcomes: [ill, well]
focus: ill
probabilities:
  heat: {mean: [39, 37], sd: [1, 0.5]}
  age: {cuts: [50], lr: [0.5, 2]}
  rash: {present: [60%, 10%]}
predictors:
  heat: {unit: °C, units: {°F: {times: 0.555556, plus: -17.7778}}, missing: [999]}
  age: {range: [0, 120], when: {rash: present}}
  pulse: {evidence: false, range: [20, 250]}
actions: [{below: 50%, say: Wait}, {say: Treat}]
"""
ROWS = "heat,y\n" + "".join(f"{36 + row % 2 * 2 + row / 50},{'AB'[row % 2]}\n" for row in range(60))
FILES = {"d.csv": ROWS, "cases.csv": "heat\n39\n3900\n"}


def test_python_and_the_script_name_the_same_numbers(load):
    expected = [
        ({"heat": 43}, None, "Treat"),  # Four deviations above the mean of 39.
        ({"heat": 43.1}, ["heat"], None),
        ({"heat": 102}, ["heat"], None),
        ({"heat": "102 °F"}, None, "Treat"),
        ({"heat": "39 °F"}, ["heat"], None),
        ({"heat": 999, "rash": "absent"}, None, "Wait"),
        ({"heat": 3.9, "age": 470, "rash": "present"}, ["heat", "age"], None),
        ({"age": 470, "rash": "absent", "pulse": 900}, None, "Wait"),  # Neither number counts.
    ]
    classifier = load(STATED)
    cases = [case for case, _, _ in expected]
    scripted = in_node(classifier, "given.map((each) => model.explain(each))", cases)
    for results in (map(classifier.explain, cases), scripted):
        assert [(each.get("unusual"), each["action"]) for each in results] == [each[1:] for each in expected]


@pytest.mark.parametrize(
    "keys", ["", "calibrate: false", "predictors: {heat: {kind: lognormal}}", "network: {y: {}, heat: {parents: [y]}}"]
)
def test_a_far_off_number_still_counts(load, keys):
    classifier = load(f"data: d.csv\noutcome: y\n{keys}", FILES)
    cases = [{"heat": 39}, {"heat": 3900}]
    scripted = in_node(classifier, "given.map((each) => model.explain(each))", cases)
    for usual, slip in (map(classifier.explain, cases), scripted):
        assert "unusual" not in usual
        assert (slip["unusual"], slip["ignored"]) == (["heat"], [])
        assert slip["posterior"] != classifier.explain({})["posterior"]


def test_a_frame_gets_a_warning_and_can_get_a_column(load):
    classifier = load("data: d.csv", FILES)
    cases = pd.DataFrame({"heat": [39, 3900, None]})
    with pytest.warns(UserWarning, match="may be slips.*1 for `heat`"):
        assert list(classifier.predict(cases)) == ["decision", "adjusted_A", "adjusted_B", "ignored"]
        assert classifier.predict(cases, unusual=True)["unusual"].tolist() == ["", "heat", ""]


def test_the_command_marks_the_row(write, command):
    write("data: d.csv\noutcome: y", FILES)
    table = command("predict", "model.yaml", "cases.csv")
    assert "1 for `heat`" in table.err
    assert [line.split()[-1] for line in table.out.splitlines()][::2] == ["unusual", "heat"]
    lines = command("predict", "model.yaml", "cases.csv", "--format", "jsonl").out.splitlines()
    assert [json.loads(line).get("unusual") for line in lines] == [None, ["heat"]]
    text = command("predict", "model.yaml", "cases.csv", "--format", "csv", "--unusual").out
    assert [row["unusual"] for row in csv.DictReader(io.StringIO(text))] == ["", "heat"]


def test_an_expected_action_that_is_withheld_says_why(refusal):
    assert "`heat` is so far off" in refusal(STATED + "expect: [{given: {heat: 390}, action: Treat}]")

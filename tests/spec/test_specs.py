"""Mistakes in a spec are explained, all in one run, and its limits hold."""

import json

import jsonschema
import pytest
import yaml

from support import HAIR, ROOT, as_csv


def test_labels_stay_as_they_are_typed(load):
    classifier = load("outcomes: [yes, no]\ncounts: {010: {1.10: [1, 2e1], null: [3, 4]}}")
    assert (classifier.outcomes, classifier.predictors) == (["yes", "no"], ["010"])
    assert classifier.model.predictors[0].attributes == ("1.10", "null")


@pytest.mark.parametrize(
    "priors", ["[3, 2, 1]", "3:2:1", "3 2 1", "3, 2, 1", "{italian: 16.7%, French: 50%, German: 33.3%}"]
)
def test_the_forms_of_priors(load, priors):
    assert load(f"{HAIR}priors: {priors}").model.priors == pytest.approx([1 / 2, 1 / 3, 1 / 6], abs=1e-3)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("prior: [1, 1, 1]", "did you mean `priors`"),
        ("outcomes: [a, b]", "given twice"),
        ("priors: 1 in 100", "takes numbers, not `1 in 100`"),
        ("priors: [1, 1]", "2 numbers for 3 outcomes"),
        ("priors: {French: 1, German: 1}", "lacks `Italian`"),
        ("priors: [50%, 30%, 10%]", "total 90%"),
        ("costs: [1, -1, 1]", "-1"),
        ("smoothing: lots", "`none` or a number"),
        ("predictors: {hiar: {label: Hair}}", "did you mean `hair`"),
        ("predictors: {hair: {kind: gausian}}", "did you mean `gaussian`"),
        ("predictors: {hair: {cuts: [1]}}", "kind: binned"),
        ("title: Hair: a study", "put quotes"),
        ("weight: n", "only to a model from `data`"),
        ("data: d.csv", "both"),
        ("title: !!python/name:os.system x", "YAML tag"),
        ("expect: [{given: {hair: Red}, decision: French}]", "not one that the model knows"),
    ],
)
def test_a_mistake_is_named_with_its_line(refusal, line, words):
    message = refusal(HAIR + line)
    assert "model.yaml:6" in message and words in message, message


def test_one_run_reports_every_mistake(refusal):
    message = refusal(HAIR.replace("[5, 7, 4]", "[5, x, 4]") + "titel: T\nvariance: big\ntitel: U")
    assert all(f"model.yaml:{line}:" in message for line in (4, 6, 7, 8))


@pytest.mark.parametrize(
    ("spec", "files", "limit"),
    [
        ("title: " + "x" * 20_000_001, {}, "20 MB"),
        ("title: " + "[" * 100_000, {}, "50 levels"),
        ("title:\n" + "- &a0 [x]\n" + "".join(f"- &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(9)), {}, "2 million"),
        ("data: d.csv", {"d.csv": "x,y\n" + "a,P\nb,Q\n" * 50 + "x" * 5_000_000 + ",P\n"}, "4 MB"),
        (
            "data: d.csv",
            {"d.csv": as_csv([[f"c{n}" for n in range(20_002)], *[[1] * 20_002] * 2])},
            "20,000 predictors",
        ),
        ("data: d.csv\noutcome: y", {"d.csv": "x,y\n" + "".join(f"a,o{n}\n" for n in range(2001))}, "2,000 outcomes"),
        (
            "data: d.csv\npredictors: {x: {kind: categorical}}",
            {"d.csv": "x,y\n" + "".join(f"a{n},{'PQ'[n % 2]}\n" for n in range(20_001))},
            "20,000 attributes",
        ),
        (
            "data: d.csv\noutcome: y\npredictors: {x: {kind: categorical}}",
            {"d.csv": "x,y\n" + "".join(f"a{n},o{n % 1500}\n" for n in range(15_000))},
            "20 million",
        ),
    ],
    ids=range(8),
)
def test_input_past_a_limit_is_refused_by_its_name(refusal, spec, files, limit):
    assert limit in refusal(spec, files)


def test_the_schema_takes_the_examples_and_not_a_misspelt_key(command):
    validator = jsonschema.Draft7Validator(json.loads(command("schema").out))

    def as_an_editor_reads(text):
        return json.loads(json.dumps(yaml.safe_load(text)))

    for path in (ROOT / "models").glob("*.yaml"):
        validator.validate(as_an_editor_reads(path.read_text(encoding="utf-8")))
    assert not validator.is_valid(as_an_editor_reads(HAIR + "predictors: {hair: {lable: x}}"))

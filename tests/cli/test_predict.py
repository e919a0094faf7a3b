"""Results for files of cases, and for frames."""

import csv
import io
import json
import subprocess
import sys

import pytest

from support import HAIR

SPEC = HAIR + "smoothing: none"
FRENCH = [25 / 49, 2 / 10]  # For Dark and Blue, and for Others alone.


@pytest.fixture
def predicted(write, command):
    def results(cases, spec=SPEC):
        ran = command("predict", write(spec, {"cases.csv": cases}), "cases.csv", "--format", "jsonl")
        assert ran.status == 0, ran.err
        return [json.loads(line) for line in ran.out.splitlines()]

    return results


@pytest.mark.parametrize(
    "cases",
    [
        "hair,eye\nDark,Blue\n,Others\n",
        "Cases\n\nEYE;name;Hair\nblue;Ann;dark\n\nOthers;Bob;?\n".encode("utf-16"),
        "Dark Blue French\n? Others German\n",
    ],
)
def test_columns_go_by_name_or_else_by_position(predicted, cases):
    assert [result["adjusted"]["French"] for result in predicted(cases)] == pytest.approx(FRENCH)


def test_a_header_may_have_the_questions_labels(predicted):
    spec = SPEC + "\npredictors: {hair: {label: Hair colour}, eye: {label: Eye colour}}"
    results = predicted("Eye colour,Hair colour\nBlue,Dark\nOthers,\n", spec)
    assert [result["adjusted"]["French"] for result in results] == pytest.approx(FRENCH)


def test_an_unknown_answer_is_named(predicted):
    [result] = predicted("hair,eye\nRed,Others\n")
    assert (result["ignored"], result["adjusted"]["French"]) == (["hair"], pytest.approx(0.2))


def test_lone_texts_and_numbers_keep_their_commas(predicted):
    assert [each["decision"] for each in predicted("a, b, b\nb, a, a\n", "tokens: {P: [a], Q: [b]}")] == ["Q", "P"]
    gaussian = "outcomes: [P, Q]\nprobabilities: {x: {mean: [37, 38], sd: [1, 1]}}"
    assert [each["decision"] for each in predicted("37,4\n37,6\n", gaussian)] == ["P", "Q"]


def test_standard_input_to_a_table(write):
    call = [sys.executable, "-m", "bayespage", "predict", write(SPEC), "-"]
    lines = subprocess.run(call, input="eye\nOthers\n", capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line.split() for line in lines] == [
        ["decision", "French", "German", "Italian", "ignored"],
        ["German", "0.2000", "0.6000", "0.2000"],
    ]


def test_csv_holds_no_live_formula(write, command):
    write("outcomes: [=A1, -1]\ncounts: {p: {x: [9, 1], y: [1, 9]}}", {"cases.csv": "p,who\nx,@SUM(1)\ny,-5\n"})
    ran = command("predict", "model.yaml", "cases.csv", "--format", "csv", "--keep", "who")
    assert [row[:2] for row in csv.reader(io.StringIO(ran.out))] == [
        ["who", "decision"],
        ["'@SUM(1)", "'=A1"],
        ["-5", "-1"],
    ]


def test_the_last_line_end_changes_nothing(predicted):
    spec = "outcomes: [P, Q]\nprobabilities: {m: {mean: [4, 3700], sd: [9, 9]}, n: {mean: [44, 44], sd: [9, 9]}}"
    cases = "m\tn\n3,700\t44,5\n12.5\t44"
    assert predicted(cases, spec) == predicted(cases + "\n", spec)


@pytest.mark.parametrize("written_as", ["table", "csv", "jsonl"])
def test_predicting_does_not_load_pandas(write, tmp_path, written_as):
    write("outcomes: [a, b]\nprobabilities: {sign: {present: [0, 0]}}", {"cases.csv": "sign,id\npresent,=1\nodd,2\n"})
    arguments = ["predict", "model.yaml", "cases.csv", "--keep", "id", "--format", written_as]
    program = f"import sys, bayespage.cli as cli; assert cli.main({arguments}) == 0 and 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_the_notices_of_the_model_are_shown(write, command):
    write("", {"d.csv": "x,y\n" + "a,P\nb,Q\n" * 9, "cases.csv": "x\na\n"})
    assert "the outcome is taken to be the last column" in command("predict", "d.csv", "cases.csv").err
    assert command("predict", "d.csv", "cases.csv", "--outcome", "y").err == ""
    assert command("predict", "d.csv", "cases.csv", "--quiet").err == ""


SETTINGS = """
outcomes: [ill, well]
settings: {Screening: [1, 9], Clinic: [1, 1]}
probabilities: {rash: {present: [60%, 20%]}}
"""


def test_a_setting_gives_its_priors(write, command):
    write(SETTINGS, {"cases.csv": "rash\npresent\n"})
    ran = command("predict", "model.yaml", "cases.csv", "--format", "jsonl", "--setting", "Clinic")
    assert json.loads(ran.out)["posterior"]["ill"] == pytest.approx(0.6 / 0.8)
    assert "did you mean `Clinic`" in command("predict", "model.yaml", "cases.csv", "--setting", "Clinik").err


def test_an_expectation_may_name_its_setting(load, refusal):
    expect = "expect:\n- {given: {rash: present}, posterior: {ill: 0.25}}\n- {given: {rash: present}, setting: "
    assert load(SETTINGS + expect + "Clinic, posterior: {ill: 0.75}}").settings == ["Screening", "Clinic"]
    assert "it is 0.75" in refusal(SETTINGS + expect + "Clinic, posterior: {ill: 0.25}}")
    assert "model.yaml:7: `Ward` is not a setting" in refusal(SETTINGS + expect + "Ward, decision: ill}")

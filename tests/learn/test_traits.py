"""Identification keys: their cells, their numbers, their errors and their groups."""

import json
import random
from statistics import NormalDist

import pytest

import bayespage
from bayespage.cells.traits import read_range, read_states
from support import ROOT, as_csv, assert_close, in_node

MATRIX = """\
tree,foliage,edge,length
Beech,deciduous,smooth; toothed (rarely),4-10
Holly,evergreen,spiny,6 to 14
Box,evergreen,?,?
"""
SPEC = "traits: k.csv\ngroup_by: foliage\n"


@pytest.mark.parametrize("cell", ["8-20", "8–20", "8 to 20", "[8, 20]", "[8,20]", "8 cm - 20 cm", "(5-)8-20(-25)"])
def test_a_range_may_be_written_in_many_ways(cell):
    assert read_range(cell)[:2] == (8, 20)


@pytest.mark.parametrize(
    ("cell", "ends"), [("-5--2", (-5, -2)), ("[1,5, 2,5]", (1.5, 2.5)), ("1e-3", (0.001, 0.001)), ("[0]", (0, 0))]
)
def test_a_dash_or_a_comma_may_be_part_of_a_number(cell, ends):
    assert read_range(cell)[:2] == ends


@pytest.mark.parametrize("cell", ["up to 20 cm", "Up to 20cm", "to 20(-25) cm"])
def test_a_greatest_size_is_a_range_from_nothing(cell):
    assert read_range(cell) == (0, 20, "cm")


@pytest.mark.parametrize(("header", "is_asked"), [("Latin name", False), ("Notes", False), ("Bark", True)])
def test_a_small_key_does_not_ask_for_a_name(load, header, is_asked):
    rows = f"tree,edge,{header}\nBox,smooth,Buxus\nHolly,spiny,Ilex\nBeech,smooth,Fagus\n"
    assert (header in load("traits: k.csv", {"k.csv": rows}).predictors) == is_asked


def test_states_are_split_outside_round_brackets():
    assert read_states("[a & b (Rarely) | c (x, y), a]") == {"a": 1, "b": 0.1, "c (x, y)": 1}


def load_column(load, cells, keys=""):
    rows = [[f"S{row}", cell, "ab"[row % 2]] for row, cell in enumerate(cells)]
    return load("traits: k.csv\n" + keys, {"k.csv": as_csv([["name", "x", "other"], *rows])})


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("red or pink", "red; pink"),
        ("Red/brown", "red; brown"),
        ("pink to brown", "pink; brown"),
        ("red; brown (rare)", "red; brown (rarely)"),
        ("red, sometimes pink", "red; pink (rarely)"),
        ("red or rarely brown", "red; brown (rarely)"),
        ("Unknown", "?"),
    ],
)
def test_a_cell_in_a_flora_s_words_gives_the_plain_cell_s_key(load, written, plain):
    [found, expected] = [load_column(load, ["red", "brown", cell]).model.predictors[0] for cell in (written, plain)]
    assert [name.lower() for name in found.attributes] == list(expected.attributes)
    assert found.probabilities == pytest.approx(expected.probabilities)


@pytest.mark.parametrize("state", ["more or less round", "rarely round", "round (1 or 2 lobes)"])
def test_words_that_join_no_states_are_part_of_one(load, state):
    assert set(load_column(load, ["round", "flat", state]).model.predictors[0].attributes) == {"round", "flat", state}


def test_a_listed_state_is_never_split(load):
    keys = "predictors: {x: {attributes: [black, white, black/white]}}"
    key = load_column(load, ["black", "white", "white; black/white"], keys + "\nmistakes: 0")
    assert key.explain({"x": "black/white"})["posterior"]["S2"] == 1


def test_sizes_with_thousands_marks_are_not_split_into_states(load, refusal):
    files = {"k.csv": 'name,height\nA,"1,000-2,000"\nB,"800-1,200"\nC,500\n'}
    assert "k.csv:2: the mark in `1,000-2,000` could stand for" in refusal("traits: k.csv", files)
    assert load("traits: {file: k.csv, decimal: .}").explain({"height": 1600})["decision"] == "A"


def test_a_column_of_names_is_no_question_unless_the_spec_says_so(load):
    names = [f"Fagus {letter}" for letter in "abcdefghijkl"]
    key = load_column(load, names)
    assert key.predictors == ["other"] and "left out `x`" in str(key.notices[0])
    assert load_column(load, names, "predictors: {x: {kind: categorical}}").predictors == ["x", "other"]


def test_any_cells_give_a_key_or_a_clear_error(load):
    chance = random.Random(0)
    pieces = [*"0189-–.,;|&[]()? e", " to ", "(rarely)", "cm", "red", "1e308", "1e-320", "４"]
    built = 0
    for _ in range(150):
        cell = "".join(chance.choices(pieces, k=chance.randint(1, 5)))
        rows = [["name", "size", "colour"], ["A", "1-3", "red"], ["B", "2-9", "blue"], ["C", cell, cell]]
        try:
            key = load("traits: {file: k.csv, delimiter: ','}", {"k.csv": as_csv(rows)})
        except bayespage.InputError as error:
            assert "k.csv:4" in str(error)
        else:
            assert sum(key.explain({"size": 2, "colour": "red"})["posterior"].values()) == pytest.approx(1), cell
            built += 1
    assert built


def test_states_share_their_cell_and_an_unknown_one_takes_the_mean(load):
    beech = 0.95 / 11 + 0.05 / 3
    holly = 0.05 / 3
    total = 1.5 * (beech + holly)
    result = load(SPEC, {"k.csv": MATRIX}).explain({"edge": "toothed"})
    assert_close(result["posterior"], {"Beech": beech / total, "Holly": holly / total, "Box": 1 / 3})
    assert_close(result["groups"], {"deciduous": beech / total, "evergreen": holly / total + 1 / 3})


def test_a_range_is_a_normal_curve_above_the_mistakes(load):
    beech = 0.95 * NormalDist(7, 1.5).pdf(5) + 0.05 / 10
    holly = 0.95 * NormalDist(10, 2).pdf(5) + 0.05 / 10
    total = 1.5 * (beech + holly)
    result = load(SPEC, {"k.csv": MATRIX}).explain({"length": 5})
    assert_close(result["posterior"], {"Beech": beech / total, "Holly": holly / total, "Box": 1 / 3})


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Yew,evergreen,smooth,4-1", ["runs backwards", "`1 to 4`"]),
        ("Yew,evergreen,smooth,1-4o4", ["not a range", "kind: categorical"]),
        ("Box,evergreen,smooth,1-4", ["second row for `Box`"]),
        (",evergreen,smooth,1-4", ["has no `tree`"]),
    ],
)
def test_a_bad_row_is_refused_with_its_line(refusal, row, words):
    message = refusal(SPEC, {"k.csv": MATRIX + row})
    assert [each for each in ["k.csv:5", *words] if each not in message] == []


def test_a_key_cannot_be_editable(refusal):
    assert "cannot be `editable`" in refusal(SPEC + "editable: true", {"k.csv": MATRIX})


def test_a_missing_picture_is_refused_with_its_line(command, write):
    path = write("traits: k.csv", {"k.csv": "tree,edge,image\nBox,smooth,\nHolly,spiny,holly.svg\n"})
    assert "k.csv:3: there is no picture `holly.svg`" in command("build", path).err


def test_init_knows_a_key_and_a_bare_build_points_to_it(command, tmp_path):
    (tmp_path / "k.csv").write_text(MATRIX.replace("tree", "species"))
    assert "`traits:`" in command("build", "k.csv").err
    assert command("init", "k.csv").status == 0
    assert bayespage.load(tmp_path / "models/k.yaml").explain({"edge": "spiny"})["decision"] == "Holly"


def test_a_survey_with_names_and_bands_is_no_key(command, tmp_path):
    rows = [[f"Person {n}", ["18-24", "25-34", "35-44"][n % 3], "ab"[n % 2]] for n in range(60)]
    (tmp_path / "s.csv").write_text(as_csv([["name", "age", "vote"], *rows]))
    assert command("init", "s.csv").status == 0
    assert "traits" not in (tmp_path / "models/s.yaml").read_text()


def test_predict_has_a_column_for_each_group(command, tmp_path):
    (tmp_path / "cases.csv").write_text("form\nneedle\n")
    header, row = command("predict", ROOT / "models/tree-leaves.yaml", "cases.csv", "--format", "csv").out.splitlines()
    cells = dict(zip(json.loads(f"[{header}]"), row.split(","), strict=True))
    assert float(cells["group_evergreen"]) == pytest.approx(0.624)


@pytest.mark.parametrize("seed", range(6))
def test_both_evaluators_agree_on_random_keys(load, seed):
    chance = random.Random(seed)
    colours = ["red", "red; blue (rarely)", "[blue, green]", "?"]
    sizes = ["1-3", "2 to 40", "7", "0", "?", "-4--1"]
    rows = [[f"S{n}", chance.choice("xy?"), chance.choice(colours), chance.choice(sizes)] for n in range(12)]
    matrix = as_csv([["name", "kind", "colour", "size"], ["S", "x", "red; blue; green", "2-5"], *rows])
    key = load(f"traits: k.csv\ngroup_by: kind\nmistakes: {[0, 0.05, 1][seed % 3]}", {"k.csv": matrix})
    answers = ["", "red", "red | green", "blue: 0.8 | red: 0.2", "pink"]
    cases = [{"colour": colour, "size": size} for colour in answers for size in ["", "2,5", "-3", "90", "1e200", "x"]]
    for case, explained in zip(cases, in_node(key, "given.map((each) => model.explain(each))", cases), strict=True):
        del explained["contributions"]
        assert_close(explained, key.explain(case))


FLOWERS = "plant,flowers\nA,{}\nB,June\nC,Dec\n"


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("May-Jul", "May; June; July"),
        ("may to July", "May; June; July"),
        ("Nov–Feb", "November; December; January; February"),
        ("Mar or May-Jun; Aug-Sep (rarely)", "March; May; June; August (rarely); September (rarely)"),
        ("(Apr-)May-Jun(-Jul)", "April (rarely); May; June; July (rarely)"),
        ("any", "June; December"),
    ],
)
def test_a_span_of_months_covers_each_of_them(load, written, plain):
    found, expected = (load("traits: k.csv", {"k.csv": FLOWERS.format(cell)}) for cell in (written, plain))
    assert found.model.predictors[0].attributes == expected.model.predictors[0].attributes
    assert_close(found.model.predictors[0].probabilities, expected.model.predictors[0].probabilities)


def test_a_month_is_answered_in_any_spelling(load):
    key = load("traits: k.csv\nmistakes: 0", {"k.csv": FLOWERS.format("May-Jul")})
    assert key.model.predictors[0].attributes == ("May", "June", "July", "December")
    cases = [{"flowers": "Jun"}, {"flowers": "JUNE"}]
    for result in [*map(key.explain, cases), *in_node(key, "given.map((each) => model.explain(each))", cases)]:
        assert_close(result["posterior"], {"A": 1 / 4, "B": 3 / 4, "C": 0.0})


def test_a_cell_among_months_that_is_no_period_is_refused(refusal):
    assert "k.csv:2: `flowers` holds `May-Jull`" in refusal("traits: k.csv", {"k.csv": FLOWERS.format("May-Jull")})


def test_any_is_every_state_unless_it_is_listed_as_one(load):
    files = {"k.csv": "bird,bill\nA,red\nB,black\nC,Any\n"}
    assert_close(load("traits: k.csv\nmistakes: 0", files).explain({"bill": "red"})["posterior"]["C"], 1 / 3)
    listed = load("traits: k.csv\nmistakes: 0\npredictors: {bill: {attributes: [red, black, Any]}}", files)
    assert listed.explain({"bill": "red"})["posterior"]["C"] == 0

"""Python and the script read the same answers, however they are typed."""

import pytest

from support import assert_close, in_node

UNITS = """
outcomes: [ill, well]
probabilities:
  heat: {mean: [39, 37], sd: [1, 1]}
  level: {cuts: [5], lr: [0.5, 4]}
  dose: {mean: [1, 2], sd: [1, 1]}
focus: ill
predictors:
  heat: {unit: °C, units: {°F: {times: 0.5555555555555556, plus: -17.77777777777778}}}
  level: {unit: mg/L, units: {µg/dL: 0.01}}
  dose: {unit: mU, units: {MU: 1e9}}
"""
KINDS = """
data: |
  mass,times,note,signs,colour,y
  1.5,1,hello there,A; B,red,P
  2.5,2,hello there you,B,red,P
  3.5,0,good bye,none,blue,Q
  5.5,3,good bye you,A,blue,Q
predictors: {times: {kind: count}, note: {kind: text}, signs: {kind: choices}}
"""


def explain_both(classifier, cases):
    scripted = in_node(classifier, "given.map((each) => model.explain(each))", cases)
    return list(zip(map(classifier.explain, cases), scripted, strict=True))


def test_a_unit_may_be_typed_as_people_type_it(load):
    typed = [("heat", text, 38) for text in ("100.4F", "100.4 f", "100.4 ºF", "38 C", "38c", "38 ℃", "38 deg C")]
    typed += [("level", text, 6) for text in ("6 mg/l", "6MG/L", "600 ug/dl", "600 mcg/dL", "600 μg/dL", ">6 mg/l")]
    classifier = load(UNITS)
    results = explain_both(classifier, [{name: text} for name, text, _ in typed])
    for (name, _, number), both in zip(typed, results, strict=True):
        for result in both:
            assert_close(result["posterior"], classifier.explain({name: number})["posterior"], 1e-9)


def test_cells_may_lack_the_degree_sign_of_their_unit(load):
    rows = "heat,y\n38.5 C,P\n39.5 °C,P\n36.5 C,Q\n37.5 C,Q\n"
    classifier = load("data: d.csv\npredictors: {heat: {unit: °C}}", {"d.csv": rows})
    assert classifier.model.predictors[0].mean.tolist() == [39, 37]


def test_a_spelling_that_could_be_either_of_two_units_is_neither(load):
    for result in explain_both(load(UNITS), [{"dose": "1 mu", "heat": "311 K"}])[0]:
        assert result["ignored"] == ["heat", "dose"]


@pytest.mark.parametrize("empty", [[], {}, [""]])
def test_an_empty_list_or_map_is_read_alike(load, empty):
    classifier = load(KINDS)
    for python, script in explain_both(classifier, [{name: empty} for name in classifier.predictors]):
        assert script["ignored"] == python["ignored"]
        assert_close(script["posterior"], python["posterior"])

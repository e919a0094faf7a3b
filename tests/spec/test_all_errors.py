"""One run reports all of a spec's errors, and none that only follows from another."""

import pytest

import bayespage

MISTAKES = {
    "probabilities": """\
        titel: Colds                        # did you mean `title`
        outcomes: [cold, flu]
        probabilities:
          cough: {dry: [0.5, x], wet: [0.5, 0.5]}         # not `x`
          fever: {high: [0.5, 0.5], low: [0.4, 0.5]}      # total 0.9
          swab: {detects: flu, sensitivty: 0.9, specificity: 0.8}   # did you mean `sensitivity`
        predictors:
          cough: {label: Cough}
          fevre: {label: Fever}             # did you mean `fever`
          fever: {range: [2, 1]}            # `[lowest, highest]`
        priors: [50%, 30%]                  # total 80%
        costs: [1, 2, 3]                    # 3 numbers for 2 outcomes
        weight: n                           # only to a model from `data`
        language: xx                        # no words in `xx`
        hide: [whyy]                        # did you mean `why`
        """,
    "rows": """\
        data: gone.csv                      # no file `gone.csv`
        test: lost.csv                      # no file `lost.csv`
        variance: big                       # not `big`
        predictors:
          x: {kind: binnd, cuts: [1]}       # did you mean `binned`
          y: {kind: binned, cuts: [2, 1]}   # must rise
          z: {attributes: [a, a]}           # `a` twice
        priors: [0, 0]                      # all 0
        templates: own                      # no folder
        """,
    "good keys": """\
        counts: gone.csv                    # no file `gone.csv`
        outcomes: [a, b]
        priors: {a: 1}                      # lacks `b`
        costs: 1:x                          # not `1:x`
        language: xx                        # no words in `xx`
        """,
    "tokens": """\
        tokens: {spam: [win], ham: [lunch]}
        method: chian                       # did you mean `chain`
        predictors: {txt: {label: Mail}}    # did you mean `text`
        priors: [1]                         # 1 numbers for 2 outcomes
        """,
    "network": """\
        network:
          a: {states: [y, n], table: [0.5, 2]}            # at most 1
          b: {states: [y, n], parents: [c], table: []}    # `c` is not a node
        calibrate: perhaps                  # not `perhaps`
        """,
    "misspelt outcomes": """\
        outcommes: [a, b]                   # did you mean `outcomes`
        counts: {x: {p: [1, 2], q: [2, 1]}}
        """,
    "misspelt source": """\
        dta: rows.csv                       # did you mean `data`
        network: {search: tan}
        """,
    "no source": """\
        cuonts: {x: {p: [1, 2]}}            # did you mean `counts`
        """,
}


def problems_of(load, spec):
    with pytest.raises(bayespage.InputError) as caught:
        load(spec)
    return caught.value.problems


@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_is_reported_on_its_line_and_nothing_else_is(load, name):
    lines = enumerate(MISTAKES[name].splitlines(), start=1)
    wanted = {number: line.split("# ")[1] for number, line in lines if "# " in line}
    problems = problems_of(load, MISTAKES[name])
    assert sorted({problem.at.line for problem in problems}) == list(wanted)
    for number, words in wanted.items():
        assert any(words in f"{each.message} {each.hint}" for each in problems if each.at.line == number), words


def test_the_errors_come_in_the_order_of_their_lines(load):
    lines = [problem.at.line for problem in problems_of(load, MISTAKES["probabilities"])]
    assert lines == sorted(set(lines))


def test_a_spec_that_is_all_mistakes_gives_only_its_first(load):
    assert len(problems_of(load, f"data: d.csv\npriors: [{'x, ' * 5000}]")) == 50


def test_an_aliased_entry_is_blamed_on_its_own_line(load):
    spec = "outcomes: [a, b]\nprobabilities: {x: {mean: [1, 2], sd: [1, 1]}, y: {present: [0.1, 0.2]}}\n"
    [problem] = problems_of(load, spec + "predictors:\n  x: &same {kind: gaussian}\n  y: *same")
    assert problem.at.line == 5


def test_a_frame_is_not_looked_for_as_a_file():
    with pytest.raises(bayespage.InputError) as caught:
        bayespage.fit({"x": list("abab"), "y": list("PQPQ")}, priors=[1, 2, 3])
    assert [problem.message for problem in caught.value.problems] == ["`priors` has 3 numbers for 2 outcomes"]

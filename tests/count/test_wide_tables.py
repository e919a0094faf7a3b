"""Columns that are counted and fitted as one array each get what they would get alone."""

import numpy as np
import pandas
import pytest

import bayespage
from support import assert_close


def make_frame(rows, seed):
    """Give 120 columns of labels, codes and measurements, with a tenth of the cells missing."""
    random = np.random.default_rng(seed)
    columns = {}
    for number in range(40):
        columns[f"label{number}"] = random.choice(list("abcdefg")[: 2 + number % 6], rows)
        columns[f"code{number}"] = random.integers(0, 3, rows).astype(str)
        columns[f"size{number}"] = random.normal(10 ** (number % 5), 1 + number, rows).round(3).astype(str)
    frame = pandas.DataFrame(columns)
    frame = frame.mask(random.random(frame.shape) < 0.1)
    return frame.assign(weight=random.integers(1, 3, rows), y=random.choice(["r", "p", "q"], rows))


@pytest.mark.parametrize("rows", [150, 400, 900])  # Their numbers are kept as spellings, or found to be measurements.
@pytest.mark.parametrize("is_weighted", [False, True])
def test_each_column_gets_the_numbers_that_pandas_gives(tmp_path, rows, is_weighted):
    frame = make_frame(rows, seed=rows)
    frame.to_csv(tmp_path / "wide.csv", index=False)
    keys = {"weight": {"column": "weight", "kind": "frequency"}} if is_weighted else {"ignore": ["weight"]}

    model = bayespage.load(tmp_path / "wide.csv", outcome="y", calibrate=False, missing=[], **keys).model

    cases = frame.loc[frame.index.repeat(frame["weight"])].reset_index() if is_weighted else frame
    assert list(model.names) == list(frame.columns[:-2])
    for predictor in model.predictors:
        if predictor.name.startswith("size"):
            by_outcome = cases[predictor.name].astype(float).groupby(cases["y"])
            assert_close(predictor.mean, by_outcome.mean().tolist(), 1e-9)
            assert_close(predictor.sd, by_outcome.std().tolist(), 1e-9)
        else:
            counts = pandas.crosstab(cases[predictor.name], cases["y"]) + 1
            assert list(predictor.attributes) == list(counts.index)
            assert_close(predictor.probabilities, (counts / counts.sum()).to_numpy().tolist())


def make_columns(rows, **odd):
    """Give bare numbers on both sides of some odd columns."""
    random = np.random.default_rng(1)
    before, after = random.normal(50, 9, (2, rows)).round(3).astype(str).tolist()
    return {"before": before, **odd, "after": after, "y": ["a", "b"] * (rows // 2)}


@pytest.mark.parametrize("rows", [100, 600])
def test_what_is_odd_in_one_column_does_not_reach_its_neighbours(rows):
    numbers = np.random.default_rng(2).permutation(5000)[:rows].tolist()
    columns = make_columns(
        rows,
        mass=[f"{number / 7:.2f} kg" for number in numbers],
        postcode=[f"{number:05}" for number in numbers],
        amount=[str(number) for number in numbers],
        zeros=["0"] * rows,
        turn=[str(row) for row in range(rows)],
    )

    classifier = bayespage.fit(columns, outcome="y", calibrate=False)

    kinds = {each.name: (each.kind, each.options.unit) for each in classifier.model.predictors}
    bare = ("gaussian", "")
    assert kinds == {
        "before": bare,
        "mass": ("gaussian", "kg"),
        "amount": bare,
        "zeros": ("categorical", ""),
        "after": bare,
    }


@pytest.mark.parametrize("rows", [100, 600])
def test_each_faulty_column_is_named(rows):
    columns = make_columns(rows)
    columns |= {"typo": [*columns["before"][1:], "fifty"], "coded": [*columns["after"][1:], "9999"]}

    with pytest.raises(bayespage.InputError, match="`typo` holds `fifty`"):
        bayespage.fit(columns, outcome="y")
    with pytest.raises(bayespage.InputError, match="`coded` holds `9999`"):
        bayespage.fit(columns, outcome="y", ignore=["typo"])


def test_all_the_unlisted_values_of_a_group_of_columns_are_reported():
    columns = {"hair": ["dark", "red"], "eye": ["blue", "blue"], "skin": ["fair", "olive"], "y": ["a", "b"]}
    listed = {"hair": ["dark"], "eye": ["blue"], "skin": ["fair"]}

    with pytest.raises(bayespage.InputError) as raised:
        bayespage.fit(columns, outcome="y", predictors={name: {"attributes": each} for name, each in listed.items()})

    assert [problem.message.split(",")[0] for problem in raised.value.problems] == [
        "`hair` holds `red`",
        "`skin` holds `olive`",
    ]


def test_the_card_does_not_see_later_changes_to_the_frame():
    outcomes = np.arange(200) % 2
    sizes = np.random.default_rng(3).normal(10 * outcomes + 50)
    classifier = bayespage.fit({"size": sizes, "y": outcomes}, outcome="y", calibrate=False)

    sizes[:] = 55

    assert classifier.assessment.accuracy == 1

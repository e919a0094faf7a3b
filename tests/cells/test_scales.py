"""The order of a question's answers."""

import pytest

import bayespage
from bayespage.cells.scales import order_attributes


@pytest.mark.parametrize(
    "order",
    [
        "Jan|Feb|Apr|Sept.|DEC",
        "März|Mai|Oktober|Dezember",
        "Mon|Tues|Thu|Sunday|Holiday",
        "low|medium|high",
        "Strongly disagree|Disagree|Agree|Strongly agree",
        "<5|5-9|10-19|100+|Not stated",
        "Under 18|18 to 64|Over 64",
        "$900-$9,999|$10,000-$19,999|$20k+",
        "(-Inf,0]|(0,5]|(5, Inf]",
        "(-inf, -1.5]|(-1.5, 2.0]|(2.0, inf]",
        "30 min|2 hours|Under 6 months|6-12 months|1-2 years|Never",
        "0-1|2-5 years|6+",
        "2nd|10th",
        "-2.5|-1|.5|1e2|120",
        "Augustus|Mark|May",
        "3 Oaks|Elm|Fir",
    ],
)
def test_labels_with_an_order_of_their_own_keep_it(order):
    names = order.split("|")
    assert order_attributes(frozenset(names)) == names


def test_attributes_take_that_order_and_outcomes_stay_alphabetical():
    grades = ["high", "low", "medium"] * 2
    classifier = bayespage.fit({"risk": grades, "y": grades})
    assert classifier.model.predictors[0].attributes == ("low", "medium", "high")
    assert classifier.outcomes == ["high", "low", "medium"]

"""Ten visits of one patient narrow a page's interval no more than one visit does, if they say the same."""

import random

import pytest

from bayespage.assess.design_effects import measure_design_effects
from bayespage.pipeline import fit_spec
from bayespage.spec import spec_from


def make_visits(visits):
    """Give the visits of 200 patients. Each keeps an outcome and a build, and has a new pulse every time."""
    chance = random.Random(0)
    rows = []
    for patient in range(200):
        is_ill = patient % 3 == 0
        build = "slim" if chance.random() < 0.3 + 0.4 * is_ill else "stout"
        rows += [(f"p{patient}", build, chance.gauss(70 + 9 * is_ill, 9), is_ill) for _ in range(visits)]
    return dict(zip(["patient_id", "build", "pulse", "ill"], map(list, zip(*rows, strict=True)), strict=True))


def measure(visits, **keys):
    spec = spec_from({"data": "rows", "outcome": "ill", **keys}, name="model", file="the keys")
    return measure_design_effects(fit_spec(spec, frame=make_visits(visits)))


@pytest.mark.parametrize("calibrate", [True, False])
def test_what_a_person_repeats_counts_once(calibrate):
    assert measure(10, calibrate=calibrate) == [10, 10, pytest.approx(1, abs=0.3)]


def test_people_with_one_row_have_no_design_effect():
    assert measure(1) is None

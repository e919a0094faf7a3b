"""A lone case is scored in its own way, and must get what it gets in a batch."""

import numpy as np
import pytest

import bayespage

PREDICTORS = {
    "colour": {"kind": "categorical"},
    "shape": {"kind": "categorical", "missing": ["round"]},
    "spots": {"kind": "bernoulli"},
    "height": {"kind": "gaussian", "unit": "cm"},
    "width": {"kind": "gaussian", "missing": ["999"]},
    "weight": {"kind": "lognormal"},
    "age": {"kind": "binned", "cuts": [2, 4]},
    "eggs": {"kind": "count"},
    "note": {"kind": "text"},
}
WORDS = ["red", "green", "blue"]
SHAPES = ["round", "flat", "long", "thin"]
ODD = [
    None,
    "",
    "?",
    "RED",
    "red | blue",
    "yes",
    0,
    -1,
    999,
    2.5,
    "3 cm",
    "2,5",
    "<3",
    "red a@b.c 123 456 blue",
    "赤い鳥",
]


def draw_row(random):
    outcome = int(random.integers(3))
    sizes = (random.lognormal(outcome / 2, 0.5, 4) + 0.1).round(2).tolist()
    colour = WORDS[(outcome + (random.random() < 0.3)) % 3]
    return dict(zip(("height", "width", "weight", "age"), sizes, strict=True)) | {
        "colour": colour,
        "shape": SHAPES[outcome + int(random.integers(2))],
        "spots": bool(random.random() < 0.2 + outcome / 4),
        "eggs": int(random.poisson(1 + outcome)),
        "note": " ".join([colour, *random.choice(WORDS, 4)]),
        "bird": "abc"[outcome],
    }


@pytest.mark.parametrize("calibrate", [False, True])
def test_a_lone_case_gets_the_result_that_it_gets_in_a_batch(calibrate):
    random = np.random.default_rng(0)
    rows = [draw_row(random) for _ in range(400)]
    frame = {name: [row[name] for row in rows] for name in rows[0]}
    classifier = bayespage.fit(frame, outcome="bird", predictors=PREDICTORS, calibrate=calibrate)
    assert (classifier.model.calibration is not None) == calibrate

    cases = [{}, *({name: rows[0][name]} for name in PREDICTORS)]
    cases += [row | {name: random.choice(ODD) for name in random.choice(list(PREDICTORS), 3)} for row in rows[:150]]
    for predictor in classifier.model.predictors:
        for limit in predictor.limits or ():
            cases += [{predictor.name: number} for number in (limit - 1e-6, limit, limit + 1e-6)]
    records = classifier.model.ask(cases).records()
    assert {name for record in records for name in record.get("unusual", ())} >= {"height", "width", "weight"}
    for case, in_batch in zip(cases, records, strict=True):
        alone = classifier.explain(case)
        assert alone["posterior"] == pytest.approx(in_batch["posterior"], rel=1e-10)
        assert alone.keys() == in_batch.keys()
        for key in ("decision", "ignored", "unusual"):
            assert alone.get(key) == in_batch.get(key)

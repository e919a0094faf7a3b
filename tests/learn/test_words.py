"""The calibrated model of a text."""

import math
import random

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import log_loss

import bayespage
from bayespage.cli import main
from support import assert_close, in_node

TEXT = {"text": {"kind": "text"}}
OUTCOMES = ["A", "B", "C"]


def write_messages(seed, rows, truth=0.8):
    """Return messages on three topics. With a chance of 1 - `truth`, a label is drawn at random."""
    chance = random.Random(seed)
    messages = []
    for _ in range(rows):
        topic = chance.choice(OUTCOMES)
        words = [f"{topic}w{chance.randrange(12)}" for _ in range(4)] + [f"w{chance.randrange(60)}" for _ in range(5)]
        messages.append((" ".join(words), topic if chance.random() < truth else chance.choice(OUTCOMES)))
    return pd.DataFrame(messages, columns=["text", "y"])


def measure_skill(classifier, rows):
    """Return 1 less the log loss as a share of that of three equal chances."""
    results = classifier.model.ask(rows.drop(columns="y").to_dict("records"))
    truth = [classifier.outcomes.index(outcome) for outcome in rows["y"]]
    return 1 + np.log(results.posterior[np.arange(len(rows)), truth]).mean() / math.log(3)


def test_chances_come_true_where_the_textbooks_do_not():
    rows, new = write_messages(1, 600), write_messages(2, 2000)
    right = 0.8 + 0.2 / 3
    best = 1 + (right * math.log(right) + (1 - right) * math.log(0.2 / 3)) / math.log(3)
    assert measure_skill(bayespage.fit(rows, predictors=TEXT), new) > best - 0.05
    assert measure_skill(bayespage.fit(rows, predictors=TEXT, calibrate=False), new) < best - 0.15


@pytest.mark.parametrize(
    ("rows", "keys", "is_calibrated"),
    [
        (49, {"predictors": TEXT}, False),
        (50, {"predictors": TEXT}, True),
        (60, {"predictors": TEXT, "smoothing": 1}, False),
        (60, {"predictors": {"text": {"kind": "text", "method": "multinomial"}}}, False),
        (60, {"predictors": {"text": {"kind": "text", "method": "bernoulli"}}, "calibrate": True}, True),
    ],
)
def test_when_the_weights_are_fitted(rows, keys, is_calibrated):
    assert bool(bayespage.fit(write_messages(1, rows), **keys).model.calibration) == is_calibrated


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("repeats", ["none", "copies", "weights", "people"])
def test_noise_gives_the_base_rates(seed, repeats):
    rows = write_messages(seed, 90, truth=0)
    keys = {}
    if repeats == "weights":
        rows.insert(0, "n", 8)
        keys = {"weight": {"column": "n", "kind": "frequency"}}
    elif repeats != "none":
        rows = rows.loc[rows.index.repeat(8)]
    if repeats == "people":
        rows.insert(0, "customer_id", [f"C{person}" for person in rows.index])
        rows["text"] += [f" w{row % 60}" for row in range(len(rows))]
    classifier = bayespage.fit(rows, predictors=TEXT, **keys)
    assert measure_skill(classifier, write_messages(9, 500, truth=0)) > -0.05
    if repeats != "weights":
        assert classifier.assessment.skill < 0.05


def test_the_published_numbers_give_the_result():
    rows = write_messages(3, 400)
    rows["text"] += (" " + rows["text"].str.split().str[-1]) * 20  # Repeats that tell nothing mislead the textbook.
    classifier = bayespage.fit(rows, predictors=TEXT)
    text = classifier.model.predictors[0]
    counter = CountVectorizer(vocabulary=text.vocabulary, binary=True)
    asked = "Aw1 aw1 Bw2 w3 w4 unheard"
    values = TfidfTransformer().fit(counter.transform(rows["text"])).transform(counter.transform([asked])).toarray()[0]
    scores = np.exp(text.offset + values @ (text.blank + text.cells))
    for result in (classifier.explain({"text": asked}), in_node(classifier, "model.explain(given)", {"text": asked})):
        assert_close(list(result["likelihood"].values()), scores / scores.sum(), 1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_both_evaluators_agree_on_fitted_weights(seed):
    rows = write_messages(seed, 400)
    rows["text"] += (" " + rows["text"].str.split().str[-1]) * 20
    classifier = bayespage.fit(rows, predictors={"text": {"kind": "text", "ngrams": seed + 1, "stop_words": ["w1"]}})
    assert classifier.model.predictors[0].method == "fitted"
    chance = random.Random(seed)
    pieces = [*" ".join(rows["text"][:9]).split()[::3], "w1", "12", "345", "a@b.c", "123456", "東京", "?", "AW1,"]
    cases = [{"text": " ".join(chance.choices(pieces, k=chance.randrange(8)))} for _ in range(200)]
    scripted = in_node(classifier, "given.map((each) => model.explain(each).posterior)", cases)
    assert_close(scripted, [classifier.explain(case)["posterior"] for case in cases])


def test_the_scaled_textbook_model_is_kept_where_repeats_tell_most():
    chance = random.Random(1)
    outcomes = chance.choices("AB", k=300)
    texts = [" ".join(chance.choices(["up", "down"], [3, 2] if each == "A" else [2, 3], k=20)) for each in outcomes]
    rows = {"text": [f"{text} w{chance.randrange(20)}" for text in texts], "y": outcomes}
    classifier = bayespage.fit(rows, predictors=TEXT)
    textbook = bayespage.fit(rows, predictors=TEXT, calibrate=False).explain({"text": "up up up down"})["likelihood"]
    scale = classifier.model.predictors[0].scale
    assert 0.7 < scale < 1.3  # The textbook model is the true one here.
    for result in (
        classifier.explain({"text": "up up up down"}),
        in_node(classifier, "model.explain(given)", "up up up down"),
    ):
        assert result["likelihood"]["A"] / result["likelihood"]["B"] == pytest.approx(
            (textbook["A"] / textbook["B"]) ** scale
        )


def test_a_text_shares_its_weight_with_a_column_that_repeats_it():
    rows, new = write_messages(4, 600), write_messages(5, 1000)
    alone = measure_skill(bayespage.fit(rows, predictors=TEXT), new)
    for frame in (rows, new):
        frame.insert(1, "topic", frame["text"].str[0])
    assert measure_skill(bayespage.fit(rows, predictors=TEXT), new) > alone - 0.01


@pytest.mark.parametrize("data", ["[old.json, new.csv]", "[old.json, new.json]"])
def test_saved_counts_carry_the_weights(load, tmp_path, data):
    rows, new = write_messages(6, 800), write_messages(7, 1000)
    for name, part in (("old", rows[:600]), ("new", rows[600:])):
        part.to_csv(tmp_path / f"{name}.csv", index=False)
        assert main(["count", str(tmp_path / f"{name}.csv"), "-o", str(tmp_path / f"{name}.json")]) == 0
    continued = load(f"data: {data}")
    assert continued.model.calibration
    assert measure_skill(continued, new) > measure_skill(bayespage.fit(rows), new) - 0.01
    textbook = load(f"data: {data}\ncalibrate: false").model.export()
    assert_close(textbook, bayespage.fit(rows, calibrate=False).model.export(), 1e-9)


@pytest.mark.parametrize(("truth", "lowest"), [(1, 0.5), (0, -0.02)])
def test_a_few_new_rows_keep_what_saved_words_show(load, write, command, truth, lowest):
    """The outcome A is so rare that the new rows have one case of it, whose words tell nothing."""

    def write_rare(seed, size):
        rows = write_messages(seed, size, truth)
        rows["y"] = rows.y.replace("C", "B")
        return rows[(rows.y == "B") | (rows.index % 10 == 0)]

    old, new, strangers = write_rare(8, 1500), write_rare(9, 300), write_rare(10, 1500)
    new = pd.concat([new[new.y == "A"][:1].assign(text="w1 w2 w3"), new[new.y == "B"][:55]])
    files = {"old.csv": old.to_csv(index=False), "new.csv": new.to_csv(index=False)}
    assert command("count", write("data: old.csv\ncalibrate: false", files), "-o", "old.json").status == 0
    chances = load("data: [old.json, new.csv]").predict(strangers[["text"]], view="posterior")["posterior_A"]
    is_rare = strangers.y == "A"
    assert 1 - log_loss(is_rare, chances) / log_loss(is_rare, [is_rare.mean()] * len(is_rare)) > lowest

"""A file's encoding is detected, or else can be stated."""

import pytest


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", "sévère légère modérée"),
        ("cp1252", "fièvre céphalée hôpital"),
        ("cp1252", "männlich häufig Größe"),
        ("cp1252", "niño España médico"),
        ("cp1252", "año"),
        ("cp1252", "léger modéré sévère élevé fréquent âgé"),
        ("cp1252", "Tromsø blå høy"),
        ("cp1252", "à côté"),
        ("cp932", "はい いいえ 軽度 重度"),
        ("cp1251", "да нет тяжёлый"),
        ("cp1255", "זכר נקבה"),
    ],
)
def test_windows_code_pages_are_told_apart(load, encoding, words):
    text = "a;y\n" + "".join(f"{word};{outcome}\n" for word in words.split() for outcome in ("yes", "no")) * 9
    assert set(load("data: d.csv", {"d.csv": text.encode(encoding)}).model.predictors[0].attributes) == set(
        words.split()
    )


@pytest.mark.parametrize(("encoding", "word"), [("windows-1250", "ciężki"), ("windows-1257", "vidējs")])
def test_a_code_page_that_is_not_detected_is_read_when_stated(load, encoding, word):
    text = "a;y\n" + f"{word};yes\nother;no\n" * 9
    [predictor] = load(
        f"data: {{file: d.csv, encoding: {encoding}}}", {"d.csv": text.encode(encoding)}
    ).model.predictors
    assert set(predictor.attributes) == {word, "other"}


@pytest.mark.parametrize(("stated", "is_a_guess"), [("", True), (", encoding: cp1251", False)])
def test_a_guess_is_reported_under_the_key_that_corrects_it(command, write, stated, is_a_guess):
    text = "a;y\n" + "тяжёлый;yes\nнет;no\n" * 9
    ran = command("check", write(f"data: {{file: d.csv{stated}}}", {"d.csv": text.encode("cp1251")}))
    assert ran.status == 0
    assert ("a guess of `encoding: cp1251`" in ran.out + ran.err) == is_a_guess

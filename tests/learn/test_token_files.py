"""Files of `tokens` publish the words that recur, and lists of words stay whole."""

import json
from pathlib import Path

import pytest

BILLING = "please refund my card today\n" * 12
LOGIN = "please reset my password now\n" * 12
FILES = {"billing.txt": BILLING + "refund Quorvell\n", "login.txt": LOGIN}
SPEC = "tokens: {billing: billing.txt, login: login.txt}\n"


def publishes(classifier, word):
    return word in "".join(classifier.files().values()).lower()


def test_a_word_that_occurs_once_is_as_if_it_were_never_written(load):
    classifier = load(SPEC, FILES)
    assert not publishes(classifier, "quorvell")
    assert "left out 1 of" in str(classifier.notices)
    # There are 8 words. Billing has 61 uses of them, and login 60.
    billing, login = 14 / 69, 1 / 68
    assert classifier.explain({"text": "refund"})["likelihood"]["billing"] == pytest.approx(billing / (billing + login))


def test_min_documents_sets_the_bar(load, refusal):
    assert publishes(load(SPEC + "min_documents: 1", FILES), "quorvell")
    assert list(load(SPEC + "min_documents: 13").model.predictors[0].vocabulary) == ["my", "please", "refund"]
    assert "`billing` and `login` is too rare" in refusal(SPEC + "min_documents: 99")


def test_among_many_files_each_is_one_message(load):
    files = {f"billing/{number}.txt": BILLING for number in range(10)}
    files |= {"billing/3.txt": "I am Quorvell. Refund me. Yours, Quorvell", "login.txt": LOGIN}
    assert not publishes(load("tokens: {billing: billing/*.txt, login: login.txt}", files), "quorvell")


def test_lists_and_typed_words_stay_whole(load):
    lists = {f"{name}.txt": "".join(f"{name}{number}\n" for number in range(80)) for name in ("billing", "login")}
    assert len(load(SPEC, lists).model.predictors[0].vocabulary) == 160
    assert publishes(load("tokens: [{billing: billing.txt, login: login.txt}, {login: [quorvell]}]", FILES), "quorvell")


def test_saved_counts_withhold_a_rare_word_until_it_recurs(load, write, command):
    assert command("count", write(SPEC, FILES), "-o", "old.json").status == 0
    assert json.loads(Path("old.json").read_text())["messages"]["quorvell"] == 1
    assert not publishes(load("tokens: old.json"), "quorvell")
    assert publishes(load("tokens: [old.json, {login: new.txt}]", {"new.txt": "Quorvell"}), "quorvell")

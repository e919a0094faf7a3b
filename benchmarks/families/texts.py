"""Labelled text to a finished page, beside CountVectorizer and MultinomialNB, which only read and fit."""

from functools import partial

from inputs import make_input, messages, spec, unspaced_messages
from measure import agree_with_script, build_command, check_calibrated, cold, compare_runs, program, time_sides, warm

PEER = "CountVectorizer + MultinomialNB"


def text_spec(path, calibrate=False, **options):
    """Write the spec of a file of labelled text, and return its path."""
    predictors = {"text": {"kind": "text", **options}}
    return spec(path.stem, data=path.name, outcome="outcome", calibrate=calibrate, predictors=predictors)


def race(work, file, rows, *peer_options):
    """Time a file of text to the textbook model's page, and check that the two sides agree."""
    path = make_input(file, rows)
    ours, peer = time_sides(cold(build_command(text_spec(path))), warm(program("sklearn_text.py", path, *peer_options)))
    agree_with_script(path.stem, peer)
    yield compare_runs(f"{work} to a page", ours, PEER, peer, 2)


def messages_by_default():
    """Time the calibrated model of many messages. Its chances differ from the peer's, so only times are compared."""
    path = make_input("messages.csv", partial(messages, 500_000))
    ours, peer = time_sides(
        cold(build_command(text_spec(path, calibrate=True))), warm(program("sklearn_text.py", path))
    )
    check_calibrated(path.stem)
    yield compare_runs("500,000 short messages to a calibrated page", ours, PEER, peer, 2)


BENCHMARKS = {
    "messages": partial(race, "500,000 short messages", "messages.csv", partial(messages, 500_000)),
    "messages-default": messages_by_default,
    "documents": partial(race, "1,000 documents of 5,000 words", "documents.csv", partial(messages, 1000, 5000)),
    "unspaced": partial(
        race, "200,000 messages without spaces", "unspaced.csv", partial(unspaced_messages, 200_000), "pairs"
    ),
}

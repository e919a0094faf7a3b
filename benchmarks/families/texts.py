"""Labelled text to a finished page, beside CountVectorizer and MultinomialNB, which only read and fit."""

from functools import partial

from inputs import made, messages, spec, unspaced
from measure import agree_with_script, best, building, cold, compared, program, warm


def text_spec(path, **options):
    return spec(path.stem, data=path.name, outcome="outcome", predictors={"text": {"kind": "text", **options}})


def race(work, file, rows, *peer_options):
    path = made(file, rows)
    ours, peer = best(cold(building(text_spec(path))), warm(program("sklearn_text.py", path, *peer_options)))
    agree_with_script(path.stem, peer)
    yield compared(f"{work} to a page", ours, "CountVectorizer + MultinomialNB", peer, 2)


BENCHMARKS = {
    "messages": partial(race, "500,000 short messages", "messages.csv", partial(messages, 500_000)),
    "documents": partial(race, "1,000 documents of 5,000 words", "documents.csv", partial(messages, 1000, 5000)),
    "unspaced": partial(race, "200,000 messages without spaces", "unspaced.csv", partial(unspaced, 200_000), "pairs"),
}

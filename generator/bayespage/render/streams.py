"""A file's text as a stream of pieces. A model's numbers may take hundreds of megabytes, so no file is held whole."""

from collections.abc import Callable, Iterator

DATA = "<!--data-->"
"""Stands in a template's text where the data will go. Users' text is escaped, so it cannot spell this."""


def insert_data(frame: str, stream_data: Callable[[], Iterator[str]]) -> Iterator[str]:
    """Yield a text in pieces, with those of the data in place of each `DATA`."""
    first, *others = frame.split(DATA)
    yield first
    for text in others:
        yield from stream_data()
        yield text

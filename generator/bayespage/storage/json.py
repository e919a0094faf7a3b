"""JSON for models, results and saved counts."""

import codecs
from collections.abc import Iterable, Iterator, Sequence

import msgspec
import numpy as np

from ..arrays import Floats

_PIECE_BYTES = 2**20
_MOST_LISTED = 100_000  # A larger table is written a row at a time, as a list takes 32 bytes for each number.


def _to_builtin(value: object) -> object:
    """Return a numpy value, or one of a subclass of `str` or `float`, as the built-in value that msgspec can write."""
    if isinstance(value, np.ndarray):
        if value.size > _MOST_LISTED and value.ndim > 1:
            return list(value)
        return (value.astype(np.int64) if _has_whole_floats(value) else value).tolist()
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str):
        return str(value)
    if isinstance(value, float):
        return float(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def _has_whole_floats(values: Floats) -> bool:
    """Say whether these are floats that can all be written without `.0`, as counts mostly can."""
    if values.dtype.kind != "f" or not values.size or not float(values.flat[0]).is_integer():
        return False
    return not np.count_nonzero(values != np.rint(values)) and not np.count_nonzero(np.abs(values) >= 2**53)


_ENCODER = msgspec.json.Encoder(enc_hook=_to_builtin)


def to_json(value: object) -> str:
    """Return compact JSON at full precision. The value may hold numpy arrays and the values of a spec."""
    return _ENCODER.encode(value).decode()


def encode_json(value: object) -> msgspec.Raw:
    """Encode a value once. Wherever the result stands in a larger value, `to_json` copies its text."""
    return msgspec.Raw(_ENCODER.encode(value))


def encode_rows(values: Iterable[object]) -> msgspec.Raw:
    """Encode a list once, with a line for each value."""
    text = bytearray(b"[")
    separator = b"\n"
    for value in values:
        text += separator
        _ENCODER.encode_into(value, text, -1)
        separator = b",\n"
    text += b"]"
    return msgspec.Raw(text)


def stream_json(value: object) -> Iterator[str]:
    """Yield the text of `to_json` in pieces. What is already encoded, alone or in a dict, is never copied whole."""
    if isinstance(value, msgspec.Raw):
        text = memoryview(value)
        pieces = (bytes(text[start : start + _PIECE_BYTES]) for start in range(0, len(text), _PIECE_BYTES))
        yield from codecs.iterdecode(pieces, "utf-8")
    elif isinstance(value, dict):
        yield "{"
        for place, (key, member) in enumerate(value.items()):
            yield f"{',' if place else ''}{to_json(key)}:"
            yield from stream_json(member)
        yield "}"
    else:
        yield to_json(value)


def to_json_lines(values: Sequence[object]) -> bytes:
    """Return one line of JSON for each value."""
    return _ENCODER.encode_lines(values)

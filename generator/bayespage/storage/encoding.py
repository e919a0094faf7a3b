"""Bytes to text."""

import codecs
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

import chardet
import numpy as np

from ..errors import InputError, Place

_NEVER_GUESSED = (
    *("euc_kr", "shift_jis_2004", "tis-620"),  # Their Windows forms read the same text, and more after the sample.
    *("cp1250", "cp1257"),  # A table in the page's own languages, in Windows-1252, is often taken for these.
)


def detect_encoding(sample: bytes) -> str:
    """Return Python's name for the encoding of a file that starts with this sample. ASCII is named as UTF-8."""
    found = chardet.detect(
        sample,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=_NEVER_GUESSED,
        max_bytes=len(sample) + 1,
        prefer_superset=False,  # It would name ASCII as Windows-1252, and UTF-8 after the sample would be misread.
        compat_names=False,
    )
    return (found["encoding"] or "utf-8").replace("ascii", "utf-8")


def decode(content: bytes, at: Place, encoding: str | None = None) -> str:
    """Return a whole file as text, without its byte order mark."""
    encoding = encoding or detect_encoding(content)
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise _explain_failure(error, encoding, at._replace(line=1)) from None


def read_utf8_chunks(start: bytes, stream: BinaryIO, encoding: str, size: int, at: Place) -> Iterator[bytes]:
    """Yield `start` and then the rest of the stream as UTF-8, reading `size` bytes at a time. No character is cut."""
    line = at.line
    chunks = chain([start], iter(partial(stream.read, size), b""))
    try:
        for text in codecs.iterdecode(chunks, encoding):
            chunk = text.encode()
            yield chunk
            line += count_line_breaks(chunk)
    except UnicodeError as error:
        raise _explain_failure(error, encoding, at._replace(line=line)) from None


def count_line_breaks(content: bytes | bytearray, end: int = -1) -> int:
    """Count the line breaks before `end`, or all of them. This is several times faster than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8, end) == ord("\n")))


def _explain_failure(error: UnicodeError, encoding: str, at: Place) -> InputError:
    """Return an error that names the line of the bad byte. `at` is where the bytes that were being decoded begin."""
    below = error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
    hint = "save the file as UTF-8; for rows or a table, `{file: …, encoding: windows-1252}` will also do"
    return InputError(f"this is not {encoding.upper()} text", at._replace(line=at.line + below), hint)

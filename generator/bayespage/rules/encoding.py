"""Bytes to text."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from .problems import InputError, Place

# A table has too few words for chardet to tell these from Windows-1252, which is far commoner. On Western samples they
# scored up to 1.5 times as high as it did, and on their own languages 2 times or more.
_PRIORS = {"Windows-1250": 0.55, "Windows-1257": 0.55}


def encoding_of(sample: bytes) -> str:
    if sample.isascii() and b"\0" not in sample:  # Spares most runs the import.
        return "utf-8"
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect_all(
        sample, ignore_threshold=True, encoding_era=era, max_bytes=len(sample), prefer_superset=True
    )
    best = max(found, key=lambda each: each["confidence"] * _PRIORS.get(each["encoding"] or "", 1))
    return codecs.lookup(best["encoding"] or "utf-8").name.replace("ascii", "utf-8")


def decoded(content: bytes, at: Place, encoding: str | None = None) -> str:
    encoding = encoding or encoding_of(content)
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise undecodable(encoding, at._replace(line=line)) from None


def undecodable(encoding: str, at: Place) -> InputError:
    hint = "save the file as UTF-8; for rows or a table, `{file: …, encoding: windows-1252}` will also do"
    return InputError(f"this is not {encoding.upper()} text", at, hint)


def utf8_chunks(start: bytes, stream: BinaryIO, encoding: str, size: int, at: Place) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    ascii_is_itself = "a,\n".encode(encoding).endswith(b"a,\n") and not encoding.startswith("iso2022")
    chunk, done = start, 0
    try:
        while chunk:
            is_plain = ascii_is_itself and chunk.isascii() and not decoder.getstate()[0]
            yield chunk if is_plain else decoder.decode(chunk).encode()
            done, chunk = done + len(chunk), stream.read(size)
        decoder.decode(b"", final=True)
    except UnicodeError as error:
        line = at.line + _breaks_before(done + getattr(error, "start", 0), stream) if stream.seekable() else 0
        raise undecodable(encoding, at._replace(line=line)) from None


def _breaks_before(position: int, stream: BinaryIO) -> int:
    """It reads the stream again, so that a good file's lines are not counted here."""
    stream.seek(0)
    return sum(line_breaks(stream.read(min(2**21, position - done))) for done in range(0, position, 2**21))


def line_breaks(content: bytes, end: int = -1) -> int:
    """Several times faster than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8, end) == ord("\n")))

"""Files as bytes and as text."""

import gzip
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from os.path import splitext
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from .. import limits
from ..errors import InputError, Place, Problem
from ..spec.data_files import DataFile
from ..storage.encoding import detect_encoding, read_utf8_chunks
from .formats import check_is_text

_CHUNK = 2**21  # Bytes that are read at a time.


class OpenText(NamedTuple):
    """Delimited text, and what is known of it before it is read."""

    stream: BinaryIO
    stated: DataFile
    hidden_columns: Collection[int] = ()  # Those that a workbook hides.
    notices: Sequence[Problem] = ()


def get_format(path: Path) -> str:
    """Return the suffix that says what a file holds: `.csv` for `Rows.CSV.gz`."""
    return splitext(path.name.lower().removesuffix(".gz"))[1]  # noqa: PTH122  (A new Path takes ten times as long.)


@contextmanager
def open_file(path: Path) -> Iterator[BinaryIO]:
    """Open the file as bytes, unzipped if its name ends in `.gz`. A failure to read it becomes an InputError."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield cast(BinaryIO, stream)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"the file cannot be read: {reason}", Place(str(path))) from None


def count_pieces(path: Path) -> Counter[str]:
    """Count how often each piece of text between spaces occurs in a file of any length."""
    pieces: Counter[str] = Counter()
    unfinished = ""
    with open_file(path) as stream:
        start = stream.read(_CHUNK)
        check_is_text(start, get_format(path), str(path))
        for chunk in read_utf8_chunks(start, stream, detect_encoding(start), _CHUNK, Place(str(path), 1)):
            text = unfinished + chunk.decode()
            found = text.split()
            unfinished = found.pop() if found and not text[-1].isspace() else ""
            limits.ROW_BYTES.check(len(unfinished), "this text runs on without a space", Place(str(path)))
            pieces.update(found)
    pieces.update(unfinished.split())
    return pieces

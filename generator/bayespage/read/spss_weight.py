"""The variable by which an SPSS file weights its cases. pyreadstat does not tell it, so the file's head is read here.

The layouts are those of the PSPP Developers Guide, under "System File Format" and "Portable File Format".
"""

import re
import struct
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import BinaryIO

_HEADER_BYTES = 176
_SEGMENT = 252  # A text of over 255 bytes is stored as several variables, which each hold so many bytes of it.
_PORTABLE_WEIGHT = re.compile(r"6([1-8])/(?=(.{9}))")  # The record's tag, the name's length, and what follows.


def find_system_weight(path: Path, widths: Sequence[int]) -> int | None:
    """Return the position of a SAV file's weight, or None. `widths` are the bytes of each variable."""
    with path.open("rb") as stream:
        header = stream.read(_HEADER_BYTES)
        order = "<" if header[64] else ">"  # Its layout code is 2 or 3.
        [slot] = struct.unpack_from(f"{order}i", header, 76)
        if slot < 1:
            return None
        before = sum(kind >= 0 for kind in islice(_read_slot_kinds(stream, order), slot - 1))
    for position, width in enumerate(widths):
        if before == 0:
            return position
        before -= -(-width // _SEGMENT) if width > 255 else 1
    return None


def _read_slot_kinds(stream: BinaryIO, order: str) -> Iterator[int]:
    """Yield what each eight bytes of a case hold: 0 for a number, a text's width, or -1 for more of that text."""
    while True:
        record, kind, has_label, missing_codes = struct.unpack_from(f"{order}4i", stream.read(32).ljust(32))
        if record != 2:
            return
        if has_label:
            [length] = struct.unpack(f"{order}i", stream.read(4))
            stream.read(length + -length % 4)
        stream.read(8 * abs(missing_codes))
        yield kind


def find_portable_weight(path: Path, names: Sequence[str]) -> int | None:
    """Return the position of a POR file's weight, or None."""
    with path.open("rb") as stream:
        head = b"".join(line.ljust(80) for line in stream.read(2048).splitlines())
    for digit, text in _PORTABLE_WEIGHT.findall(head.decode("latin-1")):
        length = int(digit)
        if text[:length] in names and text[length] in "47":  # The count of variables, or the first of them, is next.
            return names.index(text[:length])
    return None

"""The words that mark a total or a note, such as `Total`, `Mean` and `Source:`, and a quick search for them."""

import re
from functools import cache
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Flags, Ints
from ...cells.arrow import get_offsets, to_arrow, to_flags
from ...cells.spelling import trim

_SUMS = (
    *("total", "totals", "grand total", "subtotal", "sub-total", "sub total", "sum", "overall", "all"),
    *("totaux", "sous-total", "somme", "totales", "suma"),
    *("summe", "zwischensumme", "gesamt", "insgesamt", "gesamtergebnis"),
)
_STATISTICS = (
    *("mean", "average", "avg", "median", "sd", "std", "stdev", "min", "max", "minimum", "maximum", "count"),
    *("moyenne", "promedio", "mittelwert", "durchschnitt"),
)
SIZES = ("N", "n")  # These are labels only beside another statistic, as they also stand for "no".
_NOTES = ("note", "notes", "source", "sources", "nota", "fuente", "quelle", "hinweis")

# These patterns suit both Python's `re` and Arrow's RE2.
SUM = rf"(?:{'|'.join(_SUMS)})\b.{{0,40}}|.{{1,40}} (?:sub)?total"
_STATISTIC = rf"(?:{'|'.join(_STATISTICS)}):?"
NOTE = rf"(?:{'|'.join(_NOTES)}) ?:|[*†‡]+ ?[^*†‡ ]"
LABEL = re.compile(rf"(?i)^ *(?:{SUM}|{_STATISTIC}|(?:{NOTE}).*) *$")

CAPTION = re.compile(r"(?i).*:|\w+(?:ed|é|ado) (?:by|on|at|par|le|por|el)\b.*|\w+t (?:von|am)\b.*")  # `Exported by`.
PLAIN_NUMBER = re.compile(r"-?[0-9]{1,99}(?:\.[0-9]+)?")  # A quick look, which clears most cells of a wide row.
_FEW_STRINGS = 200  # Python tries so many in less time than Arrow takes to compile the pattern.
_LOWER_CASE = 32  # The bit that makes an ASCII capital small.

ColumnText = tuple[int, str]
"""A column, and a text in it."""


def is_statistic(label: str) -> bool:
    """Say whether a label names a statistic, such as `Mean:` or `N`."""
    return trim(label).lower().removesuffix(":") in _STATISTICS or trim(label) in SIZES


def match_labels(strings: pa.Array) -> tuple[Ints, list[str]]:
    """Return the positions and the texts of the strings that are labels such as `Total`.

    The first two bytes and the last rule out most strings, so the pattern is tried on few.
    """
    offsets = get_offsets(strings)
    content = np.frombuffer(strings.buffers()[2], np.uint8, offsets[-1])
    first = content.take(offsets[:-1], mode="clip") | _LOWER_CASE
    second = content.take(offsets[:-1] + 1, mode="clip") | _LOWER_CASE
    last = content.take(offsets[1:] - 1, mode="clip") | _LOWER_CASE
    may_end_in_total = (last == ord("l")) | (last == ord(" "))
    indices = np.flatnonzero(_list_first_bytes()[first, second] | may_end_in_total)
    candidates = strings.take(to_arrow(indices))
    if len(candidates) > _FEW_STRINGS:
        indices = indices[to_flags(pc.match_substring_regex(candidates, LABEL.pattern))]
        candidates = strings.take(to_arrow(indices))
    texts = candidates.to_pylist()
    is_label = np.array([bool(LABEL.match(text)) for text in texts], np.bool_)
    return indices[is_label], list(compress(texts, is_label))


@cache
def _list_first_bytes() -> Flags:
    """Return which pairs of bytes a label in lower case may start with: [256, 256]."""
    first_bytes = np.zeros((256, 256), dtype=np.bool_)
    for word in (*_SUMS, *_STATISTICS, *_NOTES):
        first_bytes[ord(word[0]), ord(word[1])] = True
    for mark in " *†":
        first_bytes[mark.encode()[0]] = True
    return first_bytes

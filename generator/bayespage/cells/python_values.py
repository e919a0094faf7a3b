"""A Python value as the text of a cell."""

import math
import re
import sys
from collections.abc import Mapping
from datetime import datetime, timedelta

import numpy as np

from .choices import NOTHING_TICKED

NEEDLESS_TIME = r"(?: 00:00:00)?(?:\.0+)?$"
"""Midnight and zero fractions of a second. Without them, a time has one spelling whatever its precision."""


class SeveralValues(str):
    """The text of a list or a map. It keeps its parts, since a name may itself hold a `|`."""

    parts: list[tuple[str, str | None]]
    """Each name, with its weight if it came from a map."""

    @classmethod
    def of(cls, parts: list[tuple[str, str | None]], if_empty: str) -> "SeveralValues":
        """Make the cell from (name, weight) pairs. Its text joins them with `|`, or is `if_empty` for none."""
        texts = [name if weight is None else f"{name}: {weight}" for name, weight in parts]
        cell = cls("".join(f"{text} | " for text in texts).rstrip() or if_empty)
        cell.parts = parts
        return cell


def as_cell(value: object) -> str:
    """Return the text that a CSV would hold for this value. Every kind of null is "", and a duration is in seconds."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value)
    if isinstance(value, list | tuple | set | frozenset):  # The options that were ticked, or that an answer may be.
        return SeveralValues.of([(as_cell(option), None) for option in value], NOTHING_TICKED)
    if isinstance(value, Mapping):
        return SeveralValues.of([(as_cell(name), as_cell(weight)) for name, weight in value.items()], "{}")
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return ""
    if isinstance(value, np.datetime64 | np.timedelta64):
        return as_cell(value.astype(f"{value.dtype.char}8[us]").item())
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    if isinstance(value, datetime):
        return re.sub(NEEDLESS_TIME, "", f"{value:%Y-%m-%d %H:%M:%S.%f}")
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)

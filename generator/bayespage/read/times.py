"""Arrow's times, durations and periods as the numbers and text that pandas shows."""

from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..cells.arrow import as_strings, to_arrow, to_flags, to_ints, to_string_array
from ..cells.python_values import NEEDLESS_TIME

_PER_SECOND = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}
_DAY = 86_400  # In seconds.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SAFE_DAYS = (-719_000, 2_932_000)  # From 1970. Python's dates end a little beyond these.
_WEEKDAYS = ("MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN")
_NUMPY_UNITS = {"Y": "Y", "A": "Y", "M": "M", "D": "D", "h": "h", "H": "h", "min": "m", "T": "m", "s": "s", "S": "s"}


def convert_times(array: pa.Array) -> pa.Array:
    """Turn durations into seconds and times into text, as `as_cell` does. Any other array is returned as it is."""
    if pa.types.is_duration(array.type):
        ticks = array.cast(pa.int64()).cast(pa.float64(), safe=False)
        return pc.divide(ticks, _PER_SECOND[array.type.unit])
    if pa.types.is_timestamp(array.type):
        times = array.view(pa.timestamp(array.type.unit)).cast(pa.timestamp("us"), safe=False)
        if array.type.tz:
            times = _shift_to_zone(times, _find_zone(array.type.tz))
    elif pa.types.is_time(array.type):
        times = array.cast(pa.time64("us"), safe=False)
    else:
        return array
    return pc.replace_substring_regex(as_strings(times), NEEDLESS_TIME, "")


def spell_periods(ordinals: pa.Array, frequency: str) -> pa.Array:
    """Return pandas' periods as coded text. Each is stored as its number, counted from 1970."""
    coded = ordinals.dictionary_encode()
    texts = [_spell_period(ordinal, frequency) for ordinal in coded.dictionary.to_pylist()]
    return pa.DictionaryArray.from_arrays(coded.indices, to_string_array(texts))


def _spell_period(ordinal: int, frequency: str) -> str:
    """Return one period as pandas prints it, such as `2024Q1` or `2024-03`."""
    unit, _, anchor = frequency.lstrip("0123456789").partition("-")
    if unit == "Q":
        return f"{1970 + ordinal // 4}Q{ordinal % 4 + 1}"
    if unit == "W":
        last_day = np.datetime64(7 * ordinal + (_WEEKDAYS.index(anchor or "SUN") + 1) % 7 - 4, "D")
        return f"{last_day - np.timedelta64(6, 'D')}/{last_day}"
    if unit not in _NUMPY_UNITS:
        raise pa.ArrowNotImplementedError(frequency)
    text = str(np.array(ordinal).astype(f"datetime64[{_NUMPY_UNITS[unit]}]")).replace("T", " ")
    return f"{text}:00" if unit in "hH" else text


def _find_zone(name: str) -> tzinfo | None:
    """Return the time zone of a name such as `Europe/Paris` or `+01:00`."""
    try:
        return datetime.strptime(name, "%z").tzinfo if name[0] in "+-" else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError):
        raise pa.ArrowNotImplementedError(name) from None


def _shift_to_zone(times: pa.Array, zone: tzinfo | None) -> pa.Array:
    """Return UTC times as a zone's clocks show them. Arrow would need a database of zones that Windows lacks.

    The offset is looked up once for each day, and for each time only on a day when the clocks change.
    """

    def find_offsets(seconds: list[int]) -> list[int]:
        moments = ((_EPOCH + timedelta(seconds=second)).astimezone(zone) for second in seconds)
        return [int((moment.utcoffset() or timedelta()).total_seconds()) for moment in moments]

    seconds = to_ints(times.view(pa.int64()), null=0) // 10**6
    days, day_of_row = np.unique(np.clip(seconds // _DAY, *_SAFE_DAYS), return_inverse=True)
    at_start = np.array(find_offsets((days * _DAY).tolist()), dtype=np.int64)
    at_end = np.array(find_offsets(((days + 1) * _DAY).tolist()), dtype=np.int64)
    offsets = at_start[day_of_row]
    is_changing = (at_start != at_end)[day_of_row] & to_flags(times.is_valid())
    offsets[is_changing] = find_offsets(seconds[is_changing].tolist())
    return pc.add(times, to_arrow(offsets * 10**6).view(pa.duration("us")))

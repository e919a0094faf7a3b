"""Small helpers for Arrow arrays.

Where pandas is installed, pyarrow imports it to convert values either way, as in `pa.array(list)`, `array.to_numpy()`,
`array.take(numpy_array)` and `array.fill_null("")`. That is slower than the whole of a small build. So the `to_`
functions here convert through buffers and DLPack, and `to_string_array([text])[0]` makes a scalar.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..arrays import Flags, Floats, Ints

CODED = pa.dictionary(pa.int32(), pa.string())
"""The type of a column that holds each distinct string once, and a code for each row."""

_SMALL_DICTIONARY = 250


def to_arrow(values: NDArray[np.integer] | Floats | Flags) -> pa.Array:
    """Return a one-dimensional array of numbers or flags as an Arrow array."""
    content = np.ascontiguousarray(values)
    if values.dtype == np.bool_:
        content = np.packbits(values.astype(np.uint8), bitorder="little")
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(content)])


def to_string_array(texts: Iterable[str]) -> pa.Array:
    """Return the texts as an Arrow array of strings."""
    cells = list(map(str.encode, texts))
    offsets = np.fromiter(accumulate(map(len, cells), initial=0), np.int32, len(cells) + 1)
    return pa.StringArray.from_buffers(len(cells), pa.py_buffer(offsets), pa.py_buffer(b"".join(cells)))


def to_flags(array: pa.Array) -> Flags:
    """Return an Arrow array of booleans, with no nulls, as a numpy array."""
    return np.from_dlpack(array.cast(pa.uint8())).astype(np.bool_)


def to_ints(array: pa.Array, null: int = -1) -> Ints:
    """Return an Arrow array of integers as a numpy array, with `null` for each null."""
    if array.null_count:
        array = array.cast(pa.int64()).fill_null(to_arrow(np.array([null]))[0])
    return np.from_dlpack(array).astype(np.intp)


def to_floats(array: pa.Array) -> Floats:
    """Return an Arrow array of doubles as a read-only numpy array, with NaN for each null."""
    if array.null_count:
        array = array.fill_null(to_arrow(np.array([np.nan]))[0])
    return np.from_dlpack(array).astype(np.float64, copy=False)


def as_strings(array: pa.Array) -> pa.Array:
    """Return any array as plain strings, with "" for each null."""
    strings = array if isinstance(array, pa.StringArray) else array.cast(pa.string())
    return strings.fill_null(to_string_array([""])[0]) if strings.null_count else strings


def get_stored_strings(array: pa.Array) -> pa.Array:
    """Return the dictionary of a coded array. Any other array is returned as it is."""
    return array.dictionary if isinstance(array, pa.DictionaryArray) else array


def get_offsets(strings: pa.Array) -> NDArray[np.int32]:
    """Return where each string starts in the array's buffer, and where the last ends: [strings + 1]."""
    if not len(strings):
        return np.zeros(1, dtype=np.int32)
    return np.frombuffer(strings.buffers()[1], np.int32, len(strings) + 1, 4 * strings.offset)


def join_bytes(strings: pa.Array) -> bytes:
    """Return the text of all the cells, end to end, which is the fastest form to search."""
    offsets = get_offsets(strings)
    return bytes(memoryview(strings.buffers()[2] or b"")[offsets[0] : offsets[-1]])


def mask_strings(strings: pa.Array, keep: Flags) -> pa.Array:
    """Return the strings with a null wherever `keep` is false. Their text is not copied."""
    before = np.zeros(strings.offset, dtype=np.bool_)
    validity = np.packbits(np.concatenate([before, keep]), bitorder="little")
    buffers = [pa.py_buffer(validity), *strings.buffers()[1:]]
    return pa.Array.from_buffers(pa.string(), len(strings), buffers, offset=strings.offset)


def concatenate(arrays: Sequence[pa.Array]) -> pa.Array:
    """Join arrays into one, which has their type if they share one, and otherwise holds strings.

    It is coded only if every part has a small dictionary. A large one may hold the cells of rows that were dropped.
    Numbers are always copied, as a frame's owner may change them in place.
    """
    first = arrays[0]
    is_shared = all(array.type == first.type for array in arrays[1:])
    if is_shared and isinstance(first, pa.NumericArray):
        return pa.concat_arrays(arrays)
    if not (is_shared and all(map(_has_small_dictionary, arrays))):
        arrays = [as_strings(array) for array in arrays]
    return arrays[0] if len(arrays) == 1 else pa.concat_arrays(arrays)


def _has_small_dictionary(array: pa.Array) -> bool:
    return isinstance(array, pa.DictionaryArray) and array.type == CODED and len(array.dictionary) <= _SMALL_DICTIONARY

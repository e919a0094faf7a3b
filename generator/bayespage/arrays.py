"""The array types that pass between stages, and the arithmetic on them that several stages share."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

LOWEST = np.finfo(np.float64).min

_Item = TypeVar("_Item")
_Number = TypeVar("_Number", bound=np.generic)


def split_evenly(items: Sequence[_Item], most: int) -> list[Sequence[_Item]]:
    """Cut a list into runs of so many items. The last run may be shorter."""
    return [items[start : start + most] for start in range(0, len(items), most)]


def split_rows(array: NDArray[_Number], sizes: Iterable[int]) -> list[NDArray[_Number]]:
    """Cut an array into runs of rows that have these sizes. Nothing is copied."""
    return [array[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def log(values: Floats) -> Floats:
    """Take the logarithm. A 0 gives -inf with no warning, as an impossible event is ordinary here."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def n_log_n(counts: Floats) -> Floats:
    """Return n log n for each count, which is 0 for a count of 0."""
    result: Floats = counts * np.log(np.maximum(counts, 1e-300))
    return result


def scramble(numbers: Hashes) -> Hashes:
    """Return a fixed pseudo-random number for each number. It is SplitMix64 (Steele and others, 2014)."""
    state: Hashes = numbers * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    state ^= state >> np.uint64(31)
    return state


def is_sparse(slots: int, entries: int) -> bool:
    """Say whether an array of this many slots would be mostly empty with this many entries in it."""
    return slots > 4 * entries + 4096


def compact_slots(slots: Ints) -> tuple[Ints, Ints]:
    """Renumber slots so that `bincount` needs little memory.

    Returns a short list that includes every slot, and each slot's position in it. Slots that are already dense keep
    their numbers, which saves a sort.
    """
    count = int(slots.max(initial=-1)) + 1
    if is_sparse(count, len(slots)):
        return np.unique(slots, return_inverse=True)
    return np.arange(count), slots


def shares(weights: Floats, axis: int = -1) -> Floats:
    """Scale weights to a sum of 1 along an axis. Where all weights are 0, the shares are equal."""
    totals: Floats = weights.sum(axis=axis, keepdims=True)
    if totals.all():
        return weights / totals
    equal = np.full(weights.shape, 1 / max(weights.shape[axis], 1))
    result: Floats = np.divide(weights, totals, out=equal, where=totals > 0)
    return result


def shares_of_logs(logs: Floats, axis: int) -> tuple[Floats, Floats]:
    """Turn log weights into shares along an axis, without overflow.

    Returns the shares, and the logarithm of the weights' total, which lacks that axis. Where all weights are -inf, the
    shares are 0 and the total is -inf.
    """
    peak = logs.max(axis=axis, keepdims=True, initial=LOWEST)
    result = logs - peak
    np.exp(result, out=result)
    total = result.sum(axis=axis, keepdims=True)
    result /= np.maximum(total, 1)  # The peak alone adds 1, so this changes only a total of 0.
    return result, (log(total) + peak).squeeze(axis)

"""What a cell of an identification key says: some states, some months, or a range of sizes."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from .numbers import DATA_UNITS, find_unit, read_number, strip_unit
from .scales import CYCLES, Cycle
from .spelling import trim

RARE_SHARE = 0.1
"""What a state that is marked `(rarely)` weighs, where any other weighs 1."""

_LONGEST_RANGE = 80  # Characters. A longer cell is not searched for numbers.
_SEPARATOR = re.compile(r"[;|&,](?![^()]{0,200}\))")  # One inside round brackets is part of a state.
_RARELY = re.compile(r"\( ?rarely ?\)", re.IGNORECASE)
_RARE_WORD = "(?:very )?(?:rarely|rare|seldom|occasionally|sometimes)"
_RARE_IN_BRACKETS = re.compile(rf"\( ?{_RARE_WORD} ?\)", re.IGNORECASE)
_RARE_IN_FRONT = re.compile(rf"^{_RARE_WORD} ", re.IGNORECASE)
_JOINT = re.compile(r"(?: or | to |/)(?![^()]{0,200}\))", re.IGNORECASE)
_BETWEEN = re.compile(r"(?<!\de)-|[–—]| to ", re.IGNORECASE)  # The minus of `1e-3` is no dash.
_BETWEEN_IN_BRACKETS = re.compile("[,;]")
_EXTREME = re.compile(r"^\([\d.,]+ ?[-–—] ?\)|\( ?[-–—] ?[\d.,]+\)")  # As floras write: (5-)8-20(-25).
_UP_TO = re.compile("^(?:up )?to ", re.IGNORECASE)
_EVERY_STATE = frozenset(["any", "all", "all year", "all year round", "year round", "year-round"])
_TO = r"(?: ?[-–—] ?| (?:to|until|bis|à|a) )"
_STEP = r"([^\W\d]+)\.?"
_PERIOD = re.compile(rf"(?:\({_STEP}{_TO}?\) ?)?{_STEP}(?:{_TO}{_STEP})?(?: ?\({_TO}?{_STEP}\))?")
"""A month or a span of months. As floras write, `(Apr-)May-Jul(-Aug)` has a rare month at each end."""


class SizeRange(NamedTuple):
    """The sizes that most specimens have. A typical size has equal ends."""

    low: float
    high: float
    unit: str


def read_states(cell: str, is_state: Callable[[str], bool] = lambda _: False) -> dict[str, float]:
    """Return the weight of each state that a cell lists.

    Words may join states, as in `red or brown`, or be part of one, as in `more or less round`. They join states only
    if `is_state` knows one of the parts, and does not know the whole.
    """
    pieces = [trim(piece) for piece in _SEPARATOR.split(_remove_brackets(cell))]
    parts = [part for piece in pieces if piece for part in _split_joints(piece, is_state)]
    weights: dict[str, float] = {}
    for position, part in enumerate(parts):
        state = trim(_RARE_IN_BRACKETS.sub("", part))
        if position and not is_state(state):  # `rarely branched` marks a rare state only after a usual one.
            state = _RARE_IN_FRONT.sub("", state)
        weight = 1.0 if state == part else RARE_SHARE
        if state:
            weights[state] = max(weight, weights.get(state, 0))
    return weights


def means_every_state(cell: str) -> bool:
    """Say whether a cell is one such as `any`."""
    return cell.lower() in _EVERY_STATE


def find_cycle(cells: Collection[str]) -> Cycle | None:
    """Return the cycle (months, weekdays or seasons) in which most cells are written, or None."""
    fitting = {cycle: sum(read_periods(cell, cycle) is not None for cell in cells) for cycle in CYCLES}
    best = max(CYCLES, key=fitting.__getitem__)
    return best if 2 * fitting[best] > len(cells) else None


def read_periods(cell: str, cycle: Cycle) -> dict[int, float] | None:
    """Return the weight of each step that a cell such as `Mar; May-Jul` covers, or None for any other cell."""
    weights: dict[int, float] = {}
    for state, weight in read_states(cell.replace(" or ", ";").replace("/", ";")).items():
        found = _PERIOD.fullmatch(state)
        if found is None:
            return None
        earliest, first, last, latest = found.groups()
        names = [earliest or first, first, last or first, latest or last or first]
        ends = [position for position in map(cycle.find, names) if position is not None]
        if len(ends) < len(names):
            return None
        usual = cycle.list_span(ends[1], ends[2])
        for position in cycle.list_span(ends[0], ends[3]):
            weights[position] = max(weight if position in usual else RARE_SHARE, weights.get(position, 0))
    return weights


def is_plain_state(state: str) -> bool:
    """Say whether a state can be read in only one way: no word in it could join states or mark one as rare."""
    return not _JOINT.search(state) and not _RARE_IN_FRONT.match(state)


def _split_joints(piece: str, is_state: Callable[[str], bool]) -> list[str]:
    """Return the states that `or`, `to` or `/` join, or else the piece alone."""
    parts = [trim(part) for part in _JOINT.split(piece)]
    return parts if any(map(is_state, parts)) and not is_state(piece) else [piece]


def has_rare_mark(text: str) -> bool:
    """Say whether a text has the mark `(rarely)`, which only a key would have."""
    return bool(_RARELY.search(text))


def read_range(cell: str, decimal: str | None = None) -> SizeRange | None:
    """Read `8-20`, `8 to 20 cm`, `[8, 20]`, `up to 20` or a lone number. Any other cell gives None.

    The ends come back as they were written, so the first may be the higher.
    """
    if len(cell) > _LONGEST_RANGE:
        return None
    inner = _remove_brackets(cell)
    text = trim(_EXTREME.sub("", inner))
    text = _UP_TO.sub("0 to ", text)
    marks = list(_BETWEEN.finditer(text))
    if inner != trim(cell):
        # In `[1,5, 2,5]` the comma with a space after it is the one between the ends.
        commas = _BETWEEN_IN_BRACKETS.finditer(text)
        marks += sorted(commas, key=lambda comma: not text.startswith(" ", comma.end()))
    for mark in marks:  # A dash may also be a minus, so each is tried.
        found = _read_ends(text[: mark.start()], text[mark.end() :], decimal)
        if found:
            return found
    return _read_ends(text, text, decimal)


def _read_ends(first: str, second: str, decimal: str | None) -> SizeRange | None:
    """Return the range between two numbers, or None if either is no number or their units differ."""
    if "(" in first + second:  # An accountant's (70) is no size.
        return None
    low = read_number(strip_unit(first, DATA_UNITS), decimal)
    high = read_number(strip_unit(second, DATA_UNITS), decimal)
    if low is None or high is None:
        return None
    units = {find_unit(end, DATA_UNITS) or "" for end in (first, second)} - {""}
    return SizeRange(low, high, "".join(units)) if len(units) < 2 else None


def _remove_brackets(cell: str) -> str:
    text = trim(cell)
    return text[1:-1] if text.startswith("[") and text.endswith("]") else text

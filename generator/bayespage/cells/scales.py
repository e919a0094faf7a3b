"""Labels that have an order of their own: months, weekdays, grades such as `mild`, and bands such as `10-19`."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from .numbers import read_number
from .spelling import alphabetical

_SHORTEST = 3  # Letters of an abbreviation.
_BELOW = r"<=?|≤|under|below|up to|less than"
_ABOVE = r">=?|≥|over|above|more than"
_NUMBER = r"[-+−]?(?:[.,]?[0-9]+)(?:[.,][0-9]+)*(?:e[-+]?[0-9]+)?"
_BAND = re.compile(rf"(?:({_BELOW}|[\[(]-inf,)|({_ABOVE})|[\[(])? ?[$€£¥₹]?({_NUMBER})(k\b)?", re.IGNORECASE)
_MINUTES = {"min": 1, "minute": 1, "hour": 60, "day": 1440, "week": 10_080, "month": 43_830, "year": 525_960}
_TIME_UNIT = re.compile(rf"(?<![a-z])({'|'.join(_MINUTES)})s?\b", re.IGNORECASE | re.ASCII)


class Scale:
    """Some words in their order. They are given with commas between them."""

    def __init__(self, steps: str) -> None:
        self.steps = steps.split(", ")

    @cached_property
    def positions(self) -> dict[str, int]:
        """The position of each way to write a step, in lower case."""
        return {step.lower(): position for position, step in enumerate(self.steps)}

    def find(self, text: str) -> int | None:
        """Return the position of the step that a text names, or None."""
        return self.positions.get(text.lower().removesuffix("."))


class Cycle(Scale):
    """A scale whose first step follows its last, and whose steps may be cut short, as in `Sep` and `Sept`."""

    @cached_property
    def positions(self) -> dict[str, int]:
        starts = [
            (step[:size].lower(), position)
            for position, step in enumerate(self.steps)
            for size in range(_SHORTEST, len(step) + 1)
        ]
        uses = Counter(start for start, _ in starts)
        return {start: position for start, position in starts if uses[start] == 1}

    def list_span(self, first: int, last: int) -> list[int]:
        """Return the positions from one to another, both included."""
        size = len(self.steps)
        return [(first + step) % size for step in range((last - first) % size + 1)]


CYCLES = (
    Cycle("January, February, March, April, May, June, July, August, September, October, November, December"),
    Cycle("Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember"),
    Cycle("janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre"),
    Cycle("enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre"),
    Cycle("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"),
    Cycle("Montag, Dienstag, Mittwoch, Donnerstag, Freitag, Samstag, Sonntag"),
    Cycle("lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche"),
    Cycle("lunes, martes, miércoles, jueves, viernes, sábado, domingo"),
    Cycle("spring, summer, autumn, winter"),
    Cycle("spring, summer, fall, winter"),
)
_SCALES = (
    *CYCLES,
    Scale("none, very low, low, normal, medium, moderate, high, very high"),
    Scale("none, absent, mild, moderate, severe, very severe"),
    Scale("very small, small, medium, large, very large"),
    Scale("very poor, poor, fair, average, good, very good, excellent"),
    Scale("never, rarely, seldom, occasionally, sometimes, often, usually, always"),
    Scale("strongly disagree, disagree, neutral, neither agree nor disagree, agree, strongly agree"),
)
_STARTS = frozenset(step[:_SHORTEST].lower() for scale in _SCALES for step in scale.steps)
_FEWEST_STEPS = 3  # Two answers read well in either order.


@lru_cache(maxsize=64)  # The columns of a wide table often share one list of values.
def order_attributes(names: frozenset[str]) -> Sequence[str]:
    """Return the names in their own order if most are steps of one scale, or are bands. The rest are alphabetical."""
    ordered = sorted(names, key=alphabetical)
    # A scale that holds all the names but one holds one of the first two.
    if any(name[:_SHORTEST].lower() in _STARTS for name in ordered[:2]):
        for scale in _SCALES:
            positions = {name: scale.find(name) for name in ordered}
            steps = {name: position for name, position in positions.items() if position is not None}
            if len(steps) >= max(_FEWEST_STEPS, len(ordered) - 1):
                return sorted(ordered, key=lambda name: steps.get(name, math.inf))
    if all(map(str.isalpha, ordered)) or all(map(str.isdecimal, ordered)):
        return ordered
    bands = list(filter(None, map(_BAND.match, ordered)))
    minutes = [_count_minutes(band.string) for band in bands]
    factors = minutes if all(minutes) else [1] * len(bands)
    starts = {band.string: _find_start(band, factor) for band, factor in zip(bands, factors, strict=True)}
    if 2 * len(starts) > len(ordered):
        ordered.sort(key=lambda name: starts.get(name, (math.inf, 0)))
    return ordered


def _count_minutes(name: str) -> int:
    """Return how many minutes a name's first unit of time has, or 0 if it has no such unit."""
    unit = _TIME_UNIT.search(name)
    return _MINUTES[unit[1].lower()] if unit else 0


def _find_start(band: re.Match[str], factor: int) -> tuple[float, int]:
    """Return a band's first number times a factor, and whether the band lies below (-1), from (0) or above it (1)."""
    below, above, digits, thousands = band.groups()
    number = read_number(digits)
    if number is None:  # As in `10,000`.
        number = read_number(digits, ".") or 0
    return number * factor * (1000 if thousands else 1), bool(above) - bool(below)

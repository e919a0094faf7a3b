"""How large a node's card must be to show its whole name and the whole names of its states.

Sizes are in pixels, as in styles/graph.css. The reader's font is not known, so a text is measured as if it were set
in a wide one, DejaVu Sans Bold.
"""

from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

_NAME_SIZE = 13.5
_FAR_NAME_SIZE = 18  # From afar a name is larger.
_STATE_SIZE = 13
_LINE_HEIGHT = 17
_NAME_PADDING = 22  # Left and right together, with the borders.
_STATE_PADDING = 92  # With room for a tick and a figure.
_FRAME_HEIGHT = 22  # What a card needs besides its rows and its name's lines.
_MOST_ROWS = 12  # A card with more states scrolls.


class CardStyle(NamedTuple):
    least_width: int
    most_width: int  # Longer names wrap.
    row_height: int


FOR_POINTER = CardStyle(least_width=150, most_width=250, row_height=28)
FOR_PHONE = CardStyle(least_width=150, most_width=160, row_height=50)


def measure_card(name: str, states: Sequence[str], style: CardStyle) -> tuple[int, int]:
    """Return a card's width and height."""
    longest_word = max(map(_measure_text, name.split()), default=0)
    wanted = max(
        _measure_text(name) * _NAME_SIZE + _NAME_PADDING,
        longest_word * _FAR_NAME_SIZE + _NAME_PADDING / 2,
        max(map(_measure_text, states)) * _STATE_SIZE + _STATE_PADDING,
    )
    width = min(max(ceil(wanted), style.least_width), style.most_width)
    height = _FRAME_HEIGHT + _count_lines(name, (width - _NAME_PADDING) / _NAME_SIZE) * _LINE_HEIGHT
    for state in states[:_MOST_ROWS]:
        further_lines = _count_lines(state, (width - _STATE_PADDING) / _STATE_SIZE) - 1
        height += style.row_height + further_lines * _LINE_HEIGHT
    return width, height


def _count_lines(text: str, room: float) -> int:
    """Return how many lines a text takes where each has so many ems. A word that is longer than a line is broken."""
    lines = 1
    used = 0.0
    for word in text.split():
        length = _measure_text(word)
        if used and used + length > room:
            lines += 1
            used = 0
        breaks = ceil(length / room) - 1
        lines += breaks
        used += length - breaks * room + _measure_letter(" ")
    return lines


def _measure_text(text: str) -> float:
    """Return about how many ems wide a text is."""
    return sum(map(_measure_letter, text))


@cache
def _measure_letter(letter: str) -> float:
    if letter in " ijlI.,:;'|":
        return 0.35
    if letter in "ftr()-_/":
        return 0.49
    if letter in "mwMW%@" or east_asian_width(letter) in "WF":
        return 1.05
    return 0.78 if letter.isupper() else 0.69

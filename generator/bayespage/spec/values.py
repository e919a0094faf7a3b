"""Values that remember where they were written, and the marks that a key's annotation may carry."""

from typing import Annotated, Self, TypeAlias

from msgspec import Struct

from ..errors import Place


class SpecText(str):
    """A scalar of a spec. `key` is the key that it stands under."""

    __slots__ = ("at", "key")  # A spec may hold two million.

    def __init__(self, text: object = "") -> None:
        self.at: Place | None = None
        self.key = ""

    def with_place(self, at: Place | None) -> Self:
        """Set where the text was written, and return the text."""
        self.at = at
        return self


class Items(list["Tree"]):
    """A list in a spec, with its place and the key that it stands under."""

    at: Place | None = None
    key: str = ""


class Pairs(dict[str, "Tree"]):
    """A map in a spec, with its place and the key that it stands under."""

    at: Place | None = None
    key: str = ""


Tree: TypeAlias = SpecText | Items | Pairs


class Number(float):
    """A number of a spec, with the text that it was written as."""

    __slots__ = ("at", "text")
    at: Place | None
    text: str


def place(value: object) -> Place | None:
    """Return where a value of a spec was written, if it came from a file."""
    return getattr(value, "at", None)


def is_percentage(number: float) -> bool:
    """Return whether a number was written with `%`."""
    return isinstance(number, Number) and number.text.endswith("%")


class AtLeast(Struct, frozen=True):
    """Marks a number's lowest value."""

    bound: float


class AtMost(Struct, frozen=True):
    """Marks a number's highest value."""

    bound: float


class FaceValue(Struct, frozen=True):
    """Marks a number on the scale of the data, where `12%` is 12."""


class Distinct(Struct, frozen=True):
    """Marks a list of names, of which none may be empty or come twice."""


class Independent(Struct, frozen=True):
    """Marks a map whose good entries can still be checked further when another entry is faulty."""


Amount = Annotated[float, AtLeast(0)]
Probability = Annotated[float, AtLeast(0), AtMost(1)]
Measure = Annotated[float, FaceValue()]
Positive = Annotated[int, AtLeast(1)]
Names = Annotated[list[str], Distinct()]

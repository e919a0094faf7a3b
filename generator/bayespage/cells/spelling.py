"""When two spellings are one value, which cells mean "not known", and what alphabetical order is.

templates/runtime/spelling.js matches a reader's answers by the same rules.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import TypeVar

from .numbers import NARROWED, SPACES, read_number
from .yes_no import find_synonyms

_Value = TypeVar("_Value")

_WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]*))(?:\.0+|,0{1,2})")
_GENOTYPE = re.compile(r"(?:([a-z])\1)+", re.IGNORECASE | re.ASCII)
_SIMPLE = re.compile(r"[\w\0-]*", re.ASCII)  # Such spellings differ by case, or not at all.
_PLUS_GRADE = re.compile(r"[0-9]? ?\(?(?:\++|\+/?-|±)\)?")  # As a laboratory writes: `+`, `++`, `2+`, `+/-`.
_DOUBLED_SPACES = re.compile("  +")
_CASES = {"Lu": "U", "Ll": "l"}


def trim(text: str) -> str:
    """Return the text without spaces around it, and with its accents in composed form."""
    return unicodedata.normalize("NFC", text.strip(SPACES))


def spelling_key(text: str) -> str:
    """Return a key that the spellings of one value share: `dark`, `Dark` and `DARK`, or `1` and `1.0`.

    Doubled spaces and a full stop after the last word make no difference. Mixed case, as in `hId`, does.
    """
    text = text.strip(SPACES) if text.isascii() else trim(text).translate(NARROWED)
    whole = _WHOLE.fullmatch(text)
    if whole:
        return whole[1]
    if "  " in text:
        text = _DOUBLED_SPACES.sub(" ", text)
    if text.endswith(".") and text[-2:-1].isalpha():
        text = text[:-1]
    return text if _has_mixed_case(text) else text.upper().lower()


def _has_mixed_case(text: str) -> bool:
    """Say whether a capital follows a small letter, or a small letter follows two capitals."""
    if text.isupper() or text[1:] == text[1:].lower() or text.istitle():
        return False
    shape = "".join(_CASES.get(unicodedata.category(letter), " ") for letter in text)
    return "lU" in shape or "UUl" in shape


def default_name(position: int) -> str:
    """Return the name of a column that no header names: `Col1` for position 0."""
    return f"Col{position + 1}"


def is_default_name(name: str) -> bool:
    """Say whether a name is one that a column with no header gets, such as `Col3`."""
    return bool(re.fullmatch(r"Col\d+", name))


def is_total(text: str) -> bool:
    """Say whether a label is one that people give to a row or a column of totals."""
    return trim(text).lower().rstrip(":") in ("total", "totals", "grand total", "sum", "overall", "all")


def alphabetical(text: str) -> tuple[bool, float, str, str]:
    """Return a sort key that puts numbers first, by value, and then words, whatever their case and accents."""
    number = None if text[:1].isalpha() else read_number(text)
    letters = text
    if not text.isascii():
        letters = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFD", text)))
    return number is None, number or 0, letters.casefold(), text


class Matcher:
    """Finds a name exactly, or else by any spelling that can stand for only one of the names."""

    def __init__(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        """`aliases` maps further texts to their names. They are tried only after the names."""
        self._names = list(names)
        self._exact = {name: index for index, name in enumerate(self._names)}
        self._aliases = Matcher(aliases) if aliases else None
        self._alias_positions = [self._exact[name] for name in aliases.values()] if aliases else []

    @cached_property
    def _by_key(self) -> dict[str, int | None]:
        """Each name's position by its spelling key. It is None where two names share the key."""
        found: dict[str, int | None] = {}
        for name, index in self._exact.items():
            key = spelling_key(name)
            found[key] = None if key in found else index
        return found

    def find(self, text: str) -> int | None:
        """Return the position of the name that the text stands for, or None."""
        index = self._exact.get(text)
        if index is None:
            index = self._exact.get(trim(text))
        if index is None:
            index = self._by_key.get(spelling_key(text))
        if index is not None or self._aliases is None:
            return index
        alias = self._aliases.find(text)
        return None if alias is None else self._alias_positions[alias]

    def find_name(self, text: str) -> str | None:
        """Return the name that the text stands for, or None."""
        index = self.find(text)
        return None if index is None else self._names[index]

    def rekey(self, values: Mapping[str, _Value]) -> dict[str, _Value]:
        """Return the values by the names that their keys stand for. Those whose keys stand for none are dropped."""
        found = ((self.find_name(key), value) for key, value in values.items())
        return {name: value for name, value in found if name is not None}


class Missing:
    """The cell texts that mean "not known", in any case. An empty cell always does."""

    WORDS = ("?", "NA", "N/A", "NaN", "null")
    ERRORS = ("#N/A", "#NA", "#N/D", "#NV", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "<NA>", "N.A.")
    DASHES = ("-", "--", "–", "—")
    DEFAULT = (*WORDS, *ERRORS, *DASHES)

    def __init__(self, texts: Sequence[str] | None = None) -> None:
        self.stated = texts is not None
        self.written = [str(text) for text in (self.DEFAULT if texts is None else texts)]
        self.texts, self.numbers = self._read_texts(tuple(self.written))
        self._keys = frozenset(self.texts)
        self._longest = max(map(len, self.texts))
        self._own: list[Missing] = []
        self._own_names = Matcher([])

    def adapt(self, own: Sequence[str] | None) -> "Missing":
        """Return the missing-value texts for a column whose own list is `own`, or None if it has none.

        A column's list replaces this one. If it holds only numbers, such as `-99`, this list's words still apply.
        """
        if own is None:
            return self
        if any(read_number(text) is None for text in own):
            return Missing(own)
        missing = Missing([*(text for text in self.written if read_number(text) is None), *own])
        missing.stated = self.stated
        return missing

    def with_columns(self, lists: Mapping[str, Sequence[str] | None]) -> "Missing":
        """Return a copy that also holds the named columns' own lists of missing-value texts."""
        own = {name: self.adapt(texts) for name, texts in lists.items() if texts is not None}
        missing = copy(self)
        missing._own = list(own.values())
        missing._own_names = Matcher(own)
        return missing

    def of(self, column: str) -> "Missing":
        """Return what means "not known" in one column."""
        index = self._own_names.find(column) if self._own else None
        return self if index is None else self._own[index]

    def select_values(self, spellings: Collection[str]) -> list[str]:
        """Return those of a column's spellings that are values.

        Unless the spec lists it, a dash is a value beside `+`, and where the column has only one other value.
        """
        values = [spelling for spelling in spellings if spelling not in self]
        dashes = [spelling for spelling in spellings if spelling.strip() in self.DASHES and spelling in self]
        if self.stated or not dashes:
            return values
        keys = set(map(spelling_key, values))
        return values + dashes if len(keys) == 1 or any(map(_PLUS_GRADE.fullmatch, keys)) else values

    def __contains__(self, text: str) -> bool:
        if text.isascii() and text.isalnum():
            return text.lower() in self._keys
        if len(text) > self._longest and text.isalpha() and unicodedata.is_normalized("NFC", text):
            return False  # Its key can be no shorter than it is.
        return self._key(text) in self._keys

    @staticmethod
    @lru_cache(maxsize=16)  # Each stage of a fit asks for the same list.
    def _read_texts(written: tuple[str, ...]) -> tuple[list[str], list[float]]:
        """Return the keys of the texts in order, and the numbers among them."""
        keys = sorted({"", *map(Missing._key, written)})
        return keys, [number for number in map(read_number, keys) if number is not None]

    @staticmethod
    def _key(text: str) -> str:
        return spelling_key(text.lower())


def merge_spellings(cases: Mapping[str, float]) -> dict[str, str]:
    """Map each spelling to the commonest spelling of its value. `cases` says how often each spelling occurs."""
    whole = "\0".join(cases)
    lowered = set(whole.lower().split("\0"))
    if _SIMPLE.fullmatch(whole) and len(lowered) == len(cases) and not find_synonyms(lowered):  # Most lists.
        return dict(zip(cases, cases, strict=True))
    plain = {spelling: trim(spelling) for spelling in cases}
    genotypes = _find_genotypes(set(plain.values()))
    keys = {text: "\0" + text if text in genotypes else spelling_key(text) for text in plain.values()}
    synonyms = find_synonyms(set(keys.values()))
    if len(set(keys.values())) == len(keys) and not synonyms:
        return plain
    variants: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for spelling, text in plain.items():
        variants[keys[text]][text] += cases[spelling]
    shown = {key: _choose_commonest(group) for key, group in variants.items()}
    shown |= {key: shown[clearest] for key, clearest in synonyms.items()}
    return {spelling: shown[keys[text]] for spelling, text in plain.items()}


def _find_genotypes(texts: set[str]) -> set[str]:
    """Return the texts such as `AA` and `aa`, in which case matters.

    Among other words, `II` and `ii` are one value. Beside `Aa`, or on their own, `AA` and `aa` are two.
    """
    doubles = {text for text in texts if _GENOTYPE.fullmatch(text)}
    has_mixed = not all(text.islower() or text.isupper() for text in doubles)
    return doubles if has_mixed or doubles == texts else set()


def _choose_commonest(cases: Mapping[str, float]) -> str:
    """Return the spelling with the most cases. Among equals, the shortest wins."""
    return min(cases, key=lambda text: (-cases[text], len(text), text))

"""What a token is. templates/runtime/tokens.js gives the same tokens."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, compress, repeat, starmap
from operator import add, and_
from typing import TYPE_CHECKING

from .numbers import SPACES

if TYPE_CHECKING:
    import regex

VERSION = 1
"""Saved counts record this, so raise it whenever some word would be split or folded in another way."""

LONG_NUMBER = 5
"""A number with this many digits could be a phone or an account number, even if they stand in groups."""

_UNSPACED = r"\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\u30fc\uff70"
_STOPS = ".,;:!?"
_LETTER = r"[\p{L}\p{M}\p{Nd}]"
_RUN = rf"{_LETTER}+[+#]*"
_PART = rf"([{_UNSPACED}]+)[+#]*|([^{_UNSPACED} ]+)"
_ADDRESS = rf"(?<![^{SPACES}])[^{SPACES}][^{SPACES}@]*+@[^{SPACES}]+"
_LONG_NUMBER = rf"\p{{Nd}}{{{LONG_NUMBER}}}"


@cache
def _compile(pattern: str) -> "regex.Pattern[str]":
    import regex  # Unlike `re`, it knows marks and scripts. Only a model with text waits for it.

    return regex.compile(pattern)


class Tokeniser(dict[str, tuple[str, ...]]):
    """A dict from a piece of text to what `split_piece` gives. It works them out when first asked."""

    def __init__(self, private: bool) -> None:
        self._private = private

    def __missing__(self, piece: str) -> tuple[str, ...]:
        if len(self) > 2**19:
            self.clear()
        tokens = split_piece(piece, self._private)
        if len(tokens) < 5:  # A longer piece is a sentence without spaces, and will not come again.
            self[piece] = tokens
        return tokens


@lru_cache(maxsize=2)
def get_tokeniser(private: bool) -> Tokeniser:
    """Return the shared Tokeniser for this setting, so that one batch gains from the work of the last."""
    return Tokeniser(private)


def split_tokens(text: str, private: bool = False) -> tuple[str, ...]:
    """Return the tokens in order. `private` leaves out what looks like an address, a phone or an account number."""
    tokens = split_piece(text, private)
    if not private:
        return tokens
    return tuple(token for token in tokens if not is_address(token) and count_digits(token) < LONG_NUMBER)


def is_address(token: str) -> bool:
    """Say whether a token is an email address or a handle, which is any with an `@`."""
    return "@" in token


def count_digits(token: str) -> int:
    """Return how many digits a token has if it is a number, and otherwise 0."""
    digits = token.rstrip("+#")
    return len(digits) if digits.isdecimal() else 0


def locate_private(text: str) -> list[int]:
    """Return the positions in a text at which it may hold an address or a long number."""
    return [match.start() for pattern in ("@", _LONG_NUMBER) for match in _compile(pattern).finditer(text)]


def is_unspaced_letter(character: str) -> bool:
    """Say whether a character is a letter of a script that puts no spaces between words."""
    return bool(_compile(f"(?={_LETTER})[{_UNSPACED}]").match(character))


def find_runs(text: str) -> dict[int, str]:
    """Return each run of letters by where it starts. In folded text of scripts with spaces, these are the tokens."""
    return {run.start(): run[0] for run in _compile(_RUN).finditer(text)}


def find_plain_words(pieces: Sequence[str]) -> tuple[list[bool], Iterable[str]]:
    """Return whether each piece is a plain word, as most are, and the token of each that is.

    This gives what `split_piece` does for them, with no Python call for each piece.
    """
    words = list(map(str.rstrip, pieces, repeat(_STOPS)))
    is_plain = list(map(and_, map(str.isascii, words), map(str.isalpha, words)))
    return is_plain, map(str.lower, compress(words, is_plain))


def split_piece(text: str, private: bool) -> tuple[str, ...]:
    """Return the tokens in order. With `private`, what must not be published is left for the caller to drop.

    A run with a long number is then cut to five of its digits, and each address is one token at the end.
    """
    word = text.rstrip(_STOPS)
    if word.isascii() and word.isalpha():  # Most pieces of most texts.
        return (word.lower(),)
    text = unicodedata.normalize("NFC", text).lower()
    if private and "@" in text:
        addresses = _compile(_ADDRESS).findall(text)
        return (*_split_folded(_compile(_ADDRESS).sub(" ", text), private), *addresses)
    return _split_folded(text, private)


def _split_folded(text: str, private: bool) -> tuple[str, ...]:
    """Return the tokens of a text whose case is already folded."""
    runs = _compile(_RUN).findall(text)
    if private and _compile(_LONG_NUMBER).search(text):
        runs = list(map(_cut_long_number, runs))
    if text.isascii():
        return tuple(runs)
    parts = _compile(_PART).findall(" ".join(runs))
    return tuple(chain.from_iterable(starmap(_split, parts)))


def _cut_long_number(run: str) -> str:
    """Return only the long number in a run of characters, or the whole run if it has none."""
    number = _compile(_LONG_NUMBER).search(run)
    return number[0] if number else run


def _split(unspaced: str, other: str) -> Iterable[str]:
    """Split a run in a script without spaces into overlapping pairs of characters. Any other run is one token."""
    return map(add, unspaced, unspaced[1:]) if len(unspaced) > 1 else [unspaced or other]

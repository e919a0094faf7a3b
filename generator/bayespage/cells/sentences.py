"""Long pieces of text in scripts without spaces, split all at once. The tokens are those of `split_piece`.

Such a piece is a whole sentence. It has a token for nearly every character and never comes again, so a Python call
for each token would be most of the work of counting.
"""

import unicodedata
from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Ints, is_sparse
from .column import Labels
from .tokens import find_runs, is_unspaced_letter, locate_private

_Characters = NDArray[np.uint32]

_SHORTEST_SENTENCE = 8  # Characters.
_FEWEST_SENTENCES = 50  # Fewer are split sooner one by one.
_ENCODING = ("utf-32-le", "surrogatepass")  # One number for each character.


def find_sentences(pieces: Sequence[str]) -> Flags:
    """Flag the pieces [pieces] that `split_sentences` should split: long, not ASCII, and with nothing private.

    None is flagged if there are too few to repay splitting them in bulk.
    """
    is_sentence = ~np.fromiter(map(str.isascii, pieces), np.bool_, len(pieces))
    if is_sentence.sum() < _FEWEST_SENTENCES:
        return np.zeros_like(is_sentence)
    lengths = np.fromiter(map(len, pieces), np.intp, len(pieces))
    is_sentence &= lengths >= _SHORTEST_SENTENCE
    sentences = list(compress(pieces, is_sentence.tolist()))
    ends = np.cumsum(lengths[is_sentence] + 1)
    private = ends.searchsorted(locate_private("\n".join(sentences)), side="right")
    is_sentence[np.flatnonzero(is_sentence)[private]] = False
    return is_sentence


def split_sentences(sentences: Sequence[str]) -> tuple[Labels, Ints]:
    """Return the tokens of the sentences in turn, and how many each has. None may hold a line break."""
    text = unicodedata.normalize("NFC", "\n".join([*sentences, ""])).lower()
    characters = np.frombuffer(text.encode(*_ENCODING), np.uint32)
    alphabet, letters = _number_letters(characters)

    pairs, is_pair = _find_pairs(alphabet, letters)
    runs = _find_spaced_runs(characters, letters > 0)
    words = Labels.of(runs.values())

    codes = np.full(len(characters), -1, np.int32)  # Of the token that starts at each character.
    codes[is_pair] = pairs.codes
    codes[list(runs)] = words.codes + len(pairs.spellings)
    is_token = codes >= 0
    line_starts = np.flatnonzero(np.roll(characters == ord("\n"), 1))
    tokens = Labels(pairs.spellings + words.spellings, codes[is_token].astype(np.intp))
    return tokens, np.add.reduceat(is_token, line_starts, dtype=np.int32).astype(np.intp)


def _find_spaced_runs(characters: _Characters, is_unspaced: Flags) -> dict[int, str]:
    """Return `find_runs` of the other scripts. Each stretch of unspaced letters is first cut down to one space."""
    kept = np.flatnonzero(~(is_unspaced & np.roll(is_unspaced, 1)))
    text = np.where(is_unspaced[kept], np.uint32(ord(" ")), characters[kept]).tobytes().decode(*_ENCODING)
    runs = find_runs(text)
    return dict(zip(kept[list(runs)].tolist(), runs.values(), strict=True))


def _number_letters(characters: _Characters) -> tuple[Ints, _Characters]:
    """Return an alphabet of the letters of scripts without spaces, and each character's place in it.

    The alphabet starts with 0, which stands for every other character. Each distinct character is judged once.
    """
    distinct = np.flatnonzero(np.bincount(characters)).tolist()
    alphabet = np.array([0, *(character for character in distinct if is_unspaced_letter(chr(character)))])
    places = np.zeros(distinct[-1] + 1, np.uint32)
    places[alphabet] = np.arange(len(alphabet))
    return alphabet, places.take(characters)


def _find_pairs(alphabet: Ints, letters: _Characters) -> tuple[Labels, Flags]:
    """Return the overlapping pairs of letters and the lone letters, and flag where each starts.

    `letters` are places in the alphabet, and the last is 0.
    """
    is_letter = letters > 0
    is_start = is_letter & (np.roll(is_letter, -1) | ~np.roll(is_letter, 1))
    keys = letters[is_start].astype(np.intp)
    keys *= len(alphabet)
    keys += letters[1:][is_start[:-1]]
    distinct, codes = _number_keys(keys)
    firsts, seconds = alphabet.take(np.divmod(distinct, len(alphabet)))
    lines = np.column_stack([firsts, seconds, np.full(len(distinct), ord("\n"))]).astype(np.uint32)
    spellings = lines[lines > 0].tobytes().decode(*_ENCODING).splitlines()
    return Labels(spellings, codes), is_start


def _number_keys(keys: Ints) -> tuple[Ints, Ints]:
    """Return the distinct keys in order, and each key's place among them, as `np.unique` does but sooner."""
    if not is_sparse(keys.max(initial=0), len(keys)):  # A small alphabet, such as Thai's.
        occurs = np.bincount(keys) > 0
        return np.flatnonzero(occurs), (occurs.cumsum() - 1).take(keys)
    # Each key carries its position in its low bits, as numpy sorts several times faster than it finds an order.
    bits = len(keys).bit_length()
    slots = keys << bits
    slots |= np.arange(len(keys))
    slots.sort()
    in_order = slots >> bits
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = in_order[1:] != in_order[:-1]
    slots &= (1 << bits) - 1
    codes = np.empty_like(keys)
    codes[slots] = is_first.cumsum() - 1
    return in_order[is_first], codes

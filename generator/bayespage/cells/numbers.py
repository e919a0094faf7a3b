"""What reads as a number. The patterns suit both Python's `re` and Arrow's RE2.

templates/runtime/numbers.js reads a reader's answers by the same rules.
"""

import math
import re
from functools import cache, lru_cache

from ..errors import InputError, Place

SPACES = " \t\n\v\f\r\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
"""What JavaScript's `trim` removes."""

NARROWED = {0xA0: " ", 0x3000: " "} | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
"""No-break and full-width forms to plain ones."""

GROUPING = " \xa0\u202f'’"
"""What may stand between thousands, whatever the decimal mark."""

Units = tuple[str, ...]
SYMBOLS: Units = ("%", "$", "€", "£", "¥", "₹")

ANY_WORD = "\0"
"""Among units, this stands for any short word after a number, and for a currency's code before it."""

DATA_UNITS: Units = (*SYMBOLS, ANY_WORD)
"""What a number in training rows may carry. That a column keeps to one unit is checked once it is counted."""

_LETTER = "[A-Za-zµ°²³/À-ɏΑ-ωА-я一-鿿]"
_WORD = f"{_LETTER}{{0,10}}m[23]|{_LETTER}{{1,12}}\\.?"
_POWER = r"(?:[x×*] ?)?10(?:[\^*Ee][0-9]{1,2}|[²³¹⁰⁴-⁹]{1,2}) ?"  # As in `x10^9/L`.
_RATE = f"[A-Za-zµμ]{_LETTER}{{0,10}}/(?:[0-9][0-9.,]{{0,4}} ?)?{_LETTER}{{1,4}}(?:\\^?[23])?"  # `mL/min/1.73m2`.
_UNIT = f"(?:(?:{_POWER})?(?:{_WORD})|{_RATE}|mm Hg)"
FLAG = r"(?:HH?|LL?|High|Low|HIGH|LOW|\((?:HH?|LL?|High|Low)\)|\*{1,2}|↑|↓)"
"""What a laboratory writes after a number that is outside its normal range."""
WORD_AFTER = f"(?:(?:{_UNIT}|%) {FLAG}|{_UNIT}|{FLAG})"
WORD_BEFORE = "(?:AUD|BRL|CAD|CHF|CNY|DKK|EUR|GBP|INR|JPY|MXN|NOK|NZD|PLN|SEK|USD|ZAR)"

ROUNDING = 0.02 + 1e-9
"""How far from 1 published probabilities may total. The excess lets in a sum of exactly 0.98."""


def _build_number_pattern(decimal: str, thousands: str) -> str:
    """Return the pattern of a number that is written with these two marks."""
    in_threes = f"[1-9][0-9]{{0,2}}(?:[{thousands}{GROUPING}][0-9]{{3}})+"
    in_lakhs = f"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}"  # As in India: 12,34,567.
    digits = f"(?:[0-9]+|{in_threes}|{in_lakhs})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+"
    return f"[-+−]?(?:{digits})(?:[eE][-+]?[0-9]+)?"


WRITTEN = {".": _build_number_pattern(".", ","), ",": _build_number_pattern(",", ".")}
"""For each decimal mark, the pattern of a number written with it."""

_POINT = re.compile(WRITTEN["."])
_COMMA = re.compile(WRITTEN[","])
_PLAIN = {
    ".": str.maketrans("−", "-", GROUPING + ","),
    ",": str.maketrans("−,", "-.", GROUPING + "."),
}
_SPECIAL = re.compile(r"([][\\^$.|?*+(){}])")  # `re.escape` would also escape what RE2 wants left alone.
_BOUND = re.compile(r"(<=|>=|[<>≤≥])(.*)")
_SIMPLE = re.compile(r"-?[0-9]{1,99}(\.[0-9]+)?")


def read_number(text: str, decimal: str | None = None) -> float | None:
    """Return the number that the text spells, or None. With no `decimal` mark, `37,8` is 37.8 and `1,200` is None."""
    text = text.strip(SPACES).translate(NARROWED)
    if not decimal and is_ambiguous(text):
        return None
    if decimal != "," and _POINT.fullmatch(text):
        decimal = "."
    elif decimal != "." and _COMMA.fullmatch(text):
        decimal = ","
    else:
        return None
    number = float(text.translate(_PLAIN[decimal]))
    return number if math.isfinite(number) else None


def is_ambiguous(text: str) -> bool:
    """Say whether a comma could mark either decimals or thousands, as in `1,200`."""
    return "," in text and bool(_POINT.fullmatch(text) and _COMMA.fullmatch(text))


def explain_ambiguous_number(text: str, at: Place | None) -> InputError:
    """Return the error for a number such as `1,200`, whose mark has two readings."""
    hint = 'name the decimal mark: `{file: …, decimal: "."}` or `","`; for `predict`, use --decimal'
    return InputError(f"the mark in `{text.strip()}` could stand for decimals or for thousands", at, hint)


def explain_percentage(at: Place | None) -> InputError:
    """Return the error for a percentage that stands where a count is needed."""
    hint = "give the numbers of cases, or put these under `probabilities:`"
    return InputError("a percentage is not a count", at, hint)


def read_share(text: str, decimal: str | None = None) -> float | None:
    """Read a number in a spec or a table, where `2%` is 0.02."""
    bare = text.strip(SPACES)
    number = read_number(bare.removesuffix("%"), decimal)
    return number / 100 if number is not None and bare.endswith("%") else number


@cache
def unit_pattern(units: Units) -> re.Pattern[str]:
    """Return a pattern for one of the units before or after a number. Replace it with group 1, the number's sign."""
    stated = [_SPECIAL.sub(r"\\\1", unit) for unit in units if unit != ANY_WORD]
    before = [*stated, WORD_BEFORE] if ANY_WORD in units else stated
    after = [*stated, WORD_AFTER] if ANY_WORD in units else stated
    return re.compile(f"^([-+−]?)({'|'.join(before)})[ \xa0]*|[ \xa0\u202f]*({'|'.join(after)})$")


def strip_unit(text: str, units: Units = SYMBOLS) -> str:
    """Return the text without the unit that stands before or after its number. An accountant's `($70)` gives `-70`."""
    text = text.strip(SPACES)
    if _is_bracketed(text):
        return "-" + _remove_unit(text[1:-1], units)
    text = _remove_unit(text, units)
    return "-" + text[1:-1] if _is_bracketed(text) else text


def _is_bracketed(text: str) -> bool:
    return text.startswith("(") and text.endswith(")")


def _remove_unit(text: str, units: Units) -> str:
    return unit_pattern(units).sub(r"\1", text) if units else text


def read_cell(text: str, units: Units = SYMBOLS) -> float | None:
    """Read a number in data or an answer, at face value: `12%` is 12 and `$5` is 5."""
    if _SIMPLE.fullmatch(text):
        return float(text)
    return read_number(strip_unit(text, units))


@lru_cache(maxsize=2**12)
def find_unit(text: str, units: Units) -> str | None:
    """Return the unit that a number carries, or "" for none. A word gives None, and so does a bare 0."""
    number = read_cell(text, units)
    if number is None:
        return None
    text = text.strip(SPACES)
    matches = unit_pattern(units).findall(text[1:-1] if _is_bracketed(text) else text)
    unit = "".join(before + after for _, before, after in matches)
    return unit if unit or number else None


def read_bound(text: str, units: Units = SYMBOLS) -> tuple[float, float] | None:
    """Return the lowest and the highest number that a text such as `<0.5` or `≥ 100` allows, or None for any other."""
    match = _BOUND.fullmatch(text.strip(SPACES))
    limit = read_cell(match[2], units) if match else None
    if match is None or limit is None:
        return None
    if match[1] == "<":
        return -math.inf, math.nextafter(limit, -math.inf)
    return (-math.inf, limit) if match[1] in ("<=", "≤") else (limit, math.inf)


def clamp_share(share: float) -> tuple[str, float]:
    """Return a sign and a share to show to 0.1%, so that a share near 0 or 1 never reads as 0% or 100%."""
    if 0 < share < 0.001:
        return "<", 0.001
    if 0.999 < share < 1:
        return ">", 0.999
    return "", share


def format_number(number: float) -> str:
    """Write a number for a label or a message, without a needless `.0` or rounding noise."""
    return f"{number:.15g}"

"""Refuses a cell that may mean "not known" and may be a value, until the spec says which."""

import re
from collections.abc import Callable, Collection

from ...cells.codes import NumberSpan, continues_tail
from ...cells.numbers import DATA_UNITS, format_number
from ...cells.spelling import Missing, trim
from ...errors import InputError, Place, join_names
from ..sample import Sample

_TWO_LETTER_CODE = re.compile("[A-Z]{2}")


def check_far_codes(name: str, span: NumberSpan, sample: Sample, locate: Callable[[str, str], Place]) -> None:
    """Refuse a number such as 999 that lies far from the column's others. `locate` finds a column's cell."""
    far = span.find_far_codes()
    if far and name in sample.columns:
        values = sample.columns[name].numbers(DATA_UNITS).values
        far = [code for code in far if not continues_tail(code, values)]
    codes = list(map(format_number, far))
    if codes:
        message = f"`{name}` holds {join_names(codes)}, far from its other values"
        hint = f"if that means not known, write `predictors: {{{name}: {{missing: [{', '.join(codes)}]}}}}`\n"
        hint += "if it is a true value, write `missing: []` there"
        raise InputError(message, locate(name, codes[0]), hint)


def check_na(name: str, spellings: Collection[str], missing: Missing, listed: Collection[str]) -> None:
    """Refuse `NA` among two-letter codes, where it may be North America or Namibia. `listed` is what the spec lists."""
    if missing.stated or "NA" in listed or "NA" not in map(trim, spellings):
        return
    values = {trim(spelling) for spelling in spellings if spelling not in missing}
    codes = {value for value in values if _TWO_LETTER_CODE.fullmatch(value)}
    if 2 * len(codes) > len(values):
        hint = "write `missing: ['?']` if it is a code too, or `missing: [NA]` if it means not known"
        raise InputError(f"`{name}` has `NA` among codes such as {join_names(sorted(codes)[:2])}", hint=hint)

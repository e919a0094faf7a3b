"""Stops a build whose spec may write 0.12 for the `12%` of its data.

A workbook stores 12% as 0.12, so there the two scales are easily mixed up. With any other file, the spec is in doubt
only if its numbers lie below all of the data's.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ...cells.numbers import format_number, read_cell
from ...cells.spelling import Matcher
from ...errors import Errors
from ...read.sources import WORKBOOKS
from ...spec import Spec
from ...spec.predictors import BinnedOptions, Options
from ...spec.values import Number, SpecText, place
from ..dataset import Dataset


def check_percentages(spec: Spec, dataset: Dataset) -> None:
    """Refuse the numbers that a spec gives for a column of percentages, if they have no `%` and could be fractions."""
    names = [name for name, column in dataset.columns.items() if "%" in column.signs and name in dataset.sample.columns]
    has_workbook = any(source.format in WORKBOOKS for source in dataset.inputs.sources)
    errors = Errors()
    for name in names:
        sizes = np.abs(dataset.sample.columns[name].numbers().values)
        lowest = np.nanmin(sizes, initial=np.inf)
        highest = np.nanmax(sizes, initial=0)
        for texts in _list_written_numbers(spec, name, dataset.columns[name].options):
            largest = max(map(_read_size, texts), default=0)
            could_be_fractions = 0 < 100 * largest <= highest or 0 < largest <= 1 < highest
            if could_be_fractions and (has_workbook or largest <= lowest) and not any("%" in text for text in texts):
                written = format_number(largest)
                scaled = format_number(100 * largest)
                hint = f"write the sign: `{scaled}%` or `{written}%`"
                if has_workbook:
                    hint += "\nto read the workbook's 12% as 0.12, write `data: {file: …, percent: fraction}`"
                message = f"`{name}` is in percent, so {written} could mean {scaled}% or {written}%"
                errors.add(message, place(texts[0]), hint)
    errors.raise_any()


def _list_written_numbers(spec: Spec, name: str, options: Options) -> Iterator[Sequence[str]]:
    """Yield what a spec writes on one column's scale: its `range`, its `cuts`, each condition and each answer."""
    cuts = options.cuts if isinstance(options, BinnedOptions) else None
    for numbers in (options.range, cuts):
        yield [SpecText(each.text).with_place(each.at) for each in numbers or () if isinstance(each, Number)]
    column = Matcher([name])
    patterns: list[Mapping[str, object]] = [each.when for each in spec.predictors.values()]
    patterns += [alert.when for alert in spec.alerts]
    patterns += [each.given for each in spec.expect]
    for answers in patterns:
        yield [answer for key, answer in answers.items() if isinstance(answer, str) and column.find(key) == 0]


def _read_size(text: str) -> float:
    """Return the size of a number or of a comparison's limit. Any other text gives 0."""
    return abs(read_cell(text.lstrip("<>=≤≥ ")) or 0)

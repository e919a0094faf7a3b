"""Who wrote each word of a text column, so that a word which only one person wrote is not published."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from ...cells.column import Column, Labels
from ...cells.spelling import Matcher, spelling_key
from ...kinds import Tally
from ...kinds.common.word_sources import WordSources
from ...kinds.common.word_tally import WordTally, find_authors
from ...kinds.common.words import TokenStream
from ...spec.predictors import Options, TextOptions
from ..batches import CaseBatch
from ..inputs import Inputs, open_cases
from ..plan import Plan


def add_authors(tallies: Mapping[str, Tally], person: str, inputs: Inputs, plan: Plan) -> dict[str, Tally]:
    """Return the tallies with the authors of their words, which takes one more pass if some column is text.

    `person` names the column that tells whose each row is, or is "" if none does.
    """
    texts = {name: options for name, options in plan.typed.items() if isinstance(options, TextOptions)}
    if not person or not texts:
        return dict(tallies)
    plan = replace(plan, ignore=()).narrow({person: Options(kind="categorical"), **texts})
    parts = [{name: _gather_saved(name, inputs) for name in texts}]
    find = partial(_find_authors, person, texts)
    if inputs.cluster:
        parts.append(inputs.cluster.reduce(plan, find, _merge_authors))
    else:
        parts.append(find(_read_batches(inputs, plan)))
    authors = _merge_authors(parts)
    return {
        name: replace(tally, authors=authors[name]) if isinstance(tally, WordTally) else tally
        for name, tally in tallies.items()
    }


def _read_batches(inputs: Inputs, plan: Plan) -> Iterator[CaseBatch[Column]]:
    """Yield the batches of every source of rows."""
    for source in inputs.row_sources:
        with open_cases(source, plan) as cases:
            yield from cases


def _find_authors(
    person: str, texts: Mapping[str, TextOptions], batches: Iterable[CaseBatch[Column]]
) -> dict[str, WordSources]:
    """Return the authors of each text column's words in these rows."""
    authors = {name: WordSources([], np.zeros(0, dtype=np.intp)) for name in texts}
    for batch in batches:
        people = _find_column(person, batch.columns)
        for name, options in texts.items():
            column = _find_column(name, batch.columns)
            if column is not None:
                stream = TokenStream.of(column, options.ngrams, options.stop_tokens, private=True)
                authors[name].absorb(find_authors(stream, _name_authors(people, column)))
    return authors


def _merge_authors(parts: Iterable[dict[str, WordSources]]) -> dict[str, WordSources]:
    """Add the authors of the later parts to those of the first, and give that."""
    parts = iter(parts)
    total = next(parts)
    for part in parts:
        for name, authors in part.items():
            total[name].absorb(authors)
    return total


def _gather_saved(name: str, inputs: Inputs) -> WordSources:
    """Return the authors that the saved counts hold for a text column."""
    authors = WordSources([], np.zeros(0, dtype=np.intp))
    for saved in inputs.saved.values():
        index = Matcher(predictor.name for predictor in saved.predictors).find(name)
        if index is not None:
            tally = saved.read_tally(saved.predictors[index])
            assert isinstance(tally, WordTally)
            authors.absorb(tally.get_authors())
    return authors


def _find_column(name: str, columns: Mapping[str, Column]) -> Column | None:
    """Return the column with this name, however it is spelled, or None."""
    own_name = Matcher(columns).find_name(name)
    return None if own_name is None else columns[own_name]


def _name_authors(people: Column | None, texts: Column) -> Labels:
    """Return each row's author. In a row that names nobody, the text itself is used as the author's name."""
    spellings, codes = texts.labels()
    if people is None:
        return Labels(spellings, codes)
    names, person = people.labels()
    return Labels([*map(spelling_key, names), *spellings], np.where(people.filled(), person, len(names) + codes))

"""Predictors whose answer is one of a few attributes, and how the spellings in the data become those attributes."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints, log
from ...cells.column import Column, Labels
from ...cells.scales import order_attributes
from ...cells.spelling import Matcher, Missing, merge_spellings, spelling_key, trim
from ...cells.yes_no import find_synonyms
from ...errors import join_names
from .predictor import AnswerScores, OwnOptions, OwnTally, Predictor, Smoothing, Unreadable
from .ratios import Ratio
from .uncertain import list_names, split_answer, weigh_parts

BLANK = -1
UNREAD = -2
_MERGES_TOLD = 4  # How many attributes a notice of merged spellings names.


class Answers(NamedTuple):
    """A batch of answers to one question. An answer is a likelihood: a weight for each of the question's states.

    Nearly every answer puts all its weight on one state, so it is kept as a code and not as a row of weights.
    """

    codes: Ints
    """[cases]: a state; BLANK or UNREAD, which tell nothing; or the number of states plus a row of `uncertain`."""
    uncertain: Floats = np.zeros((0, 0))
    """[answers, states]: the likelihoods of the answers that spread their weight."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Discrete(Predictor[OwnTally, OwnOptions]):
    """A predictor with a table of probabilities. Its attributes are the states that its answers choose among."""

    family = "discrete"

    attributes: tuple[str, ...]
    probabilities: Floats  # [attributes, outcomes]: P(attribute | outcome).
    counts: Floats | None = None  # [attributes, outcomes]; None where the probabilities were stated.
    aliases: Mapping[str, str] = field(default_factory=dict)  # Other texts that an answer may use, to their attributes.
    ratios: tuple[Ratio, ...] = ()  # One for each attribute, where the probabilities only stand in for stated ratios.

    @property
    def size(self) -> int:
        return self.probabilities.size

    @property
    def is_editable(self) -> bool:
        return super().is_editable and not self.ratios

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.attributes, self.aliases)

    @abstractmethod
    def locate(self, column: Column) -> Ints:
        """Return the index of each cell's attribute, or BLANK or UNREAD."""

    def locate_cell(self, missing: Missing, cell: str) -> int:
        """Return one cell's attribute number, or BLANK or UNREAD. A kind that reads cell by cell overrides this."""
        return int(self.locate(Column(Labels.of([cell]), missing))[0])

    def read_answers(self, column: Column) -> Answers:
        """Read each cell as an answer. Only a cell that is no attribute as a whole may be an uncertain answer."""
        codes = self.locate(column)
        unread = np.flatnonzero(codes == UNREAD)
        if not len(unread):
            return Answers(codes)
        spellings, cells = column.take(unread).labels()
        used, positions = np.unique(cells, return_inverse=True)
        found, uncertain = self._read_uncertain([spellings[code] for code in used.tolist()], column.missing)
        codes[unread] = found[positions]
        return Answers(codes, uncertain)

    def _read_uncertain(self, texts: Sequence[str], missing: Missing) -> Answers:
        """Read texts such as `red | orange`. One that weighs all attributes alike tells nothing, and is BLANK."""
        size = len(self.attributes)
        split = {row: parts for row, parts in enumerate(map(split_answer, texts)) if parts is not None}
        names = list({name for parts in split.values() for name in list_names(parts)})
        states = dict(zip(names, self.locate(Column(Labels.of(names), missing)).tolist(), strict=True))
        codes = np.full(len(texts), UNREAD)
        uncertain: list[Floats] = []
        for row, parts in split.items():
            weights = weigh_parts(parts, states)
            if not weights:
                codes[row] = UNREAD if parts else BLANK
            elif len(weights) == 1:
                [codes[row]] = weights
            elif len(weights) == size and len(set(weights.values())) == 1:
                codes[row] = BLANK
            else:
                codes[row] = size + len(uncertain)
                uncertain.append(np.bincount(list(weights), list(weights.values()), size).astype(np.float64))
        return Answers(codes, np.array(uncertain).reshape(len(uncertain), size))

    def score(self, column: Column) -> AnswerScores:
        return self.score_answers(self.read_answers(column))

    def score_answers(self, answers: Answers) -> AnswerScores:
        """Score each answer by the sum of its attributes' probabilities, each times its weight."""
        table = self.logs
        if len(answers.uncertain):
            table = np.insert(table, len(self.attributes), log(answers.uncertain @ self.probabilities), axis=0)
        return AnswerScores(table.take(answers.codes, axis=0), answers.codes == UNREAD)

    @cached_property
    def logs(self) -> Floats:
        """[attributes + 2, outcomes]: log P(attribute | outcome), then rows of zeros for UNREAD and BLANK to index."""
        return np.concatenate([log(self.probabilities), np.zeros((2, self.probabilities.shape[1]))])

    def parameters(self) -> dict[str, object]:
        aliases = export_aliases(self.aliases, self.attributes)
        ratios = {"ratios": [ratio._asdict() for ratio in self.ratios]} if self.ratios else {}
        return {"attributes": self.attributes, **aliases, "probabilities": self.probabilities, **ratios}

    def export_counts(self, smoothing: Smoothing | None) -> dict[str, object]:
        if self.counts is None:
            return {}
        added = smoothing.pseudocount(len(self.attributes)) if smoothing else 0
        return {"counts": self.counts, "added": added}


def export_aliases(aliases: Mapping[str, str], attributes: Sequence[str]) -> dict[str, object]:
    """Return the aliases as the script takes them, each with its attribute's position. Most predictors have none."""
    if not aliases:
        return {}
    positions = {name: position for position, name in enumerate(attributes)}
    return {"aliases": [(alias, positions[name]) for alias, name in aliases.items()]}


class SpellingGroups(NamedTuple):
    """The attributes or outcomes that a column's spellings stand for."""

    names: tuple[str, ...]
    rows: Ints  # For each spelling, its position among the names, or -1 if it is missing or has no cases.
    notice: str  # What was merged, in words for a notice. It is empty if nothing was.
    aliases: dict[str, str]  # The texts that stand for a name without being a spelling of it.


def merge(
    spellings: Sequence[str],
    cases: Floats,
    stated: Sequence[str] | None,
    missing: Missing,
    aliases: Mapping[str, str] | None = None,
    order: Callable[[frozenset[str]], Sequence[str]] = order_attributes,
) -> SpellingGroups:
    """Group the spellings that mean the same. `cases` counts the rows of each spelling.

    The names are the stated ones, and a spelling that matches none of them or of their `aliases` raises Unreadable.
    Where none are stated, the names come from the data, and `order` sorts them.
    """
    seen = {spelling: count for spelling, count in zip(spellings, cases.tolist(), strict=True) if count > 0}
    aliases = dict(aliases or {})
    if stated is None:
        name_of = merge_spellings({spelling: seen[spelling] for spelling in missing.select_values(seen)})
        names = tuple(order(frozenset(name_of.values())))
        synonyms = _list_synonyms(name_of, names) if len(names) < len(name_of) else {}
    else:
        names = tuple(stated)
        matcher = Matcher(names, aliases)
        unlisted = [spelling for spelling in seen if matcher.find(spelling) is None]
        synonyms = _list_synonyms(unlisted, names) if unlisted else {}
        name_of = _match_spellings(seen, names, synonyms | aliases, missing)
    index = {name: row for row, name in enumerate(names)}
    rows = [index[name_of[spelling]] if spelling in name_of else -1 for spelling in spellings]
    asked_for = Matcher(aliases)
    told = {spelling: name for spelling, name in name_of.items() if not aliases or asked_for.find(spelling) is None}
    return SpellingGroups(names, np.array(rows, dtype=np.intp), _describe_merges(told), synonyms | aliases)


def _list_synonyms(spellings: Collection[str], names: Sequence[str]) -> dict[str, str]:
    """Map the other ways to write yes and no to the one name that means the same, if the spellings mix such ways."""
    synonyms = find_synonyms(set(map(spelling_key, [*spellings, *names])))
    names_by_meaning = defaultdict(list)
    for name in names:
        names_by_meaning[synonyms.get(spelling_key(name))].append(name)
    found = {key: names_by_meaning[meaning] for key, meaning in synonyms.items()}
    return {key: each[0] for key, each in found.items() if len(each) == 1 and key != spelling_key(each[0])}


def _match_spellings(
    spellings: Collection[str], names: Sequence[str], aliases: Mapping[str, str], missing: Missing
) -> dict[str, str]:
    """Map each spelling to the name that it matches. A spelling of a missing value is left out."""
    matcher = Matcher(names, aliases)
    name_of = {}
    for spelling in spellings:
        found = matcher.find(spelling)
        if found is not None:
            name_of[spelling] = names[found]
        elif spelling not in missing:
            raise Unreadable(spelling, f"one of {join_names(names)}")
    return name_of


def _describe_merges(name_of: Mapping[str, str]) -> str:
    """Say which spellings were counted under another name, as in "`RED` as `red`"."""
    variants = defaultdict(list)
    for spelling, name in name_of.items():
        if spelling != name:
            variants[name].append(spelling if trim(spelling) == name else trim(spelling))
    merges = []
    for name, spellings in variants.items():
        # Some files put a space after every separator. A name that is only ever padded was not merged with another.
        is_only_padded = name not in name_of and set(map(trim, spellings)) == {name}
        if not is_only_padded:
            merges.append(f"{join_names(dict.fromkeys(spellings), 3)} as `{name}`")
    if len(merges) > _MERGES_TOLD:
        merges[_MERGES_TOLD:] = [f"and {len(merges) - _MERGES_TOLD:,} more"]
    return "; ".join(merges)

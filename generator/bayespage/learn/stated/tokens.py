"""Models from `tokens`: lists, counts, probabilities, text files and saved counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ... import limits
from ...arrays import Floats, shares
from ...cells.spelling import Matcher
from ...cells.tokens import VERSION, split_tokens
from ...count.counts_file import CountsFile, SavedPredictor, load_counts_file
from ...errors import Errors, InputError, Place, Problem, join_names
from ...kinds import Smoothing, Table
from ...kinds.text import Text
from ...read.files import count_pieces
from ...read.sources import find_paths
from ...spec import Spec
from ...spec.names import match_entries
from ...spec.predictors import Options
from ...spec.stated import TokenMap
from ...spec.values import place
from ..assembly import build_model, make_smoothing
from ..fit import Fit
from ..outcomes import check_outcomes, order_outcomes

_NAME = "text"
_MANY_FILES = 10  # Where an outcome has so many files, each is one message.
_FEWEST_WORDS = 100  # Among fewer, nearly every word is rare.
_REPEATED_SHARE = 0.25  # Of the words of running text, more than this occur again. In a list, few do.
_PUBLISH_ALL = "to publish every word, write `min_documents: 1`"


@dataclass
class _TokenCounts:
    """All that the entries under `tokens` add up to."""

    counts: dict[str, dict[str, float]] = field(default_factory=dict)  # By outcome, then by token.
    are_probabilities: bool = False
    messages: Counter[str] = field(default_factory=Counter)  # How many have each token that files hold.
    stated: set[str] = field(default_factory=set)  # The tokens that the author chose, which are always public.

    def add(self, outcome: str, counts: Mapping[str, float]) -> None:
        """Add to an outcome's counts. An outcome that is spelt in several ways keeps its first spelling."""
        found = Matcher(self.counts).find(outcome)
        total = self.counts.setdefault(outcome if found is None else list(self.counts)[found], {})
        for token, count in counts.items():
            if count:
                total[token] = total.get(token, 0) + count

    def count_messages(self) -> dict[str, int]:
        """Return how many messages have each token that only files hold."""
        return {token: count for token, count in sorted(self.messages.items()) if token not in self.stated}

    def withhold_rare(self, fewest: int | None) -> int:
        """Drop the files' tokens that are in under so many messages, and return how many were dropped.

        By default, running text loses the tokens of one message, and lists of words lose none.
        """
        if fewest is None:
            fewest = 2 if self._is_running_text() else 1
        rare = {token for token, count in self.count_messages().items() if count < fewest}
        for outcome, counts in self.counts.items():
            self.counts[outcome] = {token: count for token, count in counts.items() if token not in rare}
        return len(rare)

    def _is_running_text(self) -> bool:
        found = [count for counts in self.counts.values() for token, count in counts.items() if token in self.messages]
        repeated = sum(count for count in found if count > 1)
        return sum(found) >= _FEWEST_WORDS and repeated > _REPEATED_SHARE * sum(found)

    def tabulate(self, at: Place | None) -> tuple[list[str], Floats]:
        """Return the sorted vocabulary, and its counts [tokens, outcomes]."""
        vocabulary = sorted({token for counts in self.counts.values() for token in counts})
        limits.NUMBERS.check(len(vocabulary) * len(self.counts), f"there are {len(vocabulary):,} tokens", at)
        index = {token: row for row, token in enumerate(vocabulary)}
        table = np.zeros((len(vocabulary), len(self.counts)))
        for column, counts in enumerate(self.counts.values()):
            table[[index[token] for token in counts], column] = list(counts.values())
        return vocabulary, table


def learn_tokens(spec: Spec) -> Fit:
    """Return the model of a spec's `tokens`."""
    at = place(spec.tokens) or spec.at
    tokens = _gather_tokens(spec)
    check_outcomes(list(tokens.counts), at)
    outcomes, order = order_outcomes(spec, list(tokens.counts))
    withheld = tokens.withhold_rare(spec.min_documents)
    emptied = [outcome for outcome, own in tokens.counts.items() if not own]
    if withheld and emptied:
        raise InputError(f"every word of {join_names(emptied)} is too rare to publish", at, _PUBLISH_ALL)
    vocabulary, counts = tokens.tabulate(at)
    if not vocabulary:
        raise InputError("there is no token to count", at, "a token is a run of letters or digits")
    counts = counts[:, order]
    totals = counts.sum(axis=0)
    method = str(spec.method or "multinomial")
    smoothing = make_smoothing(spec) if method == "multinomial" and not tokens.are_probabilities else None
    added = smoothing.pseudocount(len(vocabulary)) if smoothing else 0.0

    errors = Errors()
    text = Text(
        name=_NAME,
        options=_find_options(spec, errors),
        method=method,
        vocabulary=vocabulary,
        counts=counts,
        added=added,
        totals=np.ones(len(outcomes)) if tokens.are_probabilities else totals + added * len(vocabulary),
        private=False,
    )
    priors = None if tokens.are_probabilities or method == "fisher" else _count_priors(totals, smoothing)
    with errors.catch():
        model = build_model(spec, outcomes, [text], priors, outcome=spec.outcome or "", smoothing=smoothing)
    errors.raise_any()

    summary = [f"{len(vocabulary):,} distinct tokens for {join_names(outcomes)}, by the {method} method"]
    if tokens.messages:
        summary.append("the words that are kept are public, names included")
    return Fit(model, summary, _list_notices(spec, withheld, smoothing))


def _list_notices(spec: Spec, withheld: int, smoothing: Smoothing | None) -> list[Problem]:
    """Return the notices about words that were withheld as rare, and about a `smoothing` that has no effect."""
    notices = []
    if withheld:
        message = f"left out {withheld:,} of the files' words, as a rare word could give someone away"
        notices.append(Problem(message, hint=_PUBLISH_ALL, is_cacheable=True))
    if smoothing is None and spec.smoothing not in (None, "none"):
        notices.append(Problem("these tokens are never smoothed", place(spec.smoothing), "remove `smoothing:`"))
    return notices


def count_tokens(spec: Spec) -> CountsFile:
    """Return the counts of a spec's `tokens`, ready to be saved."""
    tokens = _gather_tokens(spec)
    if tokens.are_probabilities:
        raise InputError("probabilities cannot be saved as counts", place(spec.tokens))
    vocabulary, counts = tokens.tabulate(place(spec.tokens))
    token, outcome = np.nonzero(counts)
    tally = Table.count(vocabulary, token, outcome, counts[token, outcome]).to_json()
    predictor = SavedPredictor(_NAME, "text", {"tokeniser": VERSION}, tally)
    return CountsFile(
        source="tokens",
        outcomes=list(tokens.counts),
        cases=counts.sum(axis=0).tolist(),
        predictors=[predictor],
        messages=tokens.count_messages(),
    )


def _find_options(spec: Spec, errors: Errors) -> Options:
    """Return the entry under `predictors` for the model's one predictor."""
    options = match_entries(spec.select_predictors([_NAME]), [_NAME], "a predictor", errors).get(_NAME, Options())
    if options.kind is not None:
        errors.add("a `tokens` model takes no `kind`", options.at, "choose with `method:` at the top of the spec")
    return options


def _count_priors(totals: Floats, smoothing: Smoothing | None) -> Floats:
    """Return the priors [outcomes] that follow from each outcome's number of tokens."""
    return smoothing.priors(totals) if smoothing else shares(totals)


def _gather_tokens(spec: Spec) -> _TokenCounts:
    """Read and add up every part of `tokens`. A part is a map by outcome, or names files of saved counts."""
    parts = spec.tokens if isinstance(spec.tokens, list) else [spec.tokens or {}]
    tokens = _TokenCounts(are_probabilities=_are_probabilities(parts, place(spec.tokens)))
    errors = Errors()
    seen: set[Path] = set()
    for part in parts:
        if isinstance(part, str):
            with errors.catch():
                for path in find_paths(part, spec.folder):
                    if path.resolve() in seen:
                        raise InputError(f"`{path.name}` is named twice, so it would count twice", place(part))
                    seen.add(path.resolve())
                    _add_saved(tokens, load_counts_file(path, "tokens"), Place(str(path)))
        else:
            for outcome, entry in part.items():
                with errors.catch():
                    if isinstance(entry, str):
                        _add_files(tokens, outcome, find_paths(entry, spec.folder))
                    else:
                        counts = _count_typed(entry, tokens.are_probabilities)
                        tokens.add(outcome, counts)
                        tokens.stated.update(counts)
    errors.raise_any()
    return tokens


def _are_probabilities(parts: Sequence[str | TokenMap], at: Place | None) -> bool:
    """Return whether the typed numbers are probabilities, as they are if any is not whole. Refuse a mixture."""
    entries = [entry for part in parts if isinstance(part, dict) for entry in part.values()]
    maps = [entry for entry in entries if isinstance(entry, dict)]
    numbers = [number for entry in maps for number in entry.values()]
    if all(number.is_integer() for number in numbers):
        return False
    if len(parts) > 1 or len(maps) < len(entries) or max(numbers) > 1:
        hint = "counts are whole numbers, and probabilities stand alone"
        raise InputError("`tokens` mixes counts with probabilities", at, hint)
    return True


def _split_pieces(pieces: Mapping[str, float], private: bool) -> dict[str, float]:
    """Return the counts of the tokens in pieces of text, given how often each piece occurs."""
    counts: dict[str, float] = {}
    for piece, times in pieces.items():
        for token in split_tokens(piece, private):
            counts[token] = counts.get(token, 0) + times
    return counts


def _count_typed(entry: list[str] | dict[str, float], are_probabilities: bool) -> dict[str, float]:
    """Return the counts of the tokens in a list or a map that is typed in the spec."""
    for text in entry:
        found = len(split_tokens(text))
        if not found or (are_probabilities and found > 1):
            raise InputError(f"`{text}` is not one token", place(text), "a token is a run of letters or digits")
    return _split_pieces(entry if isinstance(entry, dict) else Counter(entry), private=False)


def _add_files(tokens: _TokenCounts, outcome: str, paths: Sequence[Path]) -> None:
    """Add the tokens of text files to one outcome's counts. Each file's counts are cached."""
    for path in paths:
        counts = _split_pieces(count_pieces(path), private=True)
        if not counts:
            raise InputError("this file holds no token", Place(str(path)), "fill it, or leave it out")
        tokens.add(outcome, counts)
        if len(paths) >= _MANY_FILES:
            tokens.messages.update(counts.keys())
        else:
            tokens.messages.update({token: int(count) for token, count in counts.items()})


def _add_saved(tokens: _TokenCounts, saved: CountsFile, at: Place) -> None:
    """Add a file of saved counts, unless another version of the tokeniser made it."""
    for predictor in saved.predictors:
        if predictor.keys.get("tokeniser") != VERSION:
            raise InputError("these counts were made with another tokeniser", at, "count the text again")
        table = Table.from_json(predictor.tally, len(saved.outcomes))
        counts = table.dense(np.arange(len(table)), (len(table), len(saved.outcomes)))
        for outcome, column in zip(saved.outcomes, counts.T, strict=True):
            tokens.add(outcome, dict(zip(table.keys, column.tolist(), strict=True)))
        tokens.stated.update(token for token in table.keys if token not in saved.messages)
    tokens.messages.update(saved.messages)

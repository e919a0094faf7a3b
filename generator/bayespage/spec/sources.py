"""The sources that a model may come from. To add one, give it a key in `SourceKeys` and a row in `SOURCES`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from .data_files import Data, DataFile, WeightColumn
from .gates import Requirements
from .networks import Node, Search
from .record import SpecRecord
from .stated import CountMap, ProbabilityMap, TokenMap
from .values import Positive, Probability


def _data_patterns(stated: object) -> Iterator[str]:
    """Yield the paths and globs in a text, a DataFile or a list of them. Typed rows and servers name no file."""
    for entry in stated if isinstance(stated, list) else [stated]:
        text = entry.file if isinstance(entry, DataFile) else entry
        is_server = isinstance(entry, DataFile) and entry.database is not None
        if isinstance(text, str) and not is_server and "\n" not in text.strip():
            yield text
        if isinstance(entry, DataFile) and entry.catalog:
            yield entry.catalog


def _token_patterns(stated: object) -> Iterator[str]:
    """Yield the paths and globs of saved counts, and of each outcome's text files."""
    for entry in stated if isinstance(stated, list) else [stated]:
        yield from _data_patterns(list(entry.values()) if isinstance(entry, dict) else entry)


class ModelSource(NamedTuple):
    """One source of a model."""

    key: str
    learner: str | None
    """The function from a Spec to a Fit, as `pkgutil.resolve_name` takes it. Rows have none: they are counted."""
    own_keys: tuple[str, ...] = ()
    """The keys that only this source takes."""
    file_keys: tuple[str, ...] = ()
    """Those of its own keys that name files too."""
    find_patterns: Callable[[object], Iterator[str]] = _data_patterns
    """Yields the paths and globs in the value of a key."""
    beside: str | None = None
    """Another source that it may stand beside. The model then comes from that one."""


ROWS = ModelSource(
    "data",
    learner=None,
    own_keys=(
        "only",
        "ignore",
        "weight",
        "group",
        "variance",
        "test",
        "require",
        "accept_drift",
        "calibrate",
        "max_questions",
        "publish_cases",
    ),
    file_keys=("test",),
)
SOURCES = (
    ROWS,
    ModelSource("counts", "bayespage.learn.stated.numbers:learn_stated"),
    ModelSource("probabilities", "bayespage.learn.stated.numbers:learn_stated"),
    ModelSource(
        "tokens",
        "bayespage.learn.stated.tokens:learn_tokens",
        own_keys=("method", "min_documents"),
        find_patterns=_token_patterns,
    ),
    ModelSource("network", "bayespage.learn.stated.network:learn_stated_network", own_keys=("only",), beside="data"),
    ModelSource(
        "traits", "bayespage.learn.stated.traits:learn_traits", own_keys=("only", "ignore", "group_by", "mistakes")
    ),
)


@dataclass(frozen=True, kw_only=True)
class SourceKeys(SpecRecord):
    """The keys at the top of a spec that say where its model comes from."""

    data: Annotated[Data | None, "Rows to learn from: paths, globs, saved counts, databases or typed rows."] = None
    only: Annotated[list[str] | None, "The columns to use, or the nodes of a stated network."] = None
    ignore: Annotated[list[str], "The columns to leave out."] = field(default_factory=list)
    weight: Annotated[str | WeightColumn | None, "The column that says how much each row counts."] = None
    group: Annotated[str | None, "The column that says whose row each is. Its rows stay in one fold."] = None
    test: Annotated[Data | None, "Held-out rows to assess the model on."] = None
    require: Annotated[Requirements | None, "Figures that the model card must reach, or the build fails."] = None
    accept_drift: Annotated[list[str], "The columns that may be far apart in two files."] = field(default_factory=list)

    counts: Annotated[str | DataFile | CountMap | None, "How many cases of each outcome have each attribute."] = None
    probabilities: Annotated[
        str | DataFile | ProbabilityMap | None, "P(attribute | outcome), tests, findings and Gaussians."
    ] = None

    tokens: Annotated[
        str | TokenMap | list[str | TokenMap] | None, "Each outcome's tokens: a list, counts, or text files."
    ] = None
    method: Annotated[Literal["multinomial", "chain", "fisher"] | None, "How `tokens` are weighed."] = None
    min_documents: Annotated[Positive | None, "Publish only the words of files that so many messages have."] = None

    network: Annotated[str | Search | dict[str, Node] | None, "A network file, its nodes, or a search."] = None

    traits: Annotated[Data | None, "An identification key: a matrix with one row for each outcome."] = None
    group_by: Annotated[str | None, "The column of `traits` that puts the outcomes in groups."] = None
    mistakes: Annotated[Probability | None, "How often a key's reader answers at random. Default: 5%."] = None

    @property
    def source(self) -> ModelSource:
        """The source that the model comes from."""
        return next((source for source in SOURCES if getattr(self, source.key) is not None), ROWS)

    @property
    def weight_column(self) -> WeightColumn | None:
        """The `weight`, in its longer form."""
        return WeightColumn(column=self.weight) if isinstance(self.weight, str) else self.weight

    def file_patterns(self) -> list[str]:
        """Return the paths and globs, from the spec's folder, of the files that the model is made from."""
        patterns: list[str] = []
        for source in SOURCES:
            for key in (source.key, *source.file_keys):
                patterns += source.find_patterns(getattr(self, key))
        return patterns

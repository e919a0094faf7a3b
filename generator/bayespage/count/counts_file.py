"""The file that `bayespage count` writes. docs/counts.md describes it."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from ..errors import InputError, Place
from ..kinds import Table, Tally, find_kind
from ..read.files import open_file
from ..spec.predictors import KINDS
from ..storage.json import to_json

FORMAT = 2


class SavedPredictor(msgspec.Struct, frozen=True):
    """One column's tally. Its kind says what shape the JSON of `keys` and `tally` has."""

    name: str
    kind: str
    keys: dict[str, Any]  # The options that shaped the tally.
    tally: dict[str, Any]
    signs: list[str] = []  # The signs or units that its numbers carried; "" for none.
    missing: list[str] | None = None  # Its own list of what means "not known".
    inferred: bool = False  # Whether its kind was a guess, so that the rules on privacy still apply.


class SavedFamily(msgspec.Struct, frozen=True):
    """The counts of a network's node with its parents."""

    nodes: list[str]  # The parents, then the node.
    states: list[list[str]]
    counts: list[float]  # Flat, with the last node's state changing fastest.


class SavedWords(msgspec.Struct, frozen=True):
    """What the calibrated fit of a text column learned from its rows."""

    name: str
    cases: Annotated[float, msgspec.Meta(gt=0)]
    scales: tuple[float, float]  # Of the counted weights, under each smoothing.
    offsets: dict[str, float]  # By outcome.
    corrections: dict[str, dict[str, float]]  # By outcome, and then by word.
    textbook_scale: Annotated[float, msgspec.Meta(ge=0)]
    lead: float  # The log loss that the fitted weights save over the scaled textbook model.


class SavedPoints(msgspec.Struct, frozen=True):
    """A number's cases, pooled at some round values."""

    name: str
    values: list[float]
    cases: dict[str, list[Annotated[float, msgspec.Meta(ge=0)]]]  # By outcome, for each value.

    def __post_init__(self) -> None:
        if any(len(row) != len(self.values) for row in self.cases.values()):
            raise ValueError(f"the points of `{self.name}` do not fit their values")


class SavedWeighing(msgspec.Struct, omit_defaults=True):
    """How one predictor's answer is weighed and corrected in a calibrated model."""

    name: str
    crowding: Annotated[float, msgspec.Meta(ge=0)]
    overlaps: dict[str, Annotated[float, msgspec.Meta(ge=0)]]  # By the neighbour's name.
    scale: Annotated[float, msgspec.Meta(gt=0)] | None = None
    corrections: tuple[dict[str, list[float]], dict[str, list[float]]] | None = None
    """The best and the loose. Each is by outcome, for each attribute or knot."""
    attributes: list[str] = []
    knots: list[float] = []

    @property
    def levels(self) -> int:
        return len(self.attributes or self.knots)

    def __post_init__(self) -> None:
        rows = [row for table in self.corrections or () for row in table.values()]
        if any(len(row) != self.levels for row in rows) or self.knots != sorted(self.knots):
            raise ValueError(f"the correction of `{self.name}` does not fit its levels")


class SavedLesson(msgspec.Struct, frozen=True):
    """A calibrated model's parameters. `Parameters` in `learn/calibrated/parameters.py` explains them."""

    cases: Annotated[float, msgspec.Meta(gt=0)]
    clump: Annotated[float, msgspec.Meta(gt=0)]
    usual: Annotated[float, msgspec.Meta(gt=0)]
    noise: Annotated[float, msgspec.Meta(ge=0)]
    unity: Annotated[float, msgspec.Meta(gt=0)]
    predictors: list[SavedWeighing]


class SavedSurvey(msgspec.Struct, frozen=True):
    """What is kept of survey weights, so that later rows can be put on the same scale."""

    rows: list[float]  # For each outcome.
    squares: float  # The sum of the squared weights.


class CountsFile(msgspec.Struct, frozen=True, kw_only=True):
    """All that a file of saved counts holds."""

    bayespage: Literal["counts"] = "counts"
    format: int = FORMAT
    source: Literal["data", "tokens"]
    outcome: str = ""
    outcomes: list[str]
    cases: list[float]
    survey: SavedSurvey | None = None
    missing: list[str] = []
    predictors: list[SavedPredictor]
    left_out: dict[str, str] = {}
    families: list[SavedFamily] = []
    pseudocount: Annotated[float, msgspec.Meta(gt=0)] | None = None  # The smoothing that a network's rows chose.
    messages: dict[str, int] = {}  # For `tokens`: how many messages have each token that only files held.
    words: list[SavedWords] = []
    points: list[SavedPoints] = []
    lesson: SavedLesson | None = None
    digests: list[str] = []  # Of the files that were counted, so that one counted again is noticed.

    def as_json(self) -> str:
        return to_json(self) + "\n"

    def read_tally(self, predictor: SavedPredictor) -> Tally:
        """Rebuild a predictor's tally. A damaged one raises ValueError, KeyError or TypeError."""
        reader = Table if self.source == "tokens" else find_kind(predictor.kind)
        return reader.from_json(predictor.tally, len(self.outcomes))


class _Stamp(msgspec.Struct):
    """The members that every format has."""

    bayespage: str = ""
    format: int = 0


def load_counts_file(path: Path, source: str) -> CountsFile:
    """Read and check saved counts. `source` is the key that they are listed under: `data` or `tokens`."""
    with open_file(path) as stream:
        return parse_counts_file(stream.read(), source, Place(str(path)))


def parse_counts_file(content: bytes, source: str, at: Place) -> CountsFile:
    """Check the bytes of a file of saved counts, and return the counts."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    _check_format(content, at)
    try:
        saved = msgspec.json.decode(content, type=CountsFile)
        _check_tallies(saved)
    except (ValueError, KeyError, TypeError, OverflowError) as error:
        raise InputError(f"these saved counts are damaged: {error}", at, "restore them, or count again") from None
    if saved.source != source:
        hint = f"list them under `{saved.source}:`"
        raise InputError(f"these counts are of `{saved.source}`, not `{source}`", at, hint)
    return saved


def _check_format(content: bytes, at: Place) -> None:
    """Refuse what is no file of counts, or one from a later version."""
    try:
        stamp = msgspec.json.decode(content, type=_Stamp)
    except ValueError:
        stamp = _Stamp()
    if stamp.bayespage != "counts":
        hint = "`bayespage count` writes one; save rows as CSV"
        raise InputError("this is not a whole file of saved counts", at, hint)
    if stamp.format > FORMAT:
        raise InputError(f"these counts are in format {stamp.format}, newer than {FORMAT}", at, "upgrade bayespage")


def _check_tallies(saved: CountsFile) -> None:
    """Raise ValueError where the members of a file do not fit one another."""
    if len(saved.cases) != len(saved.outcomes) or len(set(saved.outcomes)) != len(saved.outcomes):
        raise ValueError("`cases` does not fit `outcomes`")
    if saved.survey and len(saved.survey.rows) != len(saved.outcomes):
        raise ValueError("`survey` does not fit `outcomes`")
    for predictor in saved.predictors:
        if predictor.kind not in KINDS:
            raise ValueError(f"`{predictor.name}` has the unknown kind `{predictor.kind}`")
        saved.read_tally(predictor)
        if any(predictor.tally.get(key, value) != value for key, value in predictor.keys.items()):
            raise ValueError(f"the tally of `{predictor.name}` does not fit its keys")

"""A case that makes sense to a model, for the snippet that calls it."""

from ..kinds import Discrete, Predictor
from ..kinds.binned import Binned
from ..kinds.choices import Choices
from ..kinds.gaussian import Gaussian
from ..kinds.text import Text
from ..model import Model
from .tables import find_telling_words

_MOST_ANSWERS = 3


def make_example(model: Model) -> dict[str, str | float]:
    """Return answers that are typical of the first outcome. A network gets only one, as several may clash."""
    count = 1 if model.network else _MOST_ANSWERS
    return {predictor.name: _choose_answer(predictor) for predictor in model.predictors[:count]}


def _choose_answer(predictor: Predictor) -> str | float:
    """Return an answer to one predictor that is typical of the first outcome."""
    if not predictor.size:
        return ""  # Its column was empty.
    if isinstance(predictor, Gaussian):
        return float(f"{predictor.unscale(predictor.mean[0]):.3g}")
    if isinstance(predictor, Binned):
        return predictor.cuts[0] if predictor.cuts else 1
    if isinstance(predictor, Discrete):
        shares = predictor.probabilities[:, :1].sum(axis=1)  # A network may have no outcome.
        return predictor.attributes[int(shares.argmax())]
    if isinstance(predictor, Choices):
        return predictor.attributes[0]
    if isinstance(predictor, Text):
        return " ".join(find_telling_words(predictor)[0][:_MOST_ANSWERS] or predictor.vocabulary[:1])
    return 1

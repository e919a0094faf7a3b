"""A fitted model, with all that can be done with it."""

import html
import os
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

import xxhash

from ..assess.advice import list_advice
from ..assess.gates import check_gates
from ..assess.report import Report
from ..assess.validation import assess_model
from ..cells.spelling import Matcher
from ..errors import InputError, Problem, join_names, suggestion
from ..learn.fit import Fit
from ..model.network import Likeliest
from ..read.sources import Source, is_spark_frame
from ..spec import Spec
from ..storage.atomic import write_atomically

if TYPE_CHECKING:
    from ..render import Publication
    from .cases import ResultBatch

Frame = TypeVar("Frame")
View = Literal["adjusted", "posterior", "likelihood", "scores", "marginals", "all"]


class Classifier:
    """A fitted model. Get one from `load`, `loads` or `fit`."""

    def __init__(self, spec: Spec, fit: Fit) -> None:
        self.spec = spec
        self.model = fit.model
        self._fit = fit

    def __repr__(self) -> str:
        return (
            f"<bayespage.Classifier {self.spec.name}: {len(self.predictors)} predictors, {len(self.outcomes)} outcomes>"
        )

    @property
    def outcomes(self) -> list[str]:
        return [str(name) for name in self.model.outcomes]

    @property
    def predictors(self) -> list[str]:
        return [str(name) for name in self.model.names]

    @property
    def focus(self) -> str | None:
        """The outcome whose chance is the page's headline, if there is one."""
        return None if self.model.focus is None else self.outcomes[self.model.focus]

    @property
    def settings(self) -> list[str]:
        """The names of the spec's settings. The first is the default."""
        return list(self.model.settings)

    @property
    def summary(self) -> list[str]:
        """What was read and how it was understood, a line for each fact."""
        return self._fit.summary

    @property
    def notices(self) -> list[Problem]:
        """What was left out, merged or guessed."""
        return self._fit.notices

    @property
    def left_out(self) -> Mapping[str, str]:
        """The columns that were not used although the spec allows them, each with the reason."""
        return self._fit.left_out

    @cached_property
    def assessment(self) -> Report | None:
        """The model card's figures, or None where there are no rows to score."""
        return assess_model(self._fit)

    @cached_property
    def advice(self) -> list[Problem]:
        """What would make the model better, each with the line to write."""
        return list_advice(self._fit, self.assessment)

    def explain(self, answers: Mapping[str, object], setting: str | None = None) -> dict[str, Any]:
        """Return the result for one case, as a line of `predict --format jsonl` has it."""
        self._warn_of_misspelt_names(answers)
        return self.model.choose_setting(setting).ask([answers]).records()[0]

    def likeliest(self, evidence: Mapping[str, object], setting: str | None = None) -> Likeliest | None:
        """Return a network's most probable `states`, of all nodes together, and their `probability` given the evidence.

        It is None if the evidence is impossible. An answer that is not understood gets a warning, and is skipped.
        """
        self._warn_of_misspelt_names(evidence)
        model = self.model.choose_setting(setting)
        best = model.find_likeliest(evidence)
        ignored = model.ask([evidence]).ignored
        if ignored:
            warnings.warn(f"skipped the answer for {join_names(ignored)}, which the model does not know", stacklevel=2)
        return best

    def _warn_of_misspelt_names(self, answers: Mapping[str, object]) -> None:
        """Warn of each name that is not a predictor's, but is close to that of one with no answer."""
        for name in (name for name in answers if self.model.matcher.find(name) is None):
            hint = suggestion(name, set(self.predictors) - set(answers), otherwise="")
            if hint and Matcher([self.model.outcome]).find(name) is None:
                warnings.warn(f"`{name}` is not a predictor, so it was not read; {hint}", stacklevel=3)

    def predict(
        self, frame: Frame, view: View = "adjusted", setting: str | None = None, unusual: bool = False
    ) -> Frame:
        """Return a frame of the same library, with `decision`, a column for each outcome, and `ignored`.

        `unusual` adds a column that names each row's far-off numbers.
        """
        from .frames import ResultParts, choose_views, predict_frame

        notices: list[Problem] = []
        model = self.model.choose_setting(setting)
        parts = ResultParts(choose_views(model, view), unusual)
        if is_spark_frame(frame):
            from .spark import predict_spark_frame

            results = predict_spark_frame(model, frame, parts, notices)
        else:
            results = predict_frame(model, frame, parts, notices)
        for notice in notices:
            warnings.warn(str(notice), stacklevel=2)
        return cast(Frame, results)

    def answer(
        self, cases: Source, notices: list[Problem], keep: list[str], marginals: bool, setting: str | None = None
    ) -> Iterator["ResultBatch"]:
        """Stream the results for a file of cases."""
        from .cases import predict_batches

        return predict_batches(self.model.choose_setting(setting), cases, notices, keep, marginals)

    @cached_property
    def publication(self) -> "Publication":
        """The model with all that its page needs. The page's keys and the `require` gates are checked first."""
        from ..render import Publication, check_presentation

        check_presentation(self.spec)
        check_gates(self.spec, self.assessment)
        return Publication.of(self.spec, self._fit, self.assessment)

    def files(self) -> dict[str, str]:
        """Return the text of each file that `bayespage build` writes for this model, by file name."""
        from ..render import render_files

        return {self.spec.name + suffix: text for suffix, text in render_files(self.publication).items()}

    def page(self) -> str:
        """Return the whole page, as one HTML document."""
        from ..render import render_page

        return render_page(self.publication)

    def widget(self) -> str:
        """Return the script that turns `<bayes-page model="NAME">` into the calculator."""
        from ..render import render_widget

        return render_widget(self.publication)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the page to a file."""
        write_atomically(Path(path), self.page().encode())

    def to_bif(self) -> str:
        """Return a network as the text of a BIF file."""
        from ..read.networks import write_bif

        if self.model.network is None:
            raise InputError("only a network can be written as BIF", self.spec.at)
        return write_bif(self.model.network.nodes, self.spec.name)

    def unique_widget(self) -> tuple[str, str]:
        """Return a widget's name and script. The name ends in a hash, so that two fits never share one."""
        from ..render import render_widget

        name = f"{self.spec.name}-{xxhash.xxh3_64_hexdigest(self.widget().encode())}"
        spec = replace(self.spec, name=name, title=self.spec.title or self.spec.name)
        return name, render_widget(replace(self.publication, spec=spec))

    def _repr_html_(self) -> str:
        """Return the calculator as HTML, for a notebook to show."""
        from ..render import render_fallback

        name, script = self.unique_widget()
        fallback = render_fallback(self.publication)
        return f'<bayes-page model="{html.escape(name)}">{fallback}</bayes-page><script>{script}</script>'

"""The stages from a spec to its files, in order: read, count, fit, assess, render.

Start-up is most of a small build, so a package is imported only when a spec needs it.
"""

from collections.abc import Iterable
from dataclasses import replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from .assess.advice import list_advice
from .assess.expectations import check_expectations
from .assess.gates import check_gates
from .assess.validation import assess_model
from .checking import all_errors
from .errors import Problem
from .learn.fit import Fit
from .learn.networks.watch import find_watched
from .learn.rules import add_rules
from .progress import Progress, silent
from .spec import Spec

if TYPE_CHECKING:
    from .count.dataset import Dataset
    from .learn.networks.arrows import StatedArrows
    from .render import Publication


class Build(NamedTuple):
    """All that the stages make of one spec."""

    fit: Fit
    advice: list[Problem]
    publication: "Publication"
    files: dict[str, Iterable[str]]  # By name, each as pieces of text that can be read once.


def build_spec(spec: Spec, progress: Progress = silent) -> Build:
    """Run every stage. The Python API runs the same ones, each when it is first asked for."""
    from .render import Publication, check_presentation, stream_files

    fit = fit_spec(spec, progress)  # Read, count and fit.
    check_presentation(spec)

    report = assess_model(fit)  # Assess.
    check_gates(spec, report)
    advice = list_advice(fit, report)

    publication = Publication.of(spec, fit, report)  # Render.
    files = {spec.name + suffix: pieces for suffix, pieces in stream_files(publication).items()}
    return Build(fit, advice, publication, files)


def fit_spec(spec: Spec, progress: Progress = silent, frame: object = None) -> Fit:
    """Fit a spec's model, and check the results that it expects. A frame stands in for its `data`."""
    with all_errors(spec if frame is None else replace(spec, data=None)):
        if spec.source.learner is None:
            fit = _fit_rows(spec, progress, frame)
        else:
            fit = resolve_name(spec.source.learner)(spec)  # The author states the numbers.
        fit = replace(fit, model=add_rules(spec, fit.model))
        check_expectations(fit.model, spec.expect)
        find_watched(spec, fit.model)
    return fit


def count_spec(
    spec: Spec, progress: Progress, frame: object = None, is_partial: bool = False
) -> tuple[Spec, "Dataset", "StatedArrows | None"]:
    """Read and count a spec's rows. Return the spec, the dataset, and any arrows that the spec states.

    `is_partial` says that the counts are to be saved, and more rows added later.
    """
    from .count.columns.drift import check_drift
    from .count.columns.percentages import check_percentages
    from .count.dataset import count_rows
    from .count.inputs import find_sources

    arrows = None
    if isinstance(spec.network, str | dict):
        from .learn.networks.arrows import StatedArrows

        arrows = StatedArrows.of(spec, spec.network)
        spec = arrows.narrow(spec)  # The nodes say which columns to read.
    sources = find_sources(spec, frame)  # Read.
    dataset = count_rows(sources, spec, progress, is_partial)  # Count.
    check_percentages(spec, dataset)
    check_drift(spec, dataset)
    return spec, dataset, arrows


def _fit_rows(spec: Spec, progress: Progress, frame: object) -> Fit:
    """Read, count and fit a spec whose model comes from rows."""
    from .learn.rows import fit_dataset

    spec, dataset, arrows = count_spec(spec, progress, frame)
    return fit_dataset(spec, dataset, arrows, progress)  # Fit.

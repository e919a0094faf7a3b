"""The sections of a page, in order, and which models have each.

Section NAME is templates/page/NAME.html. It may have a style, templates/styles/NAME.css, and a script,
templates/ui/sections/NAME.js, which exports `NAMESection`.

A feature adds to the sections what only some models need, so that other pages do not carry it. Feature NAME is
templates/ui/features/NAME.js, which exports `NAMEFeature`, and it too may have a style.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ..kinds import Discrete
from .environment import read_template
from .form import MOST_BUTTONS
from .publication import Publication
from .wide import MOST_QUESTIONS, is_wide

_SHORT_FORM = 8  # With no more questions than this, "why" is near the result.


class Section(NamedTuple):
    applies: Callable[[Publication], bool]
    place: Literal["calculator", "below"] = "below"
    """page/body.html places the calculator's sections by name. Those below follow in order, with a heading."""
    in_widget: bool = True
    stem: str = ""  # Of its script and style, where its own name is taken.


def _always(publication: Publication) -> bool:
    return True


def _is_network(publication: Publication) -> bool:
    return publication.model.network is not None


def _has_outcomes(publication: Publication) -> bool:
    return bool(publication.model.outcomes)


def _has_chances(publication: Publication) -> bool:
    return _has_outcomes(publication) and not publication.model.scored


def _can_rank_questions(publication: Publication) -> bool:
    """Say whether the model has two or more questions whose expected gain can be compared."""
    rankable = sum(publication.families[family] for family in ("discrete", "choices", "normal"))
    return _has_chances(publication) and rankable > 1


def _is_key(publication: Publication) -> bool:
    return publication.key is not None


def _has_groups(publication: Publication) -> bool:
    return _has_chances(publication) and bool(publication.model.groups.names)


def _takes_uncertain_answers(publication: Publication) -> bool:
    stated = publication.spec.uncertain
    return _is_key(publication) if stated is None else stated


def _has_patterns(publication: Publication) -> bool:
    """Say whether the model gets the reference table, which lists every pattern of its discrete answers."""
    columns = sum(each.family == "discrete" and each.options.ask for each in publication.model.predictors)
    return _has_outcomes(publication) and 0 < columns <= MOST_QUESTIONS and not _is_key(publication)


def _has_tables(publication: Publication) -> bool:
    return _has_outcomes(publication) and any(each != "prose" for each in publication.families)


def _has_text(publication: Publication) -> bool:
    return "prose" in publication.families


def _has_cases(publication: Publication) -> bool:
    return _has_outcomes(publication) and publication.cases is not None


def _has_focus(publication: Publication) -> bool:
    return _has_chances(publication) and publication.model.focus is not None


def _has_prior_control(publication: Publication) -> bool:
    """Say whether the reader can set the priors beside the result: by the focus's slider, or by a setting."""
    is_open = _has_focus(publication) and "assumptions" not in publication.spec.hide
    return is_open or bool(publication.model.settings)


def _has_tests(publication: Publication) -> bool:
    return bool(publication.tests)


def _is_editable(publication: Publication) -> bool:
    return publication.spec.editable


def _has_ticks(publication: Publication) -> bool:
    return "choices" in publication.families


def _has_numbers(publication: Publication) -> bool:
    return any(predictor.is_numeric for predictor in publication.model.predictors)


def _has_long_list(publication: Publication) -> bool:
    return max(publication.list_lengths, default=0) > MOST_BUTTONS


def _has_long_form(publication: Publication) -> bool:
    return len(publication.model.predictors) > _SHORT_FORM


def _is_calibrated(publication: Publication) -> bool:
    return publication.model.calibration is not None


def _has_batch(publication: Publication) -> bool:
    return "batch" not in publication.spec.hide


def _has_batch_of_numbers(publication: Publication) -> bool:
    """Say whether a batch may hold numbers. An attribute such as 1200 is one, as a cell may write it `1,200`."""
    lists = (each.attributes for each in publication.model.predictors if isinstance(each, Discrete))
    has_thousands = any("".join(names).isdecimal() and max(map(len, names)) > 3 for names in lists)
    return _has_batch(publication) and (_has_numbers(publication) or has_thousands)


def _has_batch_of_messages(publication: Publication) -> bool:
    return _has_batch(publication) and publication.model.takes_only_text


def _has_batch_of_marginals(publication: Publication) -> bool:
    return _has_batch(publication) and not _has_outcomes(publication)


def _has_units(publication: Publication) -> bool:
    return any(predictor.options.units for predictor in publication.model.predictors)


def _has_ratios(publication: Publication) -> bool:
    return publication.model.has_ratios


def _has_sources(publication: Publication) -> bool:
    return any(predictor.options.source for predictor in publication.model.predictors)


def _counts_once(publication: Publication) -> bool:
    return bool(publication.spec.count_once)


def _has_alerts(publication: Publication) -> bool:
    return bool(publication.spec.alerts)


def _has_actions(publication: Publication) -> bool:
    return bool(publication.spec.actions)


def _has_conditions(publication: Publication) -> bool:
    return any(predictor.options.when for predictor in publication.model.predictors)


SECTIONS = {
    "form": Section(_always, "calculator"),
    "result": Section(_has_outcomes, "calculator"),
    "groups": Section(_has_groups, "calculator"),
    "beliefs": Section(_is_network, "calculator"),
    "icons": Section(_has_focus, "calculator"),
    "prior": Section(_has_prior_control, "calculator"),
    "tree": Section(_has_tests, "calculator"),
    "edit": Section(_is_editable, "calculator"),
    "pulls": Section(_has_text, "calculator"),
    "next": Section(_can_rank_questions, "calculator"),
    "compare": Section(_is_key, "calculator"),
    "why": Section(_has_chances, "calculator"),
    "graph": Section(_is_network),
    "card": Section(_always),
    "assumptions": Section(_has_outcomes),
    "tables": Section(_has_tables),
    "reference": Section(_has_patterns),
    "words": Section(_has_text, stem="vocabulary"),
    "batch": Section(_always),
    "cases": Section(_has_cases),
    "code": Section(_always, in_widget=False),
}

FEATURES = {
    "wide": is_wide,  # It comes first, as it copies fields that the others change.
    "ticks": _has_ticks,
    "measures": _has_numbers,
    "lists": _has_long_list,
    "longform": _has_long_form,
    "inference": _is_network,
    "overlaps": _is_calibrated,
    "marks": _has_batch_of_numbers,
    "messages": _has_batch_of_messages,
    "marginals": _has_batch_of_marginals,
    "units": _has_units,
    "ratios": _has_ratios,
    "sources": _has_sources,
    "doubts": _takes_uncertain_answers,
    "candidates": _is_key,
    # These five rank the next question, each after those above it.
    "steering": _is_key,
    "once": _counts_once,
    "alerts": _has_alerts,
    "actions": _has_actions,
    "conditions": _has_conditions,
}


def list_features(publication: Publication) -> list[str]:
    """Return the names of the features that a model needs."""
    return [name for name, applies in FEATURES.items() if applies(publication)]


def list_sections(publication: Publication) -> list[str]:
    """Return the names of the sections that apply to a model and that its spec does not hide."""
    hidden = publication.spec.hide
    return [name for name, section in SECTIONS.items() if name not in hidden and section.applies(publication)]


def section_stem(name: str) -> str:
    """Return the name of a section's script and style, without its folder or suffix."""
    return SECTIONS[name].stem or name


def find_script(name: str) -> str | None:
    """Return the path of a section's script in templates/, or None if it has none."""
    path = f"ui/sections/{section_stem(name)}.js"
    return path if read_template(path) else None

"""The sections of a page, in order, and which models have each.

Section NAME is templates/page/NAME.html, with templates/ui/NAME.js and templates/styles/NAME.css if they exist.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from .publication import Publication


class Section(NamedTuple):
    applies: Callable[[Publication], bool]
    place: Literal["calculator", "below"] = "below"
    """page/body.html places the calculator's sections by name. Those below follow in order, with a heading."""
    needs: tuple[str, ...] = ()  # Scripts and styles that it shares with other sections.
    in_widget: bool = True
    stem: str = ""  # Of its script and style, where its own name is taken.


def _decides(publication: Publication) -> bool:
    return bool(publication.model.outcomes)


def _has_chances(publication: Publication) -> bool:
    return _decides(publication) and not publication.model.scored


def _families(publication: Publication) -> list[str]:
    return [predictor.family for predictor in publication.model.predictors]


def _can_rank_questions(publication: Publication) -> bool:
    return _has_chances(publication) and sum(each in ("discrete", "normal") for each in _families(publication)) > 1


def _has_patterns(publication: Publication) -> bool:
    return _decides(publication) and "discrete" in _families(publication)


def _has_tables(publication: Publication) -> bool:
    return _decides(publication) and any(each != "prose" for each in _families(publication))


def _has_text(publication: Publication) -> bool:
    return "prose" in _families(publication)


def _has_results(publication: Publication) -> bool:
    return _decides(publication) or "graph" not in publication.spec.hide


SECTIONS = {
    "form": Section(lambda _: True, "calculator"),
    "result": Section(_decides, "calculator", needs=("interval",)),
    "pulls": Section(_has_text, "calculator"),
    "next": Section(_can_rank_questions, "calculator"),
    "why": Section(_has_chances, "calculator"),
    "graph": Section(lambda each: each.model.network is not None, needs=("stage", "inspector", "marginals")),
    "card": Section(lambda _: True),
    "assumptions": Section(_decides),
    "tables": Section(_has_tables),
    "reference": Section(_has_patterns, needs=("paging", "csv")),
    "words": Section(_has_text, needs=("paging", "csv"), stem="vocabulary"),
    "batch": Section(_has_results, needs=("paging", "csv", "rows", "marks")),
    "cases": Section(
        lambda publication: _decides(publication) and publication.cases is not None, needs=("paging", "csv")
    ),
    "code": Section(lambda _: True, in_widget=False),
}


def sections_of(publication: Publication) -> list[str]:
    hidden = publication.spec.hide
    return [name for name, section in SECTIONS.items() if name not in hidden and section.applies(publication)]


def with_needs(names: list[str]) -> tuple[str, ...]:
    """The scripts or styles of these sections, each after what it needs."""
    return tuple(dict.fromkeys(part for name in names for part in (*SECTIONS[name].needs, SECTIONS[name].stem or name)))

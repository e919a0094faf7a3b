"""index.html: the models of a site, listed."""

from collections import Counter
from collections.abc import Iterable
from typing import TypedDict
from urllib.parse import quote

from markupsafe import Markup

from ..cells.spelling import alphabetical
from .bundle import join_minified, policy_hash
from .card import format_skill
from .environment import builtin_environment, read_template
from .prose import summarise
from .publication import Publication
from .styles import join_styles
from .wording import Wording

_NAMED_OUTCOMES = 4


class IndexEntry(TypedDict):
    """All that the index shows of one model. It is plain JSON, which a site's manifest keeps."""

    name: str
    title: str
    summary: str
    language: str
    outcomes: list[str]  # The labels of the first few.
    more_outcomes: int
    questions: int
    network: bool
    skill: str | None  # As the card writes it.


def make_index_entry(publication: Publication) -> IndexEntry:
    """Return what the index shows of one model."""
    spec = publication.spec
    model = publication.model
    return {
        "name": str(spec.name),
        "title": str(spec.title or spec.name),
        "summary": summarise(spec.description),
        "language": str(spec.language),
        "outcomes": [str(outcome.label) for outcome in publication.outcomes[:_NAMED_OUTCOMES]],
        "more_outcomes": max(len(model.outcomes) - _NAMED_OUTCOMES, 0),
        "questions": len(model.predictors),
        "network": model.network is not None,
        "skill": format_skill(publication.report.skill) if publication.report else None,
    }


def render_index(entries: Iterable[IndexEntry]) -> str:
    """Return the page that lists these models by title, in the language of most of them."""
    listed = sorted(entries, key=lambda entry: (alphabetical(entry["title"]), entry["name"]))
    languages = Counter(entry["language"] for entry in listed)
    language = max(languages, key=languages.__getitem__, default="en")
    style = join_styles([read_template(f"styles/{name}.css") or "" for name in ("base", "page", "index")], accent=None)
    script = join_minified(("ui/index.js",))
    template = builtin_environment().get_template("page/index.html")
    return template.render(
        entries=[{**entry, "address": quote(entry["name"])} for entry in listed],
        language=language,
        say=Wording(language, {}),
        style=Markup(style),
        script=Markup(script),
        policy=Markup(f"script-src {policy_hash(script)}; style-src {policy_hash(style)}"),
    )

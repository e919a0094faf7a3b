"""The commented spec that `bayespage init` writes."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..kinds import Discrete, Predictor
from ..render.environment import builtin_environment
from ..spec import Spec
from .classifier import Classifier


def starter_spec(
    folder: Path, source: Path | None = None, spec: Spec | None = None, classifier: Classifier | None = None
) -> str:
    """Return the text of a spec that will stand in `folder`. With no file, it is a small example.

    `spec` is the plain spec of the file `source`, and `classifier` is its model, if one could be fitted. No column is
    given a `kind`, since that would publish the values which the rules on privacy withhold.
    """
    template = builtin_environment().get_template("starter.yaml.jinja")
    return template.render(
        spec=spec,
        classifier=classifier,
        source=_find_relative_path(source, folder) if source else None,
        quoted=_quote,
        list=_format_list,
        label=_make_label,
        note=_list_attributes,
    )


def _find_relative_path(file: Path, folder: Path) -> str:
    """Return the file's path from the folder, or its whole path if it is on another drive."""
    file = file.resolve()
    folder = folder.resolve()
    if file.anchor != folder.anchor:
        return file.as_posix()
    return Path(os.path.relpath(file, folder)).as_posix()


def _quote(text: str) -> str:
    """Return the text as a YAML scalar, in quotes unless it is plain."""
    if re.fullmatch(r"[\w.][\w./+ -]*(?<! )", text):
        return text
    return json.dumps(text, ensure_ascii=text.isascii() or not text.isprintable())


def _format_list(texts: Iterable[str]) -> str:
    """Return the texts as a YAML list on one line."""
    return f"[{', '.join(map(_quote, texts))}]"


def _make_label(name: str) -> str:
    """Return a first label for a column: `Bill length` for `bill_length`."""
    words = re.sub(r"[_-]+", " ", name).strip() or name
    return words[:1].upper() + words[1:]


def _list_attributes(predictor: Predictor) -> str:
    """Return a predictor's first attributes on one line, for a comment."""
    if not isinstance(predictor, Discrete):
        return ""
    first = ", ".join(predictor.attributes[:6])
    more = ", …" if len(predictor.attributes) > 6 else ""
    return " ".join(first.split()) + more

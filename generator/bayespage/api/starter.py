"""The commented spec that `bayespage init` writes."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..kinds import Discrete, Predictor
from ..render.environment import environment
from .classifier import Classifier


def _quoted(text: str) -> str:
    plain = re.fullmatch(r"[\w.][\w./+ -]*(?<! )", text)
    return text if plain else json.dumps(text, ensure_ascii=text.isascii() or not text.isprintable())


def _list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_quoted, texts))}]"


def _label(name: str) -> str:
    words = re.sub(r"[_-]+", " ", name).strip() or name
    return words[:1].upper() + words[1:]


def _note(predictor: Predictor) -> str:
    if isinstance(predictor, Discrete):
        more = ", …" if len(predictor.attributes) > 6 else ""
        return " ".join(", ".join(predictor.attributes[:6]).split()) + more
    return ""


def starter_spec(classifier: Classifier | None, source: Path | None, folder: Path) -> str:
    """With no data, a small example to edit. `folder` is where the spec will stand."""
    way = None
    if source:
        same_disk = source.resolve().anchor == folder.resolve().anchor
        way = Path(os.path.relpath(source.resolve(), folder.resolve()) if same_disk else source.resolve()).as_posix()
    template = environment().get_template("starter.yaml.jinja")
    return template.render(classifier=classifier, source=way, quoted=_quoted, list=_list, label=_label, note=_note)

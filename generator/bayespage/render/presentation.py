"""The keys of a spec that shape its page: their checks, and the files that they name."""

from pathlib import Path

from ..errors import Errors, join_names, suggestion
from ..spec import Spec
from ..spec.values import place
from .accent import parse_colour
from .key import check_key_pictures, list_key_pictures
from .overrides import find_overrides
from .pictures import inline_picture, is_remote
from .prose import find_pictures
from .wording import BLANKS, LANGUAGES, load_catalogue


def check_presentation(spec: Spec) -> None:
    """Raise every mistake in the language, words, accent, templates and pictures. It needs no fit."""
    errors = Errors()
    if spec.language not in LANGUAGES:
        hint = f"the choices are {join_names(LANGUAGES)}; for another language, replace the page's text under `words:`"
        errors.add(f"the page has no words in `{spec.language}`", place(spec.language), hint)
    for key, text in spec.words.items():
        _check_word(key, text, errors)
    if spec.accent is not None:
        with errors.catch():
            parse_colour(spec.accent)
    _check_templates(spec, errors)
    for address, spec_value in _list_pictures(spec):
        with errors.catch():
            inline_picture(spec.folder, address, place(spec_value))
    check_key_pictures(spec, errors)
    errors.raise_any()


def list_page_inputs(spec: Spec) -> list[Path]:
    """Return the pictures and template overrides that the page reads."""
    addresses = [address for address, _ in _list_pictures(spec)]
    addresses += list_key_pictures(spec)
    pictures = [spec.folder / address for address in addresses if not is_remote(address)]
    return list(dict.fromkeys([*pictures, *find_overrides(spec).values()]))


def _check_word(key: str, text: str, errors: Errors) -> None:
    """Add an error if an entry under `words` has an unknown key, or a blank that the English text lacks."""
    english = load_catalogue("en")
    if key not in english:
        errors.add(f"`{key}` is not one of the page's words", place(key) or place(text), suggestion(key, english))
        return
    unknown_blanks = set(BLANKS.findall(text)) - set(BLANKS.findall(english[key]))
    if unknown_blanks:
        hint = f"its English text is: {english[key]}"
        errors.add(f"`{key}` has no blank `{{{min(unknown_blanks)}}}`", place(text), hint)


def _check_templates(spec: Spec, errors: Errors) -> None:
    """Add an error if the spec's `templates` is not a folder that holds templates."""
    if spec.templates is None:
        return
    if not (spec.folder / spec.templates).is_dir():
        hint = "give its path from the spec's folder"
        errors.add(f"there is no folder of templates `{spec.templates}`", place(spec.templates), hint)
    elif not find_overrides(spec):
        hint = "name them as the built-in ones are named, such as `page/header.html` or `styles/custom.css`"
        errors.add(f"`{spec.templates}` holds no templates", place(spec.templates), hint)


def _list_pictures(spec: Spec) -> list[tuple[str, str]]:
    """Return each picture's address, with the value in the spec that names it. That value knows its line."""
    outcomes = [spec.describe_outcome(name) for name in spec.outcomes or ()]
    images = [outcome.image for outcome in outcomes]
    for options in spec.predictors.values():
        images += [options.attribute(name).image for name in options.attributes or ()]
    pictures = [(image, image) for image in images if image]
    sources = [*spec.sources, *(options.source for options in spec.predictors.values())]
    for text in [spec.description, spec.disclaimer, *sources, *(outcome.description for outcome in outcomes)]:
        pictures += [(address, text) for address in find_pictures(text)]
    return pictures

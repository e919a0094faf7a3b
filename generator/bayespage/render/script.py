"""NAME.js, NAME.d.ts and NAME.json."""

from collections.abc import Iterable, Iterator

from msgspec import Raw

from ..storage.json import stream_json
from .bundle import join_readable
from .environment import builtin_environment
from .markup import ascii_script, script_json, stream_script_json
from .publication import Publication
from .runtime import COUNTED_MODULE
from .streams import DATA, insert_data


def script_around(publication: Publication, modules: str) -> str:
    """Return NAME.js with this text where the modules go, and `DATA` where the model does."""
    template = builtin_environment().get_template("interpreter.js.jinja")
    return template.render(
        name=script_json(publication.spec.name),
        model=DATA,
        modules=modules,
        runtime=publication.runtime,
        network=publication.model.network is not None,
    )


def stream_script(publication: Publication, questions: Raw) -> Iterator[str]:
    """Yield NAME.js in pieces. `questions` has the counts, which a large model holds in place of its tables."""
    fillers = (COUNTED_MODULE,) if publication.counted_tables else ()
    modules = join_readable((*publication.runtime.script_modules, *fillers))
    frame = script_around(publication, modules)
    return insert_data(frame, lambda: map(ascii_script, _stream_model(publication, questions)))


def _stream_model(publication: Publication, questions: Raw) -> Iterator[str]:
    """Yield the compiled model as JavaScript, with one key, and one predictor, to a line."""
    if publication.counted_tables:
        yield "fillTables("
    yield "{\n"
    for key, value in publication.lean.items():
        yield f"  {key}: "
        yield from (piece.replace("\n", "\n    ") for piece in stream_script_json(value))
        yield ",\n"
    yield "}"
    if publication.counted_tables:
        yield ", "
        yield from stream_script_json(questions)
        yield ")"


def render_declarations(publication: Publication) -> str:
    """Return NAME.d.ts, the types of NAME.js."""
    model = publication.model
    template = builtin_environment().get_template("interpreter.d.ts.jinja")
    return template.render(
        outcomes=_write_union(model.outcomes),
        predictors=_write_union(model.names),
        settings=_write_union(model.settings),
        network=model.network is not None,
        outcome=script_json(model.outcome),
        scored=model.scored,
        groups=_write_union(model.groups.names),
        has_ratios=model.has_ratios,
        actions=_write_union(band.say for band in model.rules.bands) if model.rules else "",
        alerts=_write_union(alert.say for alert in model.rules.alerts) if model.rules else "",
    )


def _write_union(texts: Iterable[str]) -> str:
    """Return the TypeScript type that is any one of these texts."""
    return " | ".join(map(script_json, texts))


def stream_model_json(publication: Publication) -> Iterator[str]:
    """Yield NAME.json in pieces: the compiled model, with a network's arcs and any assessment."""
    spec = publication.spec
    content: dict[str, object] = {"name": spec.name, "title": spec.title or spec.name, **publication.compiled}
    if publication.model.network:
        content["arcs"] = publication.model.network.arcs
    if publication.report:
        content["assessment"] = publication.report
    yield from stream_json(content)
    yield "\n"

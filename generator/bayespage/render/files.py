"""A model's files. NAME.html and NAME.widget.js hold the same sections and scripts in two wrappings."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import PurePosixPath

from markupsafe import Markup

from ..storage.json import to_json
from .bundle import find_word_keys, join_minified, list_modules, policy_hash
from .environment import builtin_environment, read_template
from .markup import ascii_script, script_json, stream_script_json
from .overrides import blame_overrides, make_sandbox, read_overrides
from .page import Page
from .pruning import find_classes, find_unused_words, prune_style
from .publication import Publication
from .runtime import COUNTED_MODULE
from .script import render_declarations, stream_model_json, stream_script
from .sections import SECTIONS, find_script, list_features, section_stem
from .streams import DATA, insert_data
from .styles import join_styles


def stream_files(publication: Publication) -> dict[str, Iterable[str]]:
    """Return every file of one model by its suffix, as pieces of text that can be read once."""
    with blame_overrides(publication.spec):
        page = Page(publication)
        renderer = _Renderer(publication, page)
        return {
            ".html": renderer.stream_page(has_index=True),
            ".js": stream_script(publication, page.encoded_questions),
            ".widget.js": renderer.stream_widget(),
            ".json": stream_model_json(publication),
            ".d.ts": [render_declarations(publication)],
        }


def render_files(publication: Publication) -> dict[str, str]:
    """Return the text of every file of one model, by its suffix."""
    return {suffix: "".join(pieces) for suffix, pieces in stream_files(publication).items()}


def render_page(publication: Publication) -> str:
    """Return NAME.html as a page that stands alone, with no index to link to."""
    with blame_overrides(publication.spec):
        return "".join(_Renderer(publication, Page(publication)).stream_page(has_index=False))


def render_widget(publication: Publication) -> str:
    """Return NAME.widget.js."""
    with blame_overrides(publication.spec):
        return "".join(_Renderer(publication, Page(publication)).stream_widget())


class _Renderer:
    """Renders each section once, for both the page and the widget."""

    def __init__(self, publication: Publication, page: Page) -> None:
        self._page = page
        self._runtime = publication.runtime
        self._overrides = read_overrides(page.spec)
        self._templates = make_sandbox(self._overrides) if self._overrides else builtin_environment()
        kinds = sorted({predictor.kind for predictor in page.model.predictors})
        macros = {kind: self._templates.get_template(f"page/kinds/{kind}.html").module for kind in kinds}
        self._context = {"page": page, "say": page.say, "kinds": macros}
        self._sections = {name: self._render_html(name) for name in page.sections}
        self._features = list_features(publication)
        self._feature_scripts = tuple(f"ui/features/{name}.js" for name in self._features)
        self._data = page.data()
        self._has_lean_model = bool(publication.counted_tables)

    def stream_page(self, has_index: bool) -> Iterator[str]:
        """Return NAME.html in pieces. `has_index` says whether it links to the site's index."""
        sections = self._page.sections
        entries = self._list_entries(sections, "ui/page.js")
        script = join_minified(entries, f"startPage({self._write_parts(sections)})")
        body = self._render_body(sections, entries, widget=False)
        frame = self._render_html("page", has_index=has_index, body="", style="", script="", data="", policy="")
        style = self._join_styles(sections, find_classes(frame + body, script), "page", "print")
        page = self._render_html(
            "page",
            has_index=has_index,
            body=body,
            style=Markup(style),
            script=Markup(script),
            data=Markup(DATA),
            policy=Markup(f"script-src {policy_hash(script)}; style-src {policy_hash(style)}"),
        )
        return insert_data(str(page), lambda: self._stream_data(entries))

    def stream_widget(self) -> Iterator[str]:
        """Return NAME.widget.js in pieces: one script that carries its markup, its styles and its data."""
        sections = [name for name in self._page.sections if SECTIONS[name].in_widget]
        entries = self._list_entries(sections, "ui/widget.js")
        markup = str(self._render_body(sections, entries, widget=True))
        # Pictures wait for ui/pictures.js, as the host's policy may refuse data URLs.
        markup = markup.replace('<img src="data:', '<img data-src="data:')
        arguments = [
            to_json(markup).replace("</", "<\\/").replace("<!", "\\u003c!"),
            script_json(self._join_styles(sections, find_classes(markup, join_minified(entries)), "widget")),
            DATA,
            self._write_parts(sections),
            script_json(list(SECTIONS)),
        ]
        script = join_minified(entries, f"offerWidget({','.join(arguments)})")
        template = builtin_environment().get_template("widget.js.jinja")
        frame = template.render(name=script_json(self._page.spec.name), script=script)
        return insert_data(frame, lambda: map(ascii_script, self._stream_data(entries)))

    def _render_html(self, name: str, **values: object) -> Markup:
        """Render one template of page/ with the page's context and these further values."""
        return Markup(self._templates.get_template(f"page/{name}.html").render(self._context, **values))

    def _render_body(self, sections: list[str], entries: tuple[str, ...], widget: bool) -> Markup:
        """Return the sections' markup, and then the pieces that their scripts copy.

        The pieces are added here, so that a page has them whichever templates its author has replaced.
        """
        body = self._render_html("body", parts={name: self._sections[name] for name in sections}, widget=widget)
        stems = [stem for stem in _list_ui_stems(entries) if read_template(f"page/pieces/{stem}.html")]
        return body + Markup().join(self._render_html(f"pieces/{stem}") for stem in stems)

    def _list_entries(self, sections: list[str], starter: str) -> tuple[str, ...]:
        """Return the modules that the script's last statement uses. Their imports bring in the rest."""
        scripts = filter(None, map(find_script, sections))
        # The source that the page offers is copied from the start of its script.
        runtime = self._runtime.script_modules if "code" in sections else self._runtime.modules
        fillers = [COUNTED_MODULE] if self._has_lean_model else []
        return (*runtime, *scripts, *self._feature_scripts, *fillers, starter)

    def _write_parts(self, sections: list[str]) -> str:
        """Return the object literal that ui/types.d.ts calls `Parts`."""
        starters = ",".join(f"{name}:{section_stem(name)}Section" for name in sections if find_script(name))
        features = ",".join(f"{name}Feature" for name in self._features)
        filler = ",fill:fillTables" if self._has_lean_model else ""
        runtime = f"engine:{self._runtime.engine},kinds:{self._runtime.kinds}"
        return f"{{{runtime},sections:{{{starters}}},features:[{features}]{filler}}}"

    def _stream_data(self, entries: tuple[str, ...]) -> Iterator[str]:
        """Yield the JSON that ui/types.d.ts calls `PageData`."""
        idle = find_unused_words(self._page.model)
        words = ["" if key in idle else self._page.say.texts[key] for key in find_word_keys(entries)]
        return stream_script_json(self._data | {"words": words})

    def _join_styles(self, sections: list[str], classes: frozenset[str], *last: str) -> str:
        """Return the styles of these sections and of the scripts that they import, with the author's own at the end.

        Only the rules for these classes are kept, unless the author has templates, which may write any.
        """
        stems = ["base", "layout"]
        for name in sections:
            script = find_script(name)
            stems += _list_ui_stems((script,)) if script else [section_stem(name)]
        paths = [f"styles/{stem}.css" for stem in dict.fromkeys([*stems, *self._features, *last, "custom"])]
        sources = [self._overrides.get(path, read_template(path)) for path in paths]
        if not self._overrides:
            sources = [prune_style(source, classes) for source in sources if source]
        return join_styles(filter(None, sources), self._page.spec.accent, in_widget="widget" in last)


@cache
def _list_ui_stems(entries: tuple[str, ...]) -> list[str]:
    """Return the bare names of the modules in ui/ that these need. A module's style and pieces have its name."""
    return [PurePosixPath(path).stem for path in list_modules(entries) if path.startswith("ui/")]

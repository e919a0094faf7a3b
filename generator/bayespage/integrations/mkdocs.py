"""The MkDocs plugin: compiles each page's blocks, keeps their inputs off the site, and watches them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import cast
from urllib.parse import unquote, urljoin

from jinja2 import Environment
from markdown import Markdown
from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import get_relative_url

from ..errors import InputError, Problem, join_names
from .blocks import SpecBlock
from .fences import MarkdownDocument
from .markdown import BayespageExtension
from .private_files import find_addresses, list_private_files, may_hold_rows
from .widgets import Widget, compile_widget

_SCRIPTS = "assets/bayespage"
_PICTURES = (".avif", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")  # They are in the widget anyway.

log = get_plugin_logger("bayespage")


class _SiteExtension(BayespageExtension):
    """The Markdown extension for one build of a site. It collects the blocks' inputs, widgets and errors."""

    def __init__(self, docs: Path) -> None:
        super().__init__()
        self.docs = docs
        self.inputs: set[Path] = set()
        self.widgets: dict[tuple[str, Path], Widget] = {}
        self.errors: list[Problem] = []

    def find_document(self, md: Markdown) -> MarkdownDocument:
        file = _find_file(md)
        return self.read_document(file) if file else MarkdownDocument("Markdown", self.docs)

    def read_document(self, file: File) -> MarkdownDocument:
        """Return one of the site's pages as a document, with its text as the author wrote it."""
        path = Path(file.abs_src_path or self.docs / file.src_uri)
        return MarkdownDocument(os.path.relpath(path), path.parent, file.content_string)

    def render_block(self, md: Markdown, block: SpecBlock) -> str:
        """Compile each distinct block once. Its errors are kept, so that the build can report all together."""
        self.inputs.update(block.list_inputs())
        key = block.text, block.folder
        if key not in self.widgets:
            try:
                self.widgets[key] = compile_widget(block)
            except InputError as error:
                self.errors += error.problems
                return ""
            for notice in self.widgets[key].notices:
                log.info("%s", notice)
        file = _find_file(md)
        return self.widgets[key].render_html(get_relative_url(_SCRIPTS, file.url) if file else None)


def _find_file(md: Markdown) -> File | None:
    """Return the file that MkDocs resolves links against. For a blog's excerpt, its URL is that of the listing."""
    return getattr(md.treeprocessors["relpath"], "file", None) if "relpath" in md.treeprocessors else None


def _find_links(files: Files, config: MkDocsConfig, root: str) -> set[str]:
    """Return the addresses that the site's navigation, theme, pages and scripts lead to."""
    links = find_addresses(str(config.nav), root, root)
    for template in Path(config.theme.custom_dir).rglob("*.html") if config.theme.custom_dir else ():
        links |= find_addresses(template.read_text("utf-8", errors="replace"), root, root)
    for file in files:
        address = urljoin(root, file.url)
        if file.page and file.page.content:
            links |= find_addresses(file.page.content, address, root)
        elif file.src_dir == config.docs_dir and file.src_uri.endswith((".html", ".js", ".mjs")):
            links |= find_addresses(file.content_bytes.decode(errors="replace"), address, root)
    return links


class PluginConfig(Config):  # type: ignore[no-untyped-call]
    """The plugin's options. `publish` lists globs of the data files that may be copied to the site."""

    publish = config_options.ListOfItems(config_options.Type(str), default=[])


class BayespagePlugin(BasePlugin[PluginConfig]):  # type: ignore[no-untyped-call]
    """Turns each `bayespage` block into a calculator, and keeps the models' data off the site."""

    _server: LiveReloadServer | None = None

    def on_startup(self, **_: object) -> None:
        """Do nothing. A plugin with this method is kept, with its server, through all the builds of `mkdocs serve`."""

    def on_config(self, config: MkDocsConfig) -> None:
        """Add the Markdown extension that compiles the blocks."""
        self._docs_dir = config.docs_dir
        self._site = _SiteExtension(Path(config.docs_dir).resolve())
        extensions = cast(list[object], config.markdown_extensions)  # Python-Markdown takes instances as well as names.
        extensions.append(self._site)

    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Keep off the site every file that a block or a spec reads, even in a draft or a spec that no page shows."""
        inputs: list[Path] = []
        for file in files:
            if file.is_documentation_page():
                with suppress(OSError, ValueError):  # MkDocs reports a page that it cannot read.
                    inputs += self._site.read_document(file).list_inputs()
        for path in self._list_copies(files).values():
            inputs += list_private_files(path)
        self._withhold(files, inputs)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Once the pages are rendered, raise the blocks' errors, and withhold the private files that only now show."""
        self._watch()
        if self._site.errors:
            raise PluginError(str(InputError(self._site.errors)))
        self._withhold(files, self._site.inputs)  # Those of blocks that a snippet or a macro brought in.
        self._withhold_unlinked(files, config)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Write each widget's script into the site."""
        for widget in self._site.widgets.values():
            widget.write(Path(config.site_dir, _SCRIPTS))

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> None:
        """Keep the server, and have it watch the blocks' inputs."""
        self._server = server
        self._watch()

    def _list_copies(self, files: Files) -> dict[File, Path]:
        """Return the author's files that are no pages, each with its path. Those of the theme are left out."""
        others = (file for file in files if not file.is_documentation_page() and file.src_dir == self._docs_dir)
        return {file: Path(self._docs_dir, file.src_uri) for file in others}

    def _is_listed(self, file: File) -> bool:
        """Say whether the `publish` option names a file."""
        return any(fnmatch(file.src_uri, pattern) for pattern in self.config.publish)

    def _withhold(self, files: Files, inputs: Iterable[Path]) -> None:
        """Keep these inputs off the site, except pages, pictures and those that `publish` names."""
        private = {path.resolve() for path in inputs if path.suffix.lower() not in _PICTURES}
        for file in files:
            if file.is_documentation_page() or not file.abs_src_path:
                continue
            if not self._is_listed(file) and Path(file.abs_src_path).resolve() in private:
                file.inclusion = InclusionLevel.EXCLUDED

    def _withhold_unlinked(self, files: Files, config: MkDocsConfig) -> None:
        """Keep off the site each table that nothing links to, as a model may once have been made from it."""
        copies = self._list_copies(files).items()
        tables = [
            file for file, path in copies if file.inclusion is not InclusionLevel.EXCLUDED and may_hold_rows(path)
        ]
        root = config.site_url or "/"
        linked = _find_links(files, config, root) if tables else set()
        unlinked = [file for file in tables if unquote(urljoin(root, file.url)) not in linked]
        withheld = [file for file in unlinked if not self._is_listed(file)]
        for file in withheld:
            file.inclusion = InclusionLevel.EXCLUDED
        if withheld:
            names = join_names(file.src_uri for file in withheld)
            log.info("kept %s off the site; to offer a table, link to it or list it under `publish`", names)

    def _watch(self) -> None:
        """Have `mkdocs serve` watch the inputs that lie outside the docs' folder."""
        for path in self._site.inputs:
            # Watching the folder notices new matches of a glob. The project's own is too busy for that.
            watched = path if self._site.docs.is_relative_to(path.parent) else path.parent
            if self._server and watched.exists() and not path.is_relative_to(self._site.docs):
                self._server.watch(str(watched), recursive=False)

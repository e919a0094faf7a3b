"""The Sphinx extension: a `bayespage` directive, for reStructuredText and MyST."""

from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from docutils import nodes
from docutils.statemachine import StateMachine
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from ..errors import InputError
from .blocks import SpecBlock
from .fences import OPENING
from .widgets import SUFFIX, compile_widget

_SCRIPTS = "bayespage"  # Under _static.
_HOLDS_SPEC = "bayespage_holds_spec"  # In the metadata of a page whose text may hold rows.

log = logging.getLogger(__name__)


class BayespageDirective(SphinxDirective):
    """The `bayespage` directive. Its content is a block, as in Markdown."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """Compile the block, and return a raw HTML node that carries its widget."""
        self.assert_has_content()
        self.env.note_reread()  # Sphinx's dependencies would miss a new file that a glob matches.
        block = self._make_block()
        # Other builders skip raw HTML. The node carries the rest, as reading may happen in another process.
        try:
            widget = compile_widget(block)
        except InputError as error:
            log.error("%s", error)
            self._mark_page()
            return [nodes.raw(format="html", bayespage_failed=True)]
        if block.path is None:
            self._mark_page()
        for notice in widget.notices:
            log.info("%s", notice)
        # Sphinx saves the node in its output folder, and a notice may quote a row.
        return [nodes.raw("", widget.element, format="html", bayespage_widget=replace(widget, notices=[]))]

    def _mark_page(self) -> None:
        """Note in the page's metadata that it holds a spec.

        A mark on the node could be lost, as `only` removes nodes.
        """
        self.env.metadata[self.env.docname][_HOLDS_SPEC] = True

    def _make_block(self) -> SpecBlock:
        """Return the directive's content as a block, with its file and first line."""
        file, line = self.get_source_info()
        # reStructuredText counts the content's offset from the top of the input, and MyST from the directive.
        below = self.content_offset + 1 - (self.lineno if isinstance(self.state_machine, StateMachine) else 0)
        folder = Path(self.env.doc2path(self.env.docname)).parent
        return SpecBlock("\n".join(self.content) + "\n", folder, str(file), (line or 0) + below)


def _get_scripts_folder(app: Sphinx) -> Path:
    return Path(app.outdir, "_static", _SCRIPTS)


def _remove_old_scripts(app: Sphinx) -> None:
    """Delete the widgets' scripts of an earlier build."""
    for script in _get_scripts_folder(app).glob(f"*{SUFFIX}"):
        script.unlink()


def _is_comment(node: nodes.Node) -> bool:
    """Say whether a node is a comment. MyST passes one in HTML's syntax on to the page."""
    return isinstance(node, nodes.comment) or (isinstance(node, nodes.raw) and node.astext().startswith("<!--"))


def _erase_commented_blocks(app: Sphinx, doctree: nodes.document) -> None:
    """Leave an empty node for each comment that holds a directive, and treat its page as one that holds a spec."""
    for comment in list(doctree.findall(_is_comment)):
        if OPENING.search(comment.astext()):
            comment.parent.replace(comment, nodes.raw(format="html"))
            app.env.metadata[app.env.docname][_HOLDS_SPEC] = True


def _erase_typed_text(app: Sphinx, doctree: nodes.document) -> None:
    """Erase the copies of a directive's text that docutils keeps, before Sphinx saves the tree in `.doctrees`.

    Each container, such as a note or a list, keeps all the text inside it. So may a message about one.
    """
    if _HOLDS_SPEC not in app.env.metadata[app.env.docname]:
        return
    for node in doctree.findall(nodes.raw):
        container = node.parent
        while container is not None:
            container.rawsource = ""
            container = container.parent
    doctree.parse_messages.clear()
    doctree.transform_messages.clear()


def _withhold_source(app: Sphinx, page: str, template: str, context: dict[str, object], tree: object) -> None:
    """Keep a page that holds a spec out of `_sources`, and remove the copy that an earlier build made."""
    if _HOLDS_SPEC in app.env.metadata.get(page, ()) and context.get("sourcename"):
        Path(app.outdir, "_sources", str(context["sourcename"])).unlink(missing_ok=True)
        context["sourcename"] = ""


def _fail_on_errors(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Make Sphinx exit with a failure if a block on this page had an error."""
    if any("bayespage_failed" in node for node in doctree.findall(nodes.raw)):
        app.statuscode = 1


def _add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, object], tree: nodes.document | None
) -> None:
    """Write the script of each widget on a page, and link the page to it."""
    for node in tree.findall(nodes.raw) if tree else ():
        widget = node.get("bayespage_widget")
        if widget:
            widget.write(_get_scripts_folder(app))
            app.add_js_file(f"{_SCRIPTS}/{widget.name}{SUFFIX}", loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directive and its event handlers."""
    app.add_directive("bayespage", BayespageDirective)
    app.connect("builder-inited", _remove_old_scripts)
    app.connect("doctree-read", _erase_commented_blocks, priority=0)  # Before other extensions copy any node.
    app.connect("doctree-read", _erase_typed_text, priority=1)
    app.connect("html-page-context", _withhold_source)
    app.connect("doctree-resolved", _fail_on_errors)
    app.connect("html-page-context", _add_scripts)
    return {"version": version("bayespage"), "parallel_read_safe": True, "parallel_write_safe": True}

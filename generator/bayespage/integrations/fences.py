"""The `bayespage` fences in Markdown, found by the rules of Python-Markdown's own."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .blocks import SpecBlock

# Every fence is matched, so that one shown inside another is passed over.
_FENCE = re.compile(
    r"^(?P<indent>[ \t>]*)(?P<fence>`{3,}+|~{3,}+)(?P<language>[^`\n]*)\n(?P<body>.*?)^(?P=indent)(?P=fence)[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
_LANGUAGE = re.compile(r"[ \t{.]*bayespage(?![\w-])")  # Attributes such as a title may follow.
# A comment that is shown inside a fence is passed over too.
_COMMENT_OR_FENCE = re.compile(rf"^[ \t>]*(?P<comment><!--.*?-->)|{_FENCE.pattern}", _FENCE.flags)
OPENING = re.compile(r"(?:```|~~~)[ \t{.]*bayespage(?![\w-])|\bbayespage::?[ \t]*$", re.MULTILINE)
"""What opens a block, in Markdown or reStructuredText. It shows that a comment holds one."""

# The line that opens an admonition, details, a tab, a list's item, a definition or a footnote.
_CONTAINER = re.compile(r"[ \t]*(!!!|\?\?\?|===|[-*+:][ \t]|\d+\.[ \t]|\[\^)")


@dataclass(frozen=True)
class MarkdownDocument:
    """A Markdown file that may hold blocks."""

    file: str  # As messages show it.
    folder: Path
    source: str = ""  # As its author wrote it, if a host has since taken off front matter or added text.

    def find_blocks(self) -> Iterator[SpecBlock]:
        """Yield each `bayespage` block in the document's source."""
        return (self._make_block(match) for match in _FENCE.finditer(self.source) if _is_bayespage_fence(match))

    def list_inputs(self) -> list[Path]:
        """Return the files that the blocks read, even the blocks that are commented out."""
        return [path for block in self.find_blocks() for path in block.list_inputs()]

    def replace_blocks(self, text: str, make_paragraph: Callable[[SpecBlock], str], nested: bool) -> str:
        """Return the text with a paragraph for each block. Unless `nested`, one in indented code stays code.

        A comment that holds a block is emptied, as the page's source would show its rows.
        """

        def replace_fence(match: re.Match[str]) -> str:
            comment = match["comment"]
            if comment:
                return match[0].replace(comment, "<!-- -->") if OPENING.search(comment) else match[0]
            if not _is_bayespage_fence(match) or (not nested and _is_indented_code(match)):
                return match[0]
            paragraph = make_paragraph(self._make_block(match))
            return "\n".join(match["indent"] + line for line in ("", paragraph, "", ""))

        return _COMMENT_OR_FENCE.sub(replace_fence, text)

    def _make_block(self, match: re.Match[str]) -> SpecBlock:
        """Return a fence as a block, with the indent taken off its lines and with its line number in the source."""
        indent = match["indent"]
        lines = ["" if line == indent.rstrip() else line.removeprefix(indent) for line in match["body"].split("\n")]
        start = self.source.find(match[0])
        before = self.source[:start] if start >= 0 else match.string[: match.start()]
        return SpecBlock("\n".join(lines), self.folder, self.file, first_line=before.count("\n") + 2)


def _is_bayespage_fence(match: re.Match[str]) -> bool:
    return _LANGUAGE.match(match["language"]) is not None


def _is_indented_code(match: re.Match[str]) -> bool:
    """Say whether a fence is indented to show it as code, and not because it stands in a container."""
    depth = len(match["indent"].expandtabs(4))
    if depth < 4 or ">" in match["indent"]:
        return False
    lines_above = match.string[: match.start()].expandtabs(4).split("\n")
    for line in reversed(lines_above):
        if line[: depth - 3].strip():  # The nearest line that is a whole level further out.
            return _CONTAINER.match(line) is None
    return True

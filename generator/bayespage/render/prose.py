"""The author's Markdown, as HTML that runs nothing and requests nothing."""

import html
import re
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

import nh3
from markupsafe import Markup

from ..spec.values import place
from .pictures import inline_picture, is_remote

if TYPE_CHECKING:
    from markdown import Markdown

_CONVERTER_LOCK = threading.Lock()
_IMAGE = re.compile(r"<img\b[^>]*>")
_LONGEST_SUMMARY = 180


def render_prose(text: str, folder: Path) -> Markup:
    """Turn Markdown into safe HTML. Local pictures are inlined from the folder, and remote ones become links."""

    def replace_image(tag: re.Match[str]) -> str:
        alt = _read_attribute(tag[0], "alt")
        address = _read_attribute(tag[0], "src")
        path = _read_local_path(tag[0])
        if path:
            return f'<img src="{inline_picture(folder, path, place(text))}" alt="{alt}">'
        return f'<a href="{address}" rel="noopener noreferrer">{alt or address}</a>' if address else alt

    return Markup(_IMAGE.sub(replace_image, _convert(text)))


def find_pictures(text: str) -> list[str]:
    """Return the paths of the local pictures in some Markdown."""
    if "![" not in text and "<" not in text:
        return []
    paths = [_read_local_path(tag) for tag in _IMAGE.findall(_convert(text))]
    return [path for path in paths if path]


def summarise(text: str) -> str:
    """Return the first paragraph of some Markdown as plain text. A long one is cut at a word."""
    paragraph = re.search(r"(?s)<p>(.*?)</p>", _convert(text))
    if paragraph is None:
        return ""
    without_tags = re.sub(r"<[^>]*>", "", paragraph[1])
    plain = " ".join(html.unescape(without_tags).split())
    if len(plain) <= _LONGEST_SUMMARY:
        return plain
    whole_words = plain[:_LONGEST_SUMMARY].rsplit(" ", 1)[0]
    return whole_words.rstrip(",.;:") + "…"


@lru_cache(maxsize=512)
def _convert(text: str) -> str:
    """Return sanitised HTML. Its attributes are in double quotes and hold no `<` or `>`, so patterns can find tags."""
    if not text:
        return ""

    def replace_brackets(tag: str, attribute: str, value: str) -> str:
        return value.replace("<", "‹").replace(">", "›")

    with _CONVERTER_LOCK:
        return nh3.clean(_load_converter().reset().convert(text), attribute_filter=replace_brackets)


@cache
def _load_converter() -> "Markdown":
    """Load the Markdown package, which a page with no prose does without."""
    from markdown import Markdown
    from markdown.extensions import fenced_code, tables  # By name, they would be sought among all installed packages.

    return Markdown(extensions=[tables.TableExtension(), fenced_code.FencedCodeExtension()])


def _read_attribute(tag: str, name: str) -> str:
    """Return an attribute of a sanitised tag, still escaped, or "" if the tag lacks it."""
    attributes: dict[str, str] = dict(re.findall(r' ([\w-]+)="([^"]*)"', tag))
    return attributes.get(name, "")


def _read_local_path(tag: str) -> str:
    """Return the path that an image's tag names, or "" if its picture is remote."""
    address = html.unescape(_read_attribute(tag, "src"))
    return "" if is_remote(address) else unquote(address)

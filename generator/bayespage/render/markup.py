"""Users' text, made safe to stand in HTML or in a script element."""

import json
import re
from collections.abc import Iterator, Sequence

from markupsafe import Markup, escape

from ..storage.json import stream_json, to_json

_NOT_ASCII = re.compile(r"[^\0-\x7f][^\0-\x7f]*")  # With a `+`, the search for its start takes twice as long.


def escape_all(texts: Sequence[str]) -> Sequence[str]:
    """Escape each text for HTML. Most lists need no change, so the whole list is checked first."""
    whole = "".join(texts)
    if len(escape(whole)) == len(whole):
        return texts
    return [escape(text) for text in texts]


def script_json(value: object) -> str:
    """Return JSON that stays data inside a script element."""
    return _escape_json(to_json(value))


def stream_script_json(value: object) -> Iterator[str]:
    """Yield `script_json` in pieces."""
    return map(_escape_json, stream_json(value))


def _escape_json(text: str) -> str:
    """Escape the characters that could end a script element, or a line of an older script."""
    return text.replace("<", "\\u003c").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def ascii_script(script: str) -> str:
    """Return a script with escapes for all but ASCII, so that it means the same in a page of any encoding."""
    if script.isascii():
        return script
    return _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], script)


def ascii_html(text: str) -> Markup:
    """Return a text as HTML with references for all but ASCII, so that it means the same in a page of any encoding."""
    return Markup(escape(text).encode("ascii", "xmlcharrefreplace").decode())

"""Which files among a site's documents hold a model's data, and which of those its pages offer."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urljoin

from ..api import list_input_files
from ..errors import InputError
from ..read.files import get_format, open_file
from ..read.sources import DATABASES, PARQUET, STATISTICS, WORKBOOKS
from ..spec import load_spec
from ..spec.loading import SpecError
from ..storage.paths import SPEC_SUFFIXES
from .fences import MarkdownDocument

_TABLES = frozenset([".arff", ".csv", ".tab", ".tsv", *DATABASES, *PARQUET, *STATISTICS, *WORKBOOKS])
_DATABASE_LOGS = ("-wal", "-journal", ".wal")  # SQLite and DuckDB keep rows in these, beside the database.
_PLAIN_TEXTS = (".dat", ".data", ".txt")
_SNIPPETS = ("", ".inc", ".include", ".snippet", ".text", ".txt")  # Markdown that is no page, for pages to include.
_START = 2**16  # The bytes that show what a file holds.
_SAVED_COUNTS = re.compile(rb'"bayespage":\s*"counts"')
_KEY_OF_ROWS = re.compile(rb"^(?:data|test|tokens|traits):", re.MULTILINE)
_QUOTED_PATH = re.compile(r"""(?:["'`]|&quot;)([^"'`<>&#?\n]+\.\w+)(?=["'`#?]|&quot;)""")
_BARE_ADDRESS = re.compile(r"""(?:\bhref=|(?=https?://))([^\s"'`<>&#?]+\.\w+)""")


def list_private_files(path: Path) -> list[Path]:
    """Return the files that must stay private because of this one.

    For a spec, or a snippet that holds a block, they are the file and all that it reads. For saved counts, it is the
    file alone.
    """
    suffix = path.suffix.lower()
    if suffix in SPEC_SUFFIXES:
        return _list_spec_files(path)
    if get_format(path) in (".json", ".old", ".bak") and _SAVED_COUNTS.search(_read_start(path)):
        return [path]
    if suffix in _SNIPPETS:
        with suppress(OSError, ValueError):  # Not text.
            snippet = MarkdownDocument(os.path.relpath(path), path.parent, path.read_text("utf-8-sig"))
            if any(snippet.find_blocks()):
                return [path, *snippet.list_inputs()]
    return []


def _list_spec_files(path: Path) -> list[Path]:
    """Return a spec and its inputs. A faulty one may be some other YAML, so it gives only what it names."""
    with suppress(InputError):
        try:
            return [path, *list_input_files(load_spec(path))]
        except SpecError as error:
            return list_input_files(error.good_keys) if error.good_keys else []
    return []


def may_hold_rows(path: Path) -> bool:
    """Say whether a file is a table, a database's log, or YAML in which rows could be typed."""
    suffix = get_format(path)
    if suffix in SPEC_SUFFIXES:
        return _KEY_OF_ROWS.search(_read_start(path)) is not None
    if suffix in _PLAIN_TEXTS:
        lines = _read_start(path).splitlines()[:3]
        return len(lines) > 1 and any(all(separator in line for line in lines) for separator in b"\t,;|")
    return suffix in _TABLES or path.name.endswith(_DATABASE_LOGS)


def find_addresses(text: str, own_address: str, root: str) -> set[str]:
    """Return the addresses that the paths in some HTML or script may mean, without their escapes.

    A link starts from the text's own address. A script's path often starts from the site's root.
    """
    addresses = set()
    for path in [*_QUOTED_PATH.findall(text), *_BARE_ADDRESS.findall(text)]:
        with suppress(ValueError):  # No address.
            addresses.add(unquote(urljoin(own_address, path)))
            if not path.startswith(".."):
                addresses.add(unquote(urljoin(root, path)))
    return addresses


def _read_start(path: Path) -> bytes:
    """Return the first bytes of a file, unzipped, or none if it cannot be read."""
    with suppress(InputError), open_file(path) as stream:
        return stream.read(_START)
    return b""

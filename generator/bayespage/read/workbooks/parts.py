"""The parts of a zipped workbook. Their XML is large, so it is searched and not parsed."""

import re
from collections.abc import Iterator
from html import unescape
from zipfile import ZipFile

PREFIX = rb"(?:\w+:)?"


def find_tags(xml: bytes, name: bytes) -> Iterator[dict[str, str]]:
    """Yield the attributes of each element whose name fits this pattern. Namespace prefixes are dropped."""
    for tag in re.finditer(rb"<" + PREFIX + name + rb"""((?:\s+[\w:.-]+=(?:"[^"]*"|'[^']*'))*)\s*/?>""", xml):
        pairs = re.findall(r"""([\w.-]+)=("[^"]*"|'[^']*')""", tag[1].decode())
        yield {key: unescape(value[1:-1]) for key, value in pairs}


def read_linked_part(archive: ZipFile, workbook_part: str, link: str) -> bytes:
    """Return the part that one of the links of an XLSX or XLSB workbook leads to."""
    links = find_tags(archive.read(f"xl/_rels/{workbook_part}.rels"), b"Relationship")
    targets = {each["Id"]: each["Target"] for each in links}
    return archive.read("xl/" + targets[link].removeprefix("/").removeprefix("xl/"))


def read_optional_part(archive: ZipFile, name: str) -> bytes:
    """Return a part, or nothing if the workbook lacks it."""
    return archive.read(name) if name in archive.namelist() else b""

"""Networks in the files of other programs.

Each format's module reads a file's variables and tables, and `declarations` joins them into nodes. `syntax` parses BIF,
Hugin's NET and Netica's DNET, and `xml_tree` parses XMLBIF and XDSL. A parser is imported only when a file needs it.
"""

from codecs import BOM_UTF8
from pathlib import Path

from ...errors import InputError, Place, join_names
from ...limits import Limit
from ...storage.encoding import decode
from ..files import get_format, open_file
from ..formats import check_format, check_is_text
from .bif_writer import write_bif
from .nodes import StatedNode

__all__ = ["SUFFIXES", "read_network", "write_bif"]

SUFFIXES = frozenset({".bif", ".dne", ".dnet", ".net", ".xdsl", ".xml", ".xmlbif", ".bifxml"})
FILE_BYTES = Limit(200_000_000, "200 MB for a network file")


def read_network(path: Path) -> list[StatedNode]:
    """Return the nodes of a network file in any known format. `Network.compile` checks that they make a network."""
    at = Place(str(path))
    suffix = get_format(path)
    if suffix not in SUFFIXES:
        check_format(b"", suffix, at.file)
        hint = f"a network file's name ends in one of {join_names(sorted(SUFFIXES))}"
        raise InputError("this is not a known kind of network file", at, hint)
    with open_file(path) as stream:
        content = stream.read(FILE_BYTES.most + 1)
    FILE_BYTES.check(len(content), "the file is too large", at)
    check_is_text(content, suffix, at.file)

    return _parse_network(content, suffix, at)


def _parse_network(content: bytes, suffix: str, at: Place) -> list[StatedNode]:
    """Choose the parser by the file's suffix and, for XML, by its root element. Return the nodes that it reads."""
    if suffix == ".net":
        from .hugin import read_hugin

        return read_hugin(decode(content, at), at)
    if suffix in (".dne", ".dnet"):
        from .netica import read_netica

        return read_netica(decode(content, at), at)
    is_xml = content.removeprefix(BOM_UTF8).lstrip().startswith(b"<")
    if suffix == ".bif" and not is_xml:  # XMLBIF is often named `.bif` too.
        from .bif import read_bif

        return read_bif(decode(content, at), at)

    from .xdsl import read_xdsl
    from .xml_tree import parse_xml
    from .xmlbif import read_xmlbif

    root = parse_xml(content, at)
    if root.tag == "bif":
        return read_xmlbif(root)
    if root.tag == "smile":
        return read_xdsl(root)
    raise InputError(f"this XML holds `<{root.tag}>`, not a network", root.at, "use an XMLBIF or GeNIe XDSL file")

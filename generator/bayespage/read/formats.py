"""Formats that cannot be read as they are. A file of one is refused by name, with a way to convert it."""

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import InputError, Place

_SAVE_AS_CSV = "save its rows as CSV, Parquet or XLSX"
_CONVERT_NETWORK = "save the network as BIF, XMLBIF, NET, XDSL or DNE"
_NAME_TABLE = "name it under `data:` with its table: `data: {file: FILE, table: NAME}`"
_UNPACK = "unpack it, and name the file that it holds"


class Format(NamedTuple):
    """A format, which is known by the first bytes of a file or by its suffix."""

    name: str
    hint: str
    starts: tuple[bytes, ...] = ()
    suffixes: tuple[str, ...] = ()


_BINARY = (
    Format("a Parquet file", "end its name in .parquet", (b"PAR1",)),
    Format("a gzip file", "end its name in .gz", (b"\x1f\x8b",)),
    Format("a zip archive", f"if it is a workbook, end its name in .xlsx or .ods; if not, {_UNPACK}", (b"PK\3\4",)),
    Format("an old Office file", "if it is a workbook, end its name in .xls", (b"\xd0\xcf\x11\xe0",)),
    Format("a bzip2 archive", _UNPACK, suffixes=(".bz2",)),
    Format("an xz archive", _UNPACK, (b"\xfd7zXZ",)),
    Format("a Zstandard archive", _UNPACK, (b"\x28\xb5\x2f\xfd",)),
    Format("a 7-Zip archive", _UNPACK, (b"7z\xbc\xaf",)),
    Format("a RAR archive", _UNPACK, (b"Rar!\x1a",)),
    Format("a tar archive", _UNPACK, suffixes=(".tar", ".tgz")),
    Format("a Feather (Arrow) file", _SAVE_AS_CSV, (b"ARROW1\0", b"FEA1"), (".feather", ".arrow", ".arrows")),
    Format("an ORC file", _SAVE_AS_CSV, suffixes=(".orc",)),
    Format("an Avro file", _SAVE_AS_CSV, (b"Obj\1",)),
    Format("an HDF5 file", _SAVE_AS_CSV, (b"\x89HDF",)),
    Format("a NumPy file", _SAVE_AS_CSV, (b"\x93NUMPY",), (".npz",)),
    Format("a Python pickle", _SAVE_AS_CSV, (b"\x80\4\x95", b"\x80\5\x95"), (".pkl", ".pickle")),
    Format("a MATLAB file", _SAVE_AS_CSV, (b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT")),
    Format("an R data file", _SAVE_AS_CSV, suffixes=(".rds", ".rda", ".rdata")),
    Format("an SQLite database", _NAME_TABLE, (b"SQLite format 3\0",)),
    Format("a DuckDB database", _NAME_TABLE, suffixes=(".duckdb",)),
    Format("an Access database", _SAVE_AS_CSV, suffixes=(".mdb", ".accdb")),
    Format("a dBase file", _SAVE_AS_CSV, suffixes=(".dbf",)),
    Format("an SPSS file", "name it under `data:`, and end its name in .sav", (b"$FL2", b"$FL3"), (".por",)),
    Format("a Stata file", "name it under `data:`, and end its name in .dta", (b"<stata_dta>",), (".dta",)),
    Format("a SAS file", "name it under `data:`, and end its name in .xpt", (b"HEADER RECORD*******",), (".sas7bdat",)),
    Format("a Numbers document", _SAVE_AS_CSV, suffixes=(".numbers",)),
    Format("a Word document", "save it as plain text, or its table as CSV", suffixes=(".doc", ".docx")),
    Format("a PDF document", "save it as plain text, or its table as CSV", (b"%PDF-",)),
    Format("a picture", "type its numbers into a CSV file", (b"\x89PNG", b"\xff\xd8\xff", b"GIF89a")),
)
_TEXT = (
    Format("a UAI network", _CONVERT_NETWORK, suffixes=(".uai",)),
    Format("a DSC network", _CONVERT_NETWORK, suffixes=(".dsc",)),
    Format("a binary Netica network", "in Netica, save it as a `.dne` file", suffixes=(".neta",)),
    Format("a network file", "name it under `network:`", suffixes=(".bif", ".dne", ".xdsl", ".xmlbif", ".bifxml")),
    Format("an HTML page", _SAVE_AS_CSV, (b"<!DOCTYPE html", b"<!doctype html", b"<html", b"<table")),
    Format("an XML file", _SAVE_AS_CSV, (b"<?xml ",)),
    Format("a JSON Lines file", _SAVE_AS_CSV, suffixes=(".jsonl", ".ndjson")),
    Format("an RTF document", _SAVE_AS_CSV, (b"{\\rtf",)),
)


def check_is_text(start: bytes, suffix: str, file: str) -> None:
    """Refuse a file of a binary format. `start` holds its first bytes."""
    _refuse_any(_BINARY, start, suffix, file)


def check_format(start: bytes, suffix: str, file: str) -> None:
    """Refuse a file of any format that is listed here. `start` holds its first bytes."""
    _refuse_any(_BINARY + _TEXT, start, suffix, file)


def _refuse_any(formats: Iterable[Format], start: bytes, suffix: str, file: str) -> None:
    """Refuse a file of one of these formats. The suffix is tried before the bytes, as many formats are zip archives."""
    found = [each for each in formats if suffix in each.suffixes]
    found += [each for each in formats if start.startswith(each.starts)]
    if found:
        raise InputError(f"this is {found[0].name}, which cannot be read here", Place(file), found[0].hint)

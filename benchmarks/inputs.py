"""Seeded inputs, each made once."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from measure import DATA

WORDS = ["low", "medium", "high", "none", "rare", "frequent", "mild", "severe"]
TEXTBOOK = {"calibrate": False, "variance": "population"}  # The keys that give scikit-learn's own numbers.


def make_input(name: str, table: Callable[[], pa.Table], write: Callable[[pa.Table, Path], None] | None = None) -> Path:
    """Return the path of an input file. If it does not exist yet, write the table that `table` returns to it."""
    path = DATA / name
    if not path.exists():
        partial = path.with_name(f"partial-{name}")
        (write or _WRITERS[path.suffix])(table(), partial)
        partial.replace(path)
    return path


def spec(name: str, **keys: object) -> Path:
    """Write a spec with these keys, and return its path."""
    path = DATA / f"{name}.yaml"
    path.write_text(json.dumps(keys, default=str), encoding="utf-8")
    return path


def labels(names: list[str], codes: np.ndarray, missing: np.ndarray | None = None) -> pa.Array:
    """Return a column of labels from their codes. It is null where `missing` is true."""
    return pa.DictionaryArray.from_arrays(pa.array(codes.astype(np.int32), mask=missing), names)


def table(
    rows: int,
    categorical: int = 16,
    numeric: int = 4,
    outcomes: int = 3,
    attributes: int | None = None,
    missing: float = 0,
    words: list[str] = WORDS,
) -> pa.Table:
    """Return seeded rows with the columns c0, c1, …, x0, x1, … and `outcome`.

    Each column is only a little informative, so that no chance is close to 0 or 1.
    """
    random = np.random.default_rng(0)
    outcome = random.integers(outcomes, size=rows)
    signal = 1 / np.sqrt(categorical + numeric)
    columns = {}
    for column in range(categorical):
        size = attributes or 2 + column % 7
        names = [f"{words[code % 8]}{code // 8 or ''}" for code in range(size)]
        typical = (outcome + column) % size
        codes = np.where(random.random(rows) < signal, typical, random.integers(size, size=rows))
        columns[f"c{column}"] = labels(names, codes, random.random(rows) < missing)
    for column in range(numeric):
        values = random.normal(50 + 10 * signal * ((outcome + column) % 3), 10).round(2)
        columns[f"x{column}"] = pa.array(values, mask=random.random(rows) < missing)
    return pa.table(columns | {"outcome": labels([f"class{code:03}" for code in range(outcomes)], outcome)})


def messages(rows: int, length: int = 12, outcomes: int = 4, vocabulary: int = 30_000) -> pa.Table:
    """Return seeded messages of made-up words, by Zipf's law. A third of the words depend on the outcome."""
    random = np.random.default_rng(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    words = ["".join(syllables[digit] for digit in _digits(rank, len(syllables))) for rank in range(vocabulary)]
    forms = pa.array([form for word in words for form in (word, word.title(), word + ",", word + ".")])
    outcome = random.integers(outcomes, size=rows)
    lengths = random.integers(length // 2, length * 3 // 2 + 1, size=rows)
    shares = 1 / np.arange(1, vocabulary + 1)
    ranks = random.choice(vocabulary, lengths.sum(), p=shares / shares.sum())
    leaning = random.random(len(ranks)) < 1 / 3
    ranks = (ranks + leaning * 20 * outcome.repeat(lengths)) % vocabulary
    pieces = forms.take(ranks * 4 + random.choice(4, len(ranks), p=[0.8, 0.08, 0.06, 0.06]))
    texts = pc.binary_join(pa.ListArray.from_arrays(np.append(0, lengths.cumsum()), pieces), " ")
    return pa.table({"text": texts, "outcome": labels([f"topic{code:02}" for code in range(outcomes)], outcome)})


def unspaced_messages(rows: int) -> pa.Table:
    """Return the same messages with each pair of letters as a Chinese character, and no spaces."""
    spaced = messages(rows)
    syllable = re.compile("[a-z]{2}")
    texts = [
        "".join(chr(0x4E00 + int(pair, 36)) for pair in syllable.findall(text.lower()))
        for text in spaced["text"].to_pylist()
    ]
    return spaced.set_column(0, "text", pa.array(texts))


def _digits(number: int, base: int) -> list[int]:
    """Return a number's digits in a base, with the lowest first."""
    return [number % base, *(_digits(number // base, base) if number >= base else [])]


def write_csv(rows: pa.Table, path: Path) -> None:
    quoting = "needed" if "text" in rows.column_names else "none"
    pyarrow.csv.write_csv(rows, path, pyarrow.csv.WriteOptions(quoting_style=quoting))


def write_european(rows: pa.Table, path: Path) -> None:
    """Write a CSV file with semicolons and decimal commas, in Windows-1252."""
    rows.to_pandas().to_csv(path, sep=";", decimal=",", encoding="windows-1252", lineterminator="\r\n", index=False)


def _write_workbook(rows: pa.Table, path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [rows.column_names, *zip(*rows.to_pydict().values(), strict=True)]:
        sheet.append(row)
    book.save(path)


_WRITERS = {".csv": write_csv, ".xlsx": _write_workbook, ".parquet": pyarrow.parquet.write_table}

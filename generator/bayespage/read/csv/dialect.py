"""How delimited text is written: what separates its cells, how they are quoted, and where each record starts."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from typing import NamedTuple

from ... import limits
from ...cells.numbers import SPACES

Content = bytes | bytearray
NameCounter = Callable[[list[str]], int]
"""Counts the known column names among a row's cells."""

WHOLE_LINES = "\x1f"  # A delimiter that text never holds, for a file of one column.
_SEP_LINE = re.compile(r'\A\s*"?sep=(.)"?[^\w\n]*$', re.IGNORECASE | re.MULTILINE)
_NAMED_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " "}

csv.field_size_limit(max(csv.field_size_limit(), 4 * limits.ROW_BYTES.most))


class Record(NamedTuple):
    """One row of cells, and the line that it starts on."""

    line: int
    cells: list[str]

    @property
    def is_filled(self) -> bool:
        """Whether any cell is not blank."""
        return any(map(str.strip, self.cells, repeat(SPACES)))

    @property
    def filled(self) -> int:
        """The number of cells that are not blank."""
        return len(self.cells) - list(map(str.strip, self.cells, repeat(SPACES))).count("")

    @property
    def next_line(self) -> int:
        """The line below the record. A quoted cell may take several lines."""
        return self.line + 1 + "".join(self.cells).count("\n")


@dataclass(frozen=True)
class Dialect:
    """One way of writing cells as text."""

    delimiter: str  # A space stands for any run of spaces and tabs.
    padded: bool = False  # Whether a space stands between the delimiter and an opening quote.
    quote: str = '"'
    is_arff: bool = False  # In ARFF, backslashes escape, and each row keeps to one line.
    escapes_quotes: bool = False  # R's write.table puts a backslash before a quote inside a cell.

    def tidy(self, lines: Content) -> Content:
        """Rewrite whole lines as strict CSV. Every line keeps its number."""
        if self.escapes_quotes:
            lines = lines.replace(b'\\"', b'""')
        if self.delimiter == " ":
            return _collapse_spaces(lines)
        if self.padded:
            delimiter = self.delimiter.encode()
            return re.sub(re.escape(delimiter) + b"[ \t]+(?=%s)" % self.quote.encode(), delimiter, lines)
        return lines

    def read_records(self, tidy_text: str, first_line: int = 1) -> Iterator[Record]:
        """Yield every record of text that `tidy` has rewritten, empty records too."""
        reader = csv.reader(
            io.StringIO(tidy_text.replace("\r", ""), newline="\n"),
            delimiter=self.delimiter,
            quotechar=self.quote,
            escapechar="\\" if self.is_arff else None,
        )
        line = first_line
        for cells in reader:
            yield Record(line, cells)
            line = first_line + reader.line_num

    def read_sample(self, text: str, most: int, first_line: int = 1) -> list[Record]:
        """Tidy the text, and return its first `most` records."""
        tidy_text = self.tidy(text.encode()).decode()
        return list(islice(self.read_records(tidy_text, first_line), most))

    def find_open_quote(self, content: Content, end: int) -> int | None:
        """Return where the quoted cell that holds position `end` opens, or None if no quoted cell holds it.

        The search goes backwards over runs of quotes. An even run changes nothing. An odd run at the start of a cell
        opens or closes one. An odd run anywhere else leaves no cell open, whatever came before, so the search can
        stop there. ARFF keeps each row on one line, and is not searched.
        """
        if self.is_arff:
            return None
        before_cell = b"\r\n" + self.delimiter.encode()
        if self.padded or self.delimiter == " ":
            before_cell += b" \t"
        toggles = []
        while (last := content.rfind(b'"', 0, end)) >= 0:
            first = last
            while first and content[first - 1] == ord('"'):
                first -= 1
            if (last - first + 1) % 2:
                if first and content[first - 1] not in before_cell:
                    break
                toggles.append(first)
            end = first
        return toggles[0] if len(toggles) % 2 else None


def _collapse_spaces(lines: Content) -> Content:
    """Turn each run of spaces and tabs into one space, and remove those at the ends of lines."""
    lines = lines.replace(b"\t", b" ").replace(b"\r", b"")
    while b"  " in lines:
        lines = lines.replace(b"  ", b" ")
    return lines.replace(b"\n ", b"\n").replace(b" \n", b"\n").strip(b" ")


def take_sep_line(text: str) -> tuple[str, str | None]:
    """Return the text with Excel's `sep=;` line blanked out, and the delimiter that the line names, if it is there."""
    found = _SEP_LINE.match(text)
    if not found:
        return text, None
    return "\n" * found[0].count("\n") + text[found.end() :], found[1]


def detect_dialect(text: str, stated: str | None, count_names: NameCounter | None = None) -> Dialect:
    """Return the dialect of a file that starts with this text.

    The delimiter is the stated one, or else the one that reveals the most known names, or else the one that gives
    the most rows the same width.
    """
    if stated:
        return _detect_quoting(text, _NAMED_DELIMITERS.get(stated, stated))
    if count_names is None and not any(other in text for other in "\t;| "):
        return _detect_quoting(text, ",")
    samples = {}
    for delimiter in "\t;|, ":
        if delimiter in text or delimiter == " ":
            records = _detect_quoting(text, delimiter).read_sample(text, 200)
            samples[delimiter] = [record for record in records if record.is_filled]
    by_names = _choose_by_names(text, samples, count_names) if count_names else None
    if by_names == WHOLE_LINES:
        return Dialect(WHOLE_LINES)
    return _detect_quoting(text, by_names or _choose_by_widths(text, samples))


def _choose_by_names(text: str, samples: dict[str, list[Record]], count_names: NameCounter) -> str | None:
    """Return the delimiter that gives one of the first rows the most known names, or None if none is found.

    Any sentence may hold one name by chance. So spaces need two names, and they lose a tie.
    """
    candidates = {WHOLE_LINES: Dialect(WHOLE_LINES).read_sample(text.lstrip(), 1), **samples}
    scores: dict[str, float] = {}
    for delimiter, rows in candidates.items():
        scores[delimiter] = max((count_names(row.cells) for row in rows[:20]), default=0)
    scores[" "] -= 0.5
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= 1 else None


def _choose_by_widths(text: str, samples: dict[str, list[Record]]) -> str:
    """Return the delimiter that gives the most rows the same width. Spaces are chosen only where others fit badly."""
    fits = {delimiter: _measure_regularity(rows) for delimiter, rows in samples.items()}
    fit_of_spaces = fits.pop(" ")
    best = max(fits, key=fits.__getitem__, default=",")
    fit_of_best = fits.get(best, 0)
    if fit_of_spaces > fit_of_best and (fit_of_best < 0.5 or (best == "\t" and fit_of_spaces == 1)):
        return " "
    commas_are_in_numbers = best == "," and not re.search(r"(?<![0-9]),|,(?![0-9])", text)
    if commas_are_in_numbers and fit_of_spaces >= max(fit_of_best, 0.5):
        return " "
    return best


def _detect_quoting(text: str, delimiter: str) -> Dialect:
    """Return the dialect with this delimiter and the quoting that the text shows."""
    if delimiter in " \t":
        escapes_quotes = text.startswith('"') and bool(re.search(r'\\"(?:[^"\t\r\n]|"\s)', text))
        return Dialect(delimiter, escapes_quotes=escapes_quotes)
    has_padded_quote = bool(re.search(re.escape(delimiter) + r' +"[^"\n]+" *(?:$|\r|\n|[,;|])', text))
    # In strict CSV, `, "` can also end a quoted cell. There, other quotes come straight after a delimiter.
    padded = has_padded_quote and not re.search(re.escape(delimiter) + r'"[^",;|\r\n]', text)
    return Dialect(delimiter, padded)


def find_usual_width(records: list[Record]) -> int:
    """Return the commonest number of cells. Among equals the later rows win, because titles come first."""
    widths = Counter([len(record.cells) for record in reversed(records)])
    return max(widths, key=lambda width: (widths[width], width > 1), default=0)


def _measure_regularity(records: list[Record]) -> float:
    """Return the share of rows that have the usual width. Titles, and a header one cell short, are not counted."""
    width = find_usual_width([record for record in records if len(record.cells) > 1])
    if not width:
        return 0
    fits = [len(record.cells) == width for record in records]
    titles = min(fits.index(True), 20, len(fits) // 2)
    body = fits[titles:]
    if len(body) == 1 and titles:  # One row below a title is weak evidence.
        return 0.4 * sum(body)
    return sum(body) / len(body)

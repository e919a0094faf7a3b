"""The page's own words and number formats. templates/runtime/wording.js formats in the same way."""

import json
import re
from collections.abc import Mapping
from functools import cache

from ..cells.numbers import clamp_share
from ..model import format_probability
from .environment import TEMPLATES

LANGUAGES = ("en", "es", "fr", "de")
BLANKS = re.compile(r"\{(\w+)\}")


@cache
def load_catalogue(language: str) -> dict[str, str]:
    """Return every text of one of `LANGUAGES` by its key, from the files templates/locales/LANGUAGE/TOPIC.json."""
    texts: dict[str, str] = {}
    for path in sorted((TEMPLATES / "locales" / language).glob("*.json")):
        texts |= json.loads(path.read_bytes())
    return texts


class Wording:
    """The words and number formats of one page. Templates see it as `say`.

    The marks in a number are words too (`number.decimal`, `number.group`), so that an author can replace them.
    """

    def __init__(self, language: str, replacements: Mapping[str, str], variant: str = "") -> None:
        """`replacements` are the author's own texts. In a `variant` of the page, VARIANT.KEY stands in for KEY."""
        self.texts = load_catalogue(language) | dict(replacements)
        if variant:
            prefix = f"{variant}."
            self.texts |= {key.removeprefix(prefix): text for key, text in self.texts.items() if key.startswith(prefix)}
            self.texts |= replacements
        self._marks = str.maketrans({".": self.texts["number.decimal"], ",": self.texts["number.group"]})

    def __call__(self, key: str, **values: object) -> str:
        """Return the text of a key, with the values in its blanks."""
        text = self.texts[key]
        if not values:
            return text
        return BLANKS.sub(lambda blank: str(values.get(blank[1], blank[0])), text)

    def local(self, digits: str) -> str:
        """Swap the marks of a number written in English for the page's own."""
        return digits.translate(self._marks)

    def fixed(self, value: float, decimals: int = 4) -> str:
        """Write a number with exactly so many decimals."""
        return self.local(format_probability(value, decimals))

    def count(self, value: float) -> str:
        """Write a count with its thousands grouped. A weighted count has up to two decimals."""
        if value == int(value):
            return self.local(f"{int(value):,}")
        return self.local(f"{value:,.2f}".rstrip("0").rstrip("."))

    def number(self, value: float, digits: int = 6) -> str:
        """Write a number to so many significant digits, without grouping, as a reader would type it."""
        rounded = float(f"{value:.{digits}g}")
        return self.local(f"{rounded:.15g}")

    def percent(self, share: float | None) -> str:
        """Write a share as a percentage. One that is only close to 0% or 100% gets `<` or `>`."""
        if share is None:
            return "–"
        if share in (0, 1):
            return self("number.percent", n=int(share * 100))
        sign, shown = clamp_share(share)
        return sign + self("number.percent", n=self.fixed(shown * 100, 1))

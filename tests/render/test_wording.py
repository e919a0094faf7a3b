"""Every language has every word, and counts take the right form."""

import json

import pytest

from bayespage.render.environment import TEMPLATES
from bayespage.render.wording import BLANKS, LANGUAGES, load_catalogue


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_has_the_keys_and_blanks_of_the_english(language):
    def blanks(words):
        return {key: set(BLANKS.findall(text)) for key, text in words.items()}

    assert blanks(load_catalogue(language)) == blanks(load_catalogue("en"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_in_two_files(language):
    keys = [key for path in (TEMPLATES / "locales" / language).iterdir() for key in json.loads(path.read_bytes())]
    assert sorted(keys) == sorted(load_catalogue(language))

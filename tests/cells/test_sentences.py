"""Sentences that are split all at once have the tokens that each has alone."""

import random

import pytest

from bayespage.cells.column import Column, Labels
from bayespage.cells.sentences import split_sentences
from bayespage.cells.spelling import Missing
from bayespage.cells.tokens import split_piece
from bayespage.kinds.common.words import TokenStream

CHARACTERS = "東京都天気𠮷⺀々ひらがカナーｰ\u3099ไทยั๑ລາວaBΣİée\u0301я12３+#，。、!-\u3000\u2028\x85\0😀"


def test_a_sentence_gives_its_pairs_lone_letters_and_words_in_order():
    (names, codes), sizes = split_sentences(["東京都、雨。C++と", "。。", "Wi-Fi"])
    assert [names[code] for code in codes] == ["東京", "京都", "雨", "c++", "と", "wi", "fi"]
    assert sizes.tolist() == [5, 0, 2]


@pytest.mark.parametrize("rare", [0, 400], ids=["small alphabet", "large alphabet"])
def test_random_sentences_get_the_tokens_of_splitting_each(rare):
    draw = random.Random(0)
    characters = CHARACTERS * 10 + "".join(map(chr, range(0x4E00, 0x4E00 + rare)))
    sentences = ["".join(draw.choices(characters, k=draw.randrange(12))) for _ in range(3000)]
    (names, codes), sizes = split_sentences(sentences)
    expected = [split_piece(sentence, private=False) for sentence in sentences]
    assert sizes.tolist() == list(map(len, expected))
    assert [names[code] for code in codes] == [token for tokens in expected for token in tokens]


def test_a_column_of_sentences_still_loses_its_addresses_and_long_numbers():
    cells = [f"今日は晴れです{chr(0x4E00 + row)} ok" for row in range(60)]
    cells += ["連絡先はtaro@example.jpです", "電話は09012345678です。雨"]
    stream = TokenStream.of(Column(Labels.of(cells), Missing()), 1, frozenset(), private=True)
    rows = [[stream.names[token] for token in stream.token[stream.row == row]] for row in (0, 60, 61)]
    assert rows == [["今日", "日は", "は晴", "晴れ", "れで", "です", "す一", "ok"], [], ["雨"]]

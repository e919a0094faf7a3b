"""JSON that is written in pieces is the same JSON."""

import json

import numpy as np

from bayespage.storage.json import encode_json, encode_rows, stream_json


def test_pieces_join_to_the_value_though_they_cut_through_characters():
    text = "€" * 800_000
    table = np.arange(120_000).reshape(-1, 3) / 2
    value = {'a"': {"text": encode_json(text)}, "rows": encode_rows([{"table": table}, None]), "none": encode_rows([])}
    pieces = list(stream_json(value | {"empty": {}}))
    expected = {'a"': {"text": text}, "rows": [{"table": table.tolist()}, None], "none": [], "empty": {}}
    assert json.loads("".join(pieces)) == expected
    assert not any(text in piece for piece in pieces)

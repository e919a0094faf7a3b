"""The key `watch`."""

import pytest

from bayespage.errors import InputError
from bayespage.learn.networks.watch import find_watched

COINS = """
network:
  first: {states: [heads, tails], table: [0.5, 0.5]}
  second: {states: [heads, tails], table: [0.5, 0.5]}
"""


def test_watched_nodes_keep_their_order_whatever_their_case(load):
    publication = load(COINS + "watch: [Second, first]").publication
    assert find_watched(publication.spec, publication.model) == [1, 0]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (COINS + "watch: [secnd]", r"(?s):5.*`secnd` is not a node.*`second`"),
        (COINS + "watch: [first, first]", "named twice"),
        ("outcomes: [A, B]\nprobabilities: {x: {a: [1, 0], b: [0, 1]}}\nwatch: [x]", "no network"),
    ],
)
def test_only_nodes_can_be_watched(load, spec, message):
    with pytest.raises(InputError, match=message):
        load(spec)

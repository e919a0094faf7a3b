"""The quick search for a footer's label passes over none that the pattern takes."""

from itertools import product

import pyarrow as pa

from bayespage.read.csv.footer_labels import LABEL, match_labels

WORDS = ["Total", "East total", "east SUBTOTAL", "Mean:", "sd", "Source: us", "* a", "† a", "‡a", "oak", "owl", ""]


def test_the_quick_search_finds_what_the_pattern_finds():
    cells = list(map("".join, product(["", " ", "  "], WORDS, ["", " ", "  "])))
    positions, labels = match_labels(pa.array(cells))
    assert labels == [cells[position] for position in positions] == list(filter(LABEL.match, cells))


def test_a_subtotal_with_a_space_after_its_label_is_no_case(load):
    east = ["oak,3,20,ill", "elm,5,31,well", "oak,9,42,well", "elm,4,17,ill", "East total ,21,110,"]
    west = ["elm,8,25,ill", "oak,2,36,well", "oak,7,11,ill", "elm,6,48,well"]
    classifier = load("data: d.csv\noutcome: y", {"d.csv": "\n".join(["tree,age,height,y", *east, *west])})
    assert any("a total or a note" in str(notice) for notice in classifier.notices)

"""The page's CSV and decimal marks, against Python's csv module and cases worked by hand."""

import csv
import io
import random
from itertools import product

import pytest

AWKWARD = ["a", "b c", "é", '"', ",", ";", "\t", "\n", "\r\n", "1.5"]


def make_rows(seed):
    chance = random.Random(seed)
    return [
        ["x" + "".join(chance.choices(AWKWARD, k=chance.randint(0, 4))) + "x" for _ in range(3)] for _ in range(100)
    ]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_rows_are_read_as_python_writes_them_and_written_as_it_reads_them(run_modules, separator):
    rows = make_rows(separator)
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    body = """
        const [text, rows, separator] = given;
        const read = [...splitRows(text, separator)].map(({ cells }) => cells);
        return [read, rows.map((cells) => csvLine(cells, separator)).join("")];"""
    read, written = run_modules("tables/rows tables/csv", body, [text.getvalue(), rows, separator])
    assert read == rows
    assert list(csv.reader(io.StringIO(written, newline=""), delimiter=separator)) == rows


def test_a_formula_is_written_as_text_and_a_signed_number_is_not(run_modules):
    cells = ["=1+1", " @a", "-x", "＝1", "-1.5", "+2"]
    assert run_modules("tables/csv", "return csvLine(given, ',');", cells) == "'=1+1,' @a,'-x,'＝1,-1.5,+2\r\n"


def test_blank_lines_are_kept_and_an_unclosed_quotation_is_noted(run_modules):
    rows = run_modules("tables/rows", "return [...splitRows(given, ' ')];", 'a   "b c"\n\n"d e')
    assert rows == [
        {"cells": ["a", "b c"], "unclosed": False},
        {"cells": [], "unclosed": False},
        {"cells": ['"d', "e"], "unclosed": True},
    ]


@pytest.mark.parametrize(
    ("separator", "rows", "expected"),
    [
        (";", [["1,200"], ["3,5"]], 1.2),
        (";", [["1.200"], ["3,5"]], 1200),
        ("\t", [["1,200 kg"], ["3.5 kg"]], 1200),
        (";", [["1,200", "0,5"]], 1.2),  # Another column settles it.
        ("\t", [["1,200 lb"], ["3.5 lb"]], 600),
        (";", [["1.200lb"], ["3,5"]], 600),
        ("\t", [["-$1,200", "$0.50"]], -1200),
        (",", [["1.125"]], 1.125),
        (",", [["1,200"]], None),
        (";", [["1.200"]], None),
        (",", [["1.200"], ["950"]], None),
        ("\t", [["1.125"]] * 9 + [["1,5"]], None),  # One stray comma is too little.
    ],
)
def test_an_ambiguous_mark_is_settled_by_the_other_numbers_or_refused(run_modules, separator, rows, expected):
    body = """
        const [separator, rows] = given;
        const marks = decimalMarks(separator, rows[0].map(() => "kg"));
        rows.forEach(marks.learn);
        return readWithUnit(marks.respell(rows[0][0], 0), {unit: "kg", signs: ["$"], units: [["lb", 0.5, 0]]});"""
    assert run_modules("tables/marks numbers", body, [separator, rows]) == expected


def test_combinations_come_in_the_order_of_a_product(run_modules):
    body = "return Array.from({ length: Number(countCombinations(given)) }, (_, n) => combinationAt(BigInt(n), given));"
    expected = [list(each) for each in product(range(2), range(1), range(3))]
    assert run_modules("tables/combinations", body, [2, 1, 3]) == expected


def test_numbers_are_written_with_the_languages_marks(run_modules):
    words = {"number.decimal": ",", "number.group": ".", "number.percent": "{n} %"}
    body = """
        const { fixed, count, percent, editable } = wording(given);
        const percents = [percent(0.1234), percent(0.0004), percent(0.9996), percent(1, true)];
        return [fixed(0.03125), count(1234567.5), editable(1.125), ...percents];"""
    expected = ["0,0313", "1.234.567,5", "1,125", "12,3 %", "<0,1 %", ">99,9 %", "100 %"]
    assert run_modules("wording", body, words) == expected


@pytest.mark.parametrize(
    ("decimal", "expected"),
    [
        (",", {"1.000": 1000, "1,441": 1.441, "-3.700 g": -3700, "0.125": 0.125, "1.234,5": 1234.5, "37.8": 37.8}),
        (".", {"1.000": 1, "1,441": 1441, "0,125": 0.125, "1,234,567": 1234567, "1.234,5": 1234.5, "37,8": 37.8}),
        ("·", {"0·5": 0.5, "1·125": 1.125, "1,125": 1125, "1.125": 1.125}),
    ],
)
def test_a_field_is_read_and_written_in_the_pages_language(run_modules, decimal, expected):
    body = """
        const { read, fromField, toField } = wording({ "number.decimal": given.decimal });
        return given.texts.map((text) => [read(text, "g"), read(toField(fromField(text)), "g")]);"""
    found = run_modules("wording", body, {"decimal": decimal, "texts": list(expected)})
    assert found == [[number, number] for number in expected.values()]

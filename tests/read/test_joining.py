"""Small files with one header are read as one text, and give what they would give one by one."""

import random

import pytest

import bayespage
from bayespage.read.rows import ColumnHints, join_small_files, open_rows
from bayespage.read.sources import list_sources

HEADER = "size,weight,outcome"
ODD_LINES = [
    "Total,99999,",
    ",99999,",
    "Mean,50,",
    "Source: the clinic,,",
    "Exported by Ann,,today",
    "Checked twice",
    "what size,kg,the result",
    "SIZE,Weight,outcome",
    ",,",
    "",
    'small,"12,5",ill',
    'small,"1,200.5",ill',
    '"very\nlarge",40,well',
    'small,40,"ill',
    "small,40",
    "small,heavy,ill",
    "small,,ill",
    "small,40,",
    ",40,ill",
    "größer,40,ill",
]


def make_lines(chance, count=12):
    return [
        f"{chance.choice(['small', 'large'])},{chance.randint(100, 900) / 10},{chance.choice(['ill', 'well'])}"
        for _ in range(count)
    ]


def make_files(tables):
    return {f"days/{day:02}.csv": "\n".join([HEADER, *lines, ""]) for day, lines in enumerate(tables)}


def test_plain_files_after_the_first_become_one_text(write):
    chance = random.Random(0)
    tables = [make_lines(chance) for _ in range(6)]
    tables[3].append("Total,99999,")
    sources = list_sources("days/*.csv", write("", make_files(tables)).parent)
    hints = ColumnHints()
    joined = []
    for source in join_small_files(sources, hints):
        with open_rows(source, hints):
            joined.append([file.rows for file in source.joined])
    assert joined == [[], [12, 12], [], [12, 12]]


def test_a_row_with_no_outcome_is_shown_in_its_own_file(load):
    chance = random.Random(0)
    tables = [make_lines(chance) for _ in range(5)]
    tables[3][4] = "small,40,"
    notices = load("data: days/*.csv", make_files(tables)).notices
    assert any("03.csv:6" in str(notice) for notice in notices)


def test_a_file_that_differs_is_named_though_rows_above_it_were_skipped(refusal):
    chance = random.Random(0)
    tables = [make_lines(chance, 60) for _ in range(6)]
    tables[1][5:55] = ["small,40,"] * 50
    tables[3] = [line.replace(".", "00.") for line in tables[3]]
    assert "03.csv: `weight` is mostly" in refusal("data: days/*.csv", make_files(tables))


@pytest.mark.parametrize("mark", ".,")
def test_a_doubtful_number_takes_no_decimal_mark_from_another_file(refusal, mark):
    chance = random.Random(0)
    files = make_files([make_lines(chance) for _ in range(4)] + [["small,1.200,ill", "large,950,well"]])
    files = {name: text.replace(",", ";").replace(".", mark) for name, text in files.items()}
    assert f"04.csv:2: the mark in `1{mark}200`" in refusal("data: days/*.csv", files)


def describe(path):
    try:
        classifier = bayespage.load(path)
    except bayespage.InputError as error:
        return str(error)
    answers = classifier.explain({"size": "small", "weight": 40})["posterior"]
    return classifier.summary, list(map(str, classifier.notices)), round(answers["ill"], 9)


@pytest.mark.parametrize("seed", range(3 * len(ODD_LINES)))
def test_joined_files_give_what_they_give_one_by_one(write, monkeypatch, seed):
    chance = random.Random(seed)
    tables = [make_lines(chance) for _ in range(6)]
    place, odd = divmod(seed, len(ODD_LINES))
    for lines in chance.sample(tables[1:], 2):
        lines.insert([0, 5, len(lines)][place], ODD_LINES[odd])
    files = make_files(tables)
    files["days/04.csv"] = files["days/04.csv"].encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    path = write("{data: days/*.csv, calibrate: false}", files)
    together = describe(path)
    monkeypatch.setattr("bayespage.count.inputs.join_small_files", lambda sources, hints: sources)
    assert together == describe(path)

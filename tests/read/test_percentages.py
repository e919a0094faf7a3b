"""A workbook's percentages are read as the same sheet gives them when it is saved as CSV.

SheetJS 0.18.5 wrote `files/rates.xlsb`. It holds made-up rows, with a merged cell, a hidden row and a hidden column.
"""

import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt

from support import assert_same_model

RATES = [("a", 0.12, "P"), ("a", 0.155, "P"), ("b", 0.07, "P"), ("a", 0.5, "Q"), ("b", 1, "Q"), ("b", 0.625, "Q")]
HEADER = ("ward", "rate", "y")
CSV = {"d.csv": "ward,rate,y\na,12%,P\na,15.5%,P\nb,7%,P\na,50%,Q\nb,100%,Q\nb,62.5%,Q\n"}
FRACTIONS = {"d.csv": "ward,rate,y\n" + "".join(f"{ward},{rate},{y}\n" for ward, rate, y in RATES)}
XLSB = (Path(__file__).parent / "files" / "rates.xlsb").read_bytes()


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def unzipped(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def xlsx(code="0%", scale=1):
    book = openpyxl.Workbook()
    for row in [HEADER, *((ward, rate * scale, y) for ward, rate, y in RATES)]:
        book.active.append(row)
    for [cell] in book.active["B1:B20"]:
        cell.number_format = code
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def xlsx_without_places():
    parts = unzipped(xlsx())
    parts["xl/worksheets/sheet1.xml"] = re.sub(rb' r="\w+"', b"", parts["xl/worksheets/sheet1.xml"])
    return zipped(parts)


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    percent = xlwt.easyxf(num_format_str="0.0%")
    for number, (ward, rate, y) in enumerate([HEADER, *RATES]):
        sheet.write(number, 0, ward)
        sheet.write(number, 1, rate, percent)
        sheet.write(number, 2, y)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def ods():
    def cell(value, more=""):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"{more}><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="percentage" office:value="{value}"></table:table-cell>'

    rows = [list(map(cell, row)) for row in [HEADER, *RATES]]
    rows[1][0] = cell("a", ' table:number-rows-spanned="2"')
    rows[2][0] = "<table:covered-table-cell/>"
    table = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    table += '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
    sheet = f'<office:spreadsheet><table:table table:name="S">{table}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{sheet}</office:document-content>",
        }
    )


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("d.xlsx", xlsx()),
        ("d.xlsx", xlsx("0.00%")),
        ("d.xlsm", xlsx('0.0\\ %;[Red]-0.0\\ %;"-"')),
        ("d.xlsx", xlsx('0.0"%"', scale=100)),
        ("d.xlsx", xlsx_without_places()),
        ("d.xls", xls()),
        ("d.ods", ods()),
        ("d.xlsb", XLSB),
    ],
    ids=["whole", "built in", "own format", "literal sign", "no places", "xls", "ods", "xlsb"],
)
def test_a_workbook_gives_the_model_of_its_csv(load, file, content):
    classifier = load(f"data: {file}", {file: content})
    assert_same_model(classifier, load("data: d.csv", CSV))
    assert [classifier.explain({"rate": rate})["decision"] for rate in (12, "12%", "60 %")] == ["P", "P", "Q"]


def test_room_that_is_left_for_a_sign_makes_no_percentage(load):
    assert_same_model(load("data: d.xlsx", {"d.xlsx": xlsx("0.00_%")}), load("data: d.csv", FRACTIONS))


def test_percentages_can_be_read_as_fractions(load):
    classifier = load("data: {file: d.xlsx, percent: fraction}", {"d.xlsx": xlsx()})
    assert_same_model(classifier, load("data: d.csv", FRACTIONS))


@pytest.mark.parametrize(
    ("data", "cases"), [("d.csv", FRACTIONS), ("{file: d.xlsx, percent: fraction}", FRACTIONS), ("d.xlsx", CSV)]
)
def test_a_workbook_of_cases_is_read_on_the_scale_of_the_model(command, write, data, cases):
    write(f"data: {data}", {"d.xlsx": xlsx(), **cases})
    results = [command("predict", "model.yaml", file, "--format", "csv").out for file in ("d.xlsx", "d.csv")]
    assert results[0] == results[1]
    assert len(results[0].splitlines()) == 7 and "rate" not in results[0]


@pytest.mark.parametrize(
    "keys",
    [
        "predictors: {rate: {kind: binned, cuts: [0.1, 0.3@]}}",
        "predictors: {rate: {range: [0, 0.3@]}}",
        "predictors: {ward: {when: {rate: '>0.3@'}}}",
        "alerts: [{when: {Rate: '>=0.3@'}, say: High}]",
        "expect: [{given: {rate: 0.3@}, ignored: []}]",
    ],
)
def test_a_number_that_could_be_a_fraction_needs_its_sign(load, refusal, keys):
    files = {"d.xlsx": xlsx(), **CSV}
    for file in files:
        assert "0.3 could mean 30% or 0.3%" in refusal(f"data: {file}\n" + keys.replace("@", ""), files)
    assert load("data: d.xlsx\n" + keys.replace("@", "%"), files).predictors == ["ward", "rate"]
    assert load("data: d.xlsx\n" + keys.replace("0.3@", "30"), files).predictors == ["ward", "rate"]


def test_a_small_cut_within_the_percentages_of_a_csv_is_in_no_doubt(load):
    classifier = load(
        "data: d.csv\npredictors: {rate: {kind: binned, cuts: [0.5]}}", {"d.csv": CSV["d.csv"] + "a,0%,P"}
    )
    assert classifier.model.predictors[1].counts.tolist() == [[1, 0], [3, 3]]


def test_counts_of_fractions_do_not_join_percentages(command, load, refusal, write):
    write("data: d.csv", FRACTIONS)
    assert command("count", "model.yaml", "-o", "old.counts.json").status == 0
    assert "percent: fraction" in refusal("data: [old.counts.json, d.xlsx]", {"d.xlsx": xlsx()})
    joined = load("data: [old.counts.json, {file: d.xlsx, percent: fraction}]")
    assert joined.model.predictors[1].mean == pytest.approx([0.345 / 3, 2.125 / 3])


@pytest.mark.parametrize("part", ["xl/styles.bin", "xl/workbook.bin", "xl/worksheets/sheet2.bin"])
def test_an_xlsb_workbook_that_is_cut_short_is_read_or_refused(command, write, part):
    parts = unzipped(XLSB)
    for size in range(0, len(parts[part]), 23):
        write("data: d.xlsb", {"d.xlsb": zipped(parts | {part: parts[part][:size]})})
        assert command("count", "model.yaml", "-o", f"{size}.counts.json").status in (0, 1)

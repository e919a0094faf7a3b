"""Workbooks, ARFF and Parquet as their own programs read them, and formats that are refused by name."""

import io
import sqlite3
import subprocess
import sys
import zipfile
from datetime import timedelta

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

import bayespage
from bayespage.read.arff import ArffDialect
from bayespage.read.batches import ColumnHints, Declaration
from bayespage.read.frames import FrameReader
from bayespage.read.rows import open_rows
from bayespage.read.sources import Source
from bayespage.read.times import convert_times
from support import assert_same_model

ROWS = [["a", 1.5, "P"], ["b", 2.5, "Q"], ["a", 3.5, "P"], ["b", 5.5, "Q"], ["a", 4.5, "Q"], ["b", 0.5, "P"]]


def workbook(rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    content = io.BytesIO()
    book.save(content)
    return {"d.xlsx": content.getvalue()}


def test_hidden_columns_and_rows_are_left_out(load):
    def hide(sheet):
        sheet.column_dimensions.group("D", "E", hidden=True)
        sheet.row_dimensions[3].hidden = True

    files = workbook([["k", "x", "y", "hiv", "debt"], *([*row, row[0], row[0]] for row in ROWS)], hide)
    classifier = load("data: d.xlsx", files)
    assert_same_model(classifier, load("data: d.xlsx", workbook([["k", "x", "y"], ROWS[0], *ROWS[2:]])))
    notices = "\n".join(map(str, classifier.notices))
    assert "d.xlsx:3: left out this row" in notices and "left out `hiv` and `debt`" in notices
    assert not load("data: d.xlsx\nignore: [hiv, debt]\noutcome: y", files).notices[1:]
    assert load("data: d.xlsx\npredictors: {hiv: {kind: categorical}}", files).predictors == ["k", "x", "hiv"]


def test_a_table_of_counts_loses_its_hidden_column_too(load):
    def hide(sheet):
        sheet.column_dimensions["E"].hidden = True

    files = workbook([["", "", "P", "Q", "R"], ["k", "a", 1, 2, 3], ["k", "b", 4, 5, 6]], hide)
    classifier = load("counts: d.xlsx", files)
    assert classifier.outcomes == ["P", "Q"] and "hides" in str(classifier.notices[0])


def test_an_xls_workbook_hides_too(load):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for number, row in enumerate([["k", "x", "y", "hiv"], ["a", 9, "R", "a"], *([*row, row[0]] for row in ROWS)]):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    sheet.row(1).hidden = True
    sheet.col(3).hidden = True
    content = io.BytesIO()
    book.save(content)
    classifier = load("data: d.xls", {"d.xls": content.getvalue()})
    assert (classifier.predictors, classifier.outcomes) == (["k", "x"], ["P", "Q"])


def test_an_ods_workbook_hides_in_its_own_way(load):
    def row(cells, more=""):
        cells = "".join(
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>' for cell in cells
        )
        return f"<table:table-row{more}>{cells}</table:table-row>"

    hidden = ' table:visibility="collapse"'
    table = f'<table:table-column table:number-columns-repeated="3"/><table:table-column{hidden}/>'
    table += row(["k", "x", "y", "hiv"]) + row(["a", 9, "R", "a"], hidden) + "".join(row([*r, r[0]]) for r in ROWS)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<office:spreadsheet><table:table table:name="S">{table}</table:table></office:spreadsheet>'
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    classifier = load("data: d.ods", {"d.ods": content.getvalue()})
    assert (classifier.predictors, classifier.outcomes) == (["k", "x"], ["P", "Q"])


def test_a_formula_with_no_saved_value_is_refused(refusal):
    files = workbook([["k", "x", "y"], *ROWS, ["a", "=B2*2", "P"]])
    assert "d.xlsx:8: the formula in cell B8 has no saved value" in refusal("data: d.xlsx", files)


@pytest.mark.parametrize("saved", ["><f>B2*2</f><v>3</v>", ' t="str"><f>""</f><v></v>'])
def test_a_formula_with_a_saved_value_is_read(load, saved):
    source = zipfile.ZipFile(io.BytesIO(workbook([["k", "x", "y"], *ROWS, ["a", "=B2*2", "P"]])["d.xlsx"]))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in source.namelist():
            text = source.read(name).decode().replace("<v />", "<v></v>").replace("<v/>", "<v></v>")
            archive.writestr(name, text.replace("><f>B2*2</f><v></v>", saved))
    assert load("data: d.xlsx", {"d.xlsx": content.getvalue()}).model.cases.sum() == 7


@pytest.mark.parametrize("cell", ["XFD1048576", "Z1000000", "XFD900"])
def test_a_stray_cell_far_from_the_table_is_named(refusal, cell):
    files = workbook([["k", "x", "y"], *ROWS], lambda sheet: sheet.__setitem__(cell, "oops"))
    assert f"cell {cell} of `Sheet`" in refusal("data: d.xlsx", files)


@pytest.mark.parametrize(("row", "column", "cell"), [(100_000, 26, "Z100000"), (900, 16_384, "XFD900")])
def test_a_stray_cell_is_named_in_a_sheet_that_states_no_extent(refusal, row, column, cell):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sheet")
    table = [["k", "x", "y"], *ROWS]
    for cells in [*table, *[[]] * (row - len(table) - 1), [*[None] * (column - 1), "oops"]]:
        sheet.append(cells)
    content = io.BytesIO()
    book.save(content)
    assert b"<dimension" not in zipfile.ZipFile(content).read("xl/worksheets/sheet1.xml")
    assert f"cell {cell} of `Sheet`" in refusal("data: d.xlsx", {"d.xlsx": content.getvalue()})


def test_a_far_cell_that_is_only_formatted_does_no_harm(load):
    files = workbook([["k", "x", "y"], *ROWS], lambda sheet: setattr(sheet["XFD9000"], "number_format", "0.00"))
    assert load("data: d.xlsx", files).model.cases.sum() == 6


@pytest.mark.parametrize("stored", ["_x000D_", "\n", "_x000D_\n"])  # XLSX escapes a carriage return.
def test_a_line_break_stays_in_its_cell(load, stored):
    files = workbook([["k", "x", "y"], *([f"{k}{stored}ink", *others] for k, *others in ROWS)])
    model = load("data: d.xlsx", files).model
    assert [name.split() for name in model.predictors[0].attributes] == [["a", "ink"], ["b", "ink"]]
    assert model.cases.sum() == len(ROWS)


def test_durations_in_a_workbook_are_what_pandas_reads(load):
    files = workbook([["wait", "y"], *([timedelta(hours=10 * x, seconds=1), y] for _, x, y in ROWS)])
    assert_same_model(
        load("data: d.xlsx", files), bayespage.fit(pd.read_excel(io.BytesIO(files["d.xlsx"]), engine="openpyxl"))
    )


ARFF = "@relation r\n@attribute k {low,'so so',high,unused}\n@attribute x numeric\n@attribute y {P,Q}\n@data\n"
DENSE = "low,0,P\n'so so',2,Q\nhigh,1,P\nhigh,1,P\nlow,4,Q\n"


@pytest.mark.parametrize(
    "rows",
    [
        DENSE.replace("\n", ",\n"),
        DENSE.replace("high,1,P\n", '"high", 1, "P"\n', 1),
        DENSE.replace("high,1,P\nhigh,1,P", "high,1,P, {2} % Twice."),
        "{}\n{0 'so so', 1 2, 2 Q}\n{0 high, 1 1}, {2}\nlow,4,Q\n",
    ],
    ids=["trailing commas", "mixed quotes", "weights", "sparse"],
)
def test_arff_rows_are_what_weka_reads(load, rows):
    assert_same_model(load("data: d.arff", {"d.arff": ARFF + rows}), load("data: c.arff", {"c.arff": ARFF + DENSE}))


def test_arff_weights_are_frequencies_even_with_fractions(load):
    assert load("data: d.arff", {"d.arff": ARFF + DENSE + "low,1,Q,{2.5}\n"}).model.cases.tolist() == [3, 4.5]


@pytest.mark.parametrize("row", ["{7 high}", "{0}", "{0 high"])
def test_a_faulty_sparse_row_is_named(refusal, row):
    assert "d.arff:11" in refusal("data: d.arff", {"d.arff": ARFF + DENSE + row})


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("{}'\", \\%01a?\t", max_size=20), st.booleans())
def test_any_arff_row_stays_on_its_line(row, has_weights):
    dialect = ArffDialect(",", quote="'", is_arff=True, zeros=("0", "a"), has_weights=has_weights)
    assert dialect.tidy(f"{row}\n{row}\n".encode()).count(b"\n") == 2


def test_a_declared_na_is_a_value(load):
    text = "@relation r\n@attribute k {NA,EU}\n@attribute y {P,NA}\n@data\nNA,P\nEU,NA\n?,P\nNA,NA\nNA,?\n"
    classifier = load("data: d.arff", {"d.arff": text})
    assert classifier.outcomes == ["NA", "P"]
    assert classifier.model.predictors[0].counts.tolist() == [[1, 1], [1, 0]]
    assert classifier.explain({"k": "NA"})["posterior"]["P"] == pytest.approx((2 / 3) / (2 / 3 + 1 / 2))


def test_the_spec_may_say_that_a_declared_value_is_not_known(load):
    classifier = load("data: d.arff\nmissing: [high, R]", {"d.arff": ARFF.replace("P,Q", "P,Q,R") + DENSE + "low,1,R"})
    assert (classifier.model.predictors[0].attributes, classifier.outcomes) == (("low", "so so"), ["P", "Q"])


def test_a_declared_order_is_the_order_of_the_attributes(load):
    order = ("low", "so so", "high")
    frame = pd.DataFrame({"k": pd.Categorical(order[::-1] * 2, [*order, "unused"], ordered=True), "y": list("PQ") * 3})
    files = {"d.arff": ARFF + DENSE, "d.parquet": frame.to_parquet()}
    for classifier in (load("data: d.arff", files), load("data: d.parquet", files), bayespage.fit(frame)):
        assert classifier.model.predictors[0].attributes == order


def test_a_declared_code_is_not_known():
    rows = FrameReader("frame", {"x": [1.5, 99.0]})
    rows.declared = {0: Declaration(missing=("99",))}
    assert next(rows.batches([0])).columns[0].to_pylist() == ["1.5", ""]


@pytest.mark.parametrize("frequency", ["Y", "Q", "Q-MAR", "M", "W", "W-WED", "D", "h", "min", "s"])
def test_periods_in_parquet_are_what_pandas_prints(tmp_path, frequency):
    periods = pd.PeriodIndex(["1969-03-05 10:00", "2024-12-31 23:59"], freq=frequency)
    pd.DataFrame({"when": periods}).to_parquet(tmp_path / "d.parquet")
    with open_rows(Source("d", path=tmp_path / "d.parquet"), ColumnHints()) as rows:
        assert next(rows.batches([0])).columns[0].to_pylist() == list(map(str, periods))


def test_periods_are_read_without_pandas(tmp_path):
    frame = pd.DataFrame({"when": pd.PeriodIndex(["2020-01", "2020-02"] * 3, freq="M"), "y": list("PQ") * 3})
    frame.to_parquet(tmp_path / "d.parquet")
    (tmp_path / "m.yaml").write_text("data: d.parquet")
    code = "import bayespage; print(*bayespage.load('m.yaml').model.predictors[0].attributes)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == "2020-01 2020-02"


@pytest.mark.parametrize("data", ["parts", "parts/*/*.parquet"])
def test_a_partitioned_folder_is_what_pandas_reads(load, tmp_path, data):
    frame = pd.DataFrame({"x": [1.5, 2.5] * 2 + [4.5, 7.5], "y": ["a b", "a b", "c/d", "c/d", "e", "e"]})
    frame.to_parquet(tmp_path / "parts", partition_cols=["y"], index=False)
    assert_same_model(load(f"data: {data}"), bayespage.fit(pd.read_parquet(tmp_path / "parts")))


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Australia/Lord_Howe", "UTC", "+05:30"])
def test_zoned_times_need_no_database_of_arrows(zone, monkeypatch):
    monkeypatch.delattr(pa.compute, "local_timestamp")
    times = pd.date_range("2024-03-30 00:01", "2024-04-08", freq="50min", tz="UTC").tz_convert(zone)
    expected = [text.removesuffix(" 00:00:00") for text in times.strftime("%Y-%m-%d %H:%M:%S")]
    array = pa.concat_arrays([pa.array(times), pa.nulls(1, pa.array(times).type)])
    assert convert_times(array).to_pylist() == [*expected, ""]


def feather():
    content = io.BytesIO()
    pd.DataFrame(ROWS, columns=list("kxy")).to_feather(content)
    return content.getvalue()


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("create table visits (x)")
    content = connection.serialize()
    connection.close()
    return content


@pytest.mark.parametrize(
    ("key", "file", "content", "name"),
    [
        ("data", "d.csv", feather(), "Feather"),
        ("data", "d.parquet", feather(), "Feather"),
        ("data", "d.csv", database(), "SQLite"),
        ("data", "d.txt", b'$FL2@(#) "SPSS', "SPSS"),
        ("data", "d.zip", b'PK\3\4"', "zip"),
        ("data", "d.xls", b"<html><table>", "HTML"),
        ("data", "d.dsc", b'belief network "x', "DSC"),
        ("counts", "d.pdf", b'%PDF-1.7\n"', "PDF"),
        ("network", "d.uai", b"BAYES\n2\n", "UAI"),
    ],
    ids=range(9),
)
def test_another_format_is_refused_by_name(refusal, key, file, content, name):
    message = refusal(f"{key}: {file}", {file: content})
    assert name in message and "quote" not in message

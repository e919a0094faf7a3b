"""The files of SPSS, Stata and SAS."""

import gzip
import re
import struct

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import bayespage
from bayespage.read import statistics
from loans import fit_csv, make_loans
from support import ROOT, assert_same_model

TEXTBOOK = {"outcome": "status", "calibrate": False}
LOANS = make_loans().select(["grade", "term", "rate", "status"])
GRADES = {1: "Déjà", 2: "C", 3: "B", 4: "A"}  # Not the order of the alphabet.
STATUSES = {0: "late", 1: "paid"}


def encode(cells, labels, missing):
    codes = {label: code for code, label in labels.items()}
    return pd.Series([codes.get(cell, missing) for cell in cells], dtype=object if isinstance(missing, str) else float)


def write_labelled(path):
    """Write the loans as codes, with declared missing codes in place of the gaps."""
    is_stata = path.suffix == ".dta"
    missing = "a" if is_stata else 9
    rows = LOANS.to_pandas()
    rows["grade"] = encode(rows["grade"], GRADES, missing)
    rows["status"] = encode(rows["status"], STATUSES, np.nan)
    labels = {"grade": GRADES | {missing: "Refused"}, "status": STATUSES}
    options = {"column_labels": {"grade": "Credit grade"}, "variable_value_labels": labels}
    if is_stata:
        pyreadstat.write_dta(rows, path, missing_user_values={"grade": ["a"]}, **options)
    else:
        rows["rate"] = rows["rate"].fillna(998)
        ranges = {"grade": [9], "rate": [{"lo": 990, "hi": 999}]}
        pyreadstat.write_sav(rows, path, compress=path.suffix == ".zsav", missing_ranges=ranges, **options)


@pytest.mark.parametrize("suffix", [".sav", ".zsav", ".dta"])
@pytest.mark.parametrize("chunk_cells", [2**22, 400, 1000])
def test_labels_and_missing_codes_are_used(tmp_path, monkeypatch, suffix, chunk_cells):
    monkeypatch.setattr(statistics, "_CHUNK_CELLS", chunk_cells)
    path = tmp_path / f"model{suffix}"
    write_labelled(path)
    found = bayespage.load(path, **TEXTBOOK)
    grade = {"label": "Credit grade", "attributes": list(GRADES.values())}
    assert_same_model(found, fit_csv(LOANS, tmp_path, predictors={"grade": grade}, **TEXTBOOK))
    assert "Credit grade" in found.page()


@pytest.mark.parametrize("chunk_cells", [2**22, 400, 1000])
@pytest.mark.parametrize(("suffix", "write"), [(".xpt", pyreadstat.write_xport), (".por", pyreadstat.write_por)])
def test_a_transport_file_gives_the_model_of_its_csv(tmp_path, monkeypatch, suffix, write, chunk_cells):
    monkeypatch.setattr(statistics, "_CHUNK_CELLS", chunk_cells)
    loans = LOANS.drop_columns("grade").rename_columns(["TERM", "RATE", "STATUS"])
    write(loans.to_pandas(), tmp_path / f"model{suffix}")
    assert_same_model(bayespage.load(tmp_path / f"model{suffix}", **TEXTBOOK), fit_csv(loans, tmp_path, **TEXTBOOK))


def test_a_sas_file_takes_its_labels_from_its_catalog(write, command, tmp_path, monkeypatch):
    """ReadStat wrote both files. `pain` is 1, 1, 2, .R for a cold, and 2, 3, 3, 3 for flu."""
    monkeypatch.setattr("bayespage.storage.cache._WORTH_CACHING", 0)
    files = {path.stem: gzip.decompress(path.read_bytes()) for path in (ROOT / "tests/read/files").glob("visits.*")}
    spec = write("{data: {file: visits.sas7bdat, catalog: visits.sas7bcat}, smoothing: none}", files)
    classifier = bayespage.load(spec)
    assert classifier.model.predictors[0].attributes == ("Absent", "Mild", "Bad")
    assert classifier.explain({"pain": "Mild"})["posterior"]["cold"] == pytest.approx((1 / 3) / (1 / 3 + 1 / 4))

    assert command("build", spec).status == 0
    (tmp_path / "visits.sas7bcat").write_bytes(files["visits.sas7bcat"].replace(b"Absent", b"Barely"))
    assert command("build", spec).status == 0
    page = (tmp_path / "site/model.html").read_text(encoding="utf-8")
    assert "Barely" in page and "How bad is the pain?" in page


@pytest.fixture
def survey(tmp_path):
    rows = pd.DataFrame({"age": range(40, 100), "mood": [1, 2, 3, 4, 5] * 12, "status": ["late", "paid"] * 30})
    labels = {"age": {99: "99 or older"}, "mood": {1: "Low", 5: "High"}}
    pyreadstat.write_sav(
        rows.sample(80, replace=True, random_state=1), tmp_path / "a.sav", variable_value_labels=labels
    )
    return tmp_path / "a.sav"


def test_a_scale_with_labelled_ends_keeps_its_order_and_ages_stay_numbers(survey):
    age, mood = bayespage.load(survey, **TEXTBOOK).model.predictors
    assert age.kind == "gaussian"
    assert mood.attributes == ("Low", "2", "3", "4", "High")


def test_a_column_that_is_stated_to_be_numbers_keeps_its_codes(survey, write, command):
    spec = write("{data: a.sav, outcome: status, predictors: {mood: {kind: gaussian}}}")
    assert bayespage.load(spec).model.predictors[1].kind == "gaussian"
    ran = command("predict", spec, survey)
    assert len(ran.out.splitlines()) == 81 and "skipped" not in ran.err


@pytest.mark.parametrize("suffix", [".sav", ".dta", ".sas7bdat", ".xpt", ".por"])
def test_a_damaged_file_is_refused(refusal, suffix):
    assert "cannot be read as a file of S" in refusal(f"data: a{suffix}", {f"a{suffix}": b"x,y\n1,2\n" * 200})


def test_a_file_that_was_cut_short_is_refused(refusal, survey):
    assert "cannot be read as a file of SPSS" in refusal("data: b.sav", {"b.sav": survey.read_bytes()[:-100]})


def write_weighted(path, weights):
    """Write rows that are weighted by their third variable. pyreadstat writes no weight, so it is put in the head."""
    size = len(weights)
    rows = pd.DataFrame({"sign": ["a", "b"] * (size // 2), "wt": weights, "y": ["P", "P", "Q", "P"] * (size // 4)})
    if path.suffix == ".por":
        pyreadstat.write_por(rows.rename(columns=str.upper), path)
        text = re.sub(rb"(43/5[0-9A-T]/)", rb"\g<1>62/WT", b"".join(path.read_bytes().splitlines()))
        path.write_bytes(b"".join(text[at : at + 80].ljust(80, b"Z") + b"\r\n" for at in range(0, len(text), 80)))
        return
    rows.insert(0, "note", "x" * 600)
    labels = {"column_labels": {"sign": "A label"}, "missing_ranges": {"sign": ["z"]}}
    pyreadstat.write_sav(rows, path, compress=path.suffix == ".zsav", **labels)
    content = bytearray(path.read_bytes())
    [slots] = struct.unpack_from("<i", content, 68)
    struct.pack_into("<i", content, 76, slots - 1)  # The last slot is the outcome's, and they count from 1.
    path.write_bytes(content)


@pytest.mark.parametrize("suffix", [".sav", ".zsav", ".por"])
def test_the_weight_of_an_spss_file_is_followed(tmp_path, suffix):
    path = tmp_path / f"model{suffix}"
    write_weighted(path, [10.0, 20, 30, 40])
    found = bayespage.load(path, only=["sign"])
    assert found.model.cases.tolist() == [70, 30]
    assert "weighted by `wt`" in str(found.notices).lower()
    assert bayespage.load(path, only=["sign"], ignore=["wt"]).model.cases.tolist() == [3, 1]


@pytest.mark.parametrize("keys", [{}, {"weight": "wt"}])
def test_cases_whose_spss_weight_is_missing_or_negative_are_left_out(tmp_path, keys):
    path = tmp_path / "model.sav"
    write_weighted(path, [10.0, None, 30, -1])
    assert bayespage.load(path, only=["sign"], **keys).model.cases.tolist() == [10, 30]


@pytest.mark.parametrize("files", ["[a.sav, b.csv]", "[b.csv, a.sav]"])
def test_a_weighted_survey_does_not_join_rows_without_weights(tmp_path, files):
    write_weighted(tmp_path / "a.sav", [100.5, 100.5, 201, 201] * 5)
    (tmp_path / "b.csv").write_text("sign,y\na,P\nb,Q\n")
    spec = f"data: {files}\nonly: [sign]\n"
    with pytest.raises(bayespage.InputError, match="only some of these files weight"):
        bayespage.loads(spec, folder=tmp_path)
    assert bayespage.loads(spec + "ignore: [wt]", folder=tmp_path).model.cases.tolist() == [16, 6]


def test_the_weight_of_an_spss_file_may_be_a_survey_s(tmp_path):
    path = tmp_path / "model.sav"
    write_weighted(path, [100.5, 100.5, 201, 201] * 5)
    effective = 30**2 / 50  # Kish's (Σw)² / Σw², for ten weights of 1 and ten of 2.
    assert bayespage.load(path, only=["sign"]).model.cases.sum() == pytest.approx(effective)
    write_weighted(path, [100.0, 100, 200, 200] * 5)
    with pytest.raises(bayespage.InputError, match="`wt` could be numbers of cases, or a survey's"):
        bayespage.load(path)

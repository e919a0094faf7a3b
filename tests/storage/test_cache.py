"""The cache saves work, is never stale, and keeps nothing that was left out."""

import os

import numpy as np
import pytest

from bayespage.count import inputs
from support import as_csv


def test_the_cache_spares_unchanged_files_and_is_never_stale(load, tmp_path, monkeypatch):
    counted, count = [], inputs.count_sources
    monkeypatch.setattr(
        inputs, "count_sources", lambda files, *rest: counted.append(files[0].path.name) or count(files, *rest)
    )
    rows = "x,y\n" + "a,P\nb,Q\n" * 40_000
    first = load("data: '*.csv'", {"1.csv": rows + "\n", "2.csv": rows})
    assert load("data: '*.csv'").files() == first.files() and counted == ["1.csv", "2.csv"]

    before = (tmp_path / "2.csv").stat()
    (tmp_path / "2.csv").write_text(rows.replace("a,P", "b,P", 1))
    os.utime(tmp_path / "2.csv", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load("data: '*.csv'").model.predictors[0].counts.tolist() == [[79_999, 0], [1, 80_000]]
    assert counted[2:] == ["2.csv"]
    assert load("data: '*.csv'\nmissing: [a]").model.predictors[0].attributes == ("b",)


def test_the_cache_keeps_no_column_that_was_left_out(load, monkeypatch, tmp_path):
    monkeypatch.setenv("BAYESPAGE_CACHE", str(tmp_path / "cache"))
    load("data: d.csv", {"d.csv": "mail,x,y\n" + "".join(f"p{n}@example.org,{n % 3},{n % 2}\n" for n in range(15_000))})
    assert list((tmp_path / "cache/counts").iterdir()) == []


@pytest.mark.parametrize(("rows", "columns", "entries"), [(500, 400, 1), (400, 500, 0)])
def test_only_a_table_with_more_rows_than_columns_is_cached(load, monkeypatch, tmp_path, rows, columns, entries):
    monkeypatch.setenv("BAYESPAGE_CACHE", str(tmp_path / "cache"))
    cells = np.random.default_rng(0).choice(["a", "b"], (rows, columns)).tolist()
    load("data: d.csv\ncalibrate: false", {"d.csv": as_csv([[f"c{number}" for number in range(columns)], *cells])})
    assert len(list((tmp_path / "cache/counts").iterdir())) == entries

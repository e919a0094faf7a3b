"""Rows are known for private in every file that holds them."""

import gzip
import sqlite3
from contextlib import closing

import duckdb
import pytest

from bayespage.integrations.private_files import list_private_files, may_hold_rows


@pytest.mark.parametrize("program", ["sqlite", "duckdb"])
def test_the_log_of_an_open_database_holds_rows(tmp_path, program):
    connect = sqlite3.connect if program == "sqlite" else duckdb.connect
    with closing(connect(str(tmp_path / f"clinic.{program}"))) as database:
        if program == "sqlite":
            database.execute("pragma journal_mode = wal")
        database.execute("create table visits as select 'Zebulon' as who")
        database.commit()
        holders = [path for path in tmp_path.iterdir() if b"Zebulon" in path.read_bytes()]
        assert [path.name.endswith("wal") for path in holders] == [True]
        assert may_hold_rows(holders[0])


def test_a_zipped_file_is_judged_by_what_it_holds(tmp_path):
    texts = {"rows.txt.gz": "who,day\nZebulon,dry\n", "a.json.gz": '{"bayespage":"counts"}', "b.json.gz": "{}"}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(gzip.compress(text.encode(), mtime=0))
    assert may_hold_rows(tmp_path / "rows.txt.gz")
    assert list_private_files(tmp_path / "a.json.gz") == [tmp_path / "a.json.gz"]
    assert list_private_files(tmp_path / "b.json.gz") == []

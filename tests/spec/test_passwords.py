"""A password that is typed into a spec by mistake is in no message, as builds are often logged in public."""

import pytest

import bayespage

ADDRESSES = [
    "postgresql://ann:Quorvell@db.invalid/loans",
    "postgresql://ann:12/Quorvell@Quorvell@db.invalid:5432/loans",
    "postgresql+psycopg://ann:" + "Quorvell" * 30 + "@db.invalid/loans",
    "postgresql://db.invalid:5432/loans?user=ann&password=Quorvell",
    "host=db.invalid password='a Quorvell' user=ann",
]
SPECS = [
    "data: ADDRESS",
    "data: {file: ADDRESS, table: loans}",
    "data: {database: ADDRESS, tabel: loans}",
    "data:\n  databse: ADDRESS\n  table: loans",
    "data: {database: ADDRESS, table: loans",
    "database: ADDRESS",
    "data: rows.csv\ncalibrate: ADDRESS",
    "data:\n  database: ADDRESS\n  password: Quorvell",
]


@pytest.mark.parametrize("spec", SPECS)
def test_no_error_quotes_a_password(load, spec):
    for address in ADDRESSES:
        with pytest.raises(bayespage.InputError) as caught:
            load(spec.replace("ADDRESS", address))
        assert "Quorvell" not in f"{caught.value} {caught.value!r}"


def test_an_address_with_no_password_is_quoted_whole(refusal):
    assert "`https://data.invalid:8080/rows.csv`" in refusal("data: https://data.invalid:8080/rows.csv")

"""Spark frames, on two real executors. They are slow to start, so all these tests share one session."""

import shutil
from importlib.util import find_spec

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

import bayespage
from loans import NETWORK, fit_csv, make_loans, require
from spark_cluster import start_spark
from support import assert_close, assert_same_model

pytestmark = pytest.mark.xdist_group("spark")

LOANS = make_loans()
TEXTBOOK = {"outcome": "status", "calibrate": False}


@pytest.fixture(scope="module")
def spark():
    require(find_spec("pyspark"), "pyspark")
    require(shutil.which("java"), "Java")
    with start_spark() as session:
        yield session


def test_counts_and_privacy_rules_are_those_of_the_csv(spark, tmp_path):
    """One borrower writes a word in rows of every partition, and one outcome is too rare to publish."""
    rows = LOANS.to_pydict()
    for row in range(0, 600, 50):
        rows["customer_id"][row] = "C99999"
        rows["purpose"][row] = f"zanzibar {rows['purpose'][row]}"
    rows["status"][7] = "fraud"
    table = pa.table(rows)
    keys = {**TEXTBOOK, "predictors": {"purpose": {"kind": "text"}}}
    found = bayespage.fit(spark.createDataFrame(table).repartition(3), **keys)
    expected = fit_csv(table, tmp_path, **keys)
    assert_same_model(found, expected)
    assert (found.summary, found.left_out) == (expected.summary, expected.left_out)
    assert not any(word in found.page() for word in ("zanzibar", "fraud", "C99999"))


def test_a_network_s_tables_are_counted_on_the_executors(spark, tmp_path):
    found = bayespage.fit(spark.createDataFrame(LOANS).repartition(2), network=NETWORK, **TEXTBOOK)
    assert_same_model(found, fit_csv(LOANS, tmp_path, network=NETWORK, **TEXTBOOK))


def test_many_partitions_send_few_results_and_give_a_calibrated_model(spark, monkeypatch):
    loans = make_loans(60_000).drop_columns(["customer_id", "purpose"])
    frame = spark.createDataFrame(loans).repartitionByRange(20, "status", "rate")  # No partition is like the whole.
    collect = type(frame).collect
    collected = []

    def record(frame):
        collected.append(collect(frame))
        return collected[-1]

    monkeypatch.setattr(type(frame), "collect", record)
    found = bayespage.fit(frame, outcome="status")
    expected = bayespage.fit(loans, outcome="status")
    assert [len(rows) for rows in collected] == [8]
    assert found.summary[0] == expected.summary[0]
    assert found.assessment.textbook_skill is not None
    assert found.assessment.skill == pytest.approx(expected.assessment.skill, abs=0.02)
    chances = [np.array(each.predict(loans)["adjusted_late"]) for each in (found, expected)]
    assert np.abs(chances[0] - chances[1]).mean() < 0.015


def test_predict_adds_the_results_to_the_frame(spark):
    classifier = bayespage.fit(LOANS, outcome="status")
    cases = LOANS.append_column("loan.number", pa.array(range(600)))
    results = classifier.predict(spark.createDataFrame(cases).repartition(2))
    expected = cases.to_pydict() | classifier.predict(LOANS).to_pydict()
    assert_close(results.toArrow().sort_by([(pc.field(7), "ascending")]).to_pydict(), expected)


def test_predict_warns_of_faults_in_the_first_rows(spark):
    cases = spark.createDataFrame(pa.table({"grade": ["A", "Z"], "rate": [1250.0, 12.5]}))
    with pytest.warns(UserWarning) as caught:
        results = bayespage.fit(LOANS, outcome="status").predict(cases, unusual=True)
    warned = " ".join(str(each.message) for each in caught)
    assert "does not know: 1 for `grade`" in warned and "another unit: 1 for `rate`" in warned
    assert results.select("ignored", "unusual").collect() == [("", "rate"), ("grade", "")]


def test_failures_get_clear_errors(spark):
    frame = spark.createDataFrame(LOANS).repartition(2)

    def refuse(frame, **keys):
        with pytest.raises(bayespage.InputError) as caught:
            bayespage.fit(frame, **TEXTBOOK | keys)
        assert len(str(caught.value)) < 700
        return str(caught.value)

    assert "did you mean `status`" in refuse(frame, outcome="staus")
    assert "which is not a number" in refuse(frame, predictors={"grade": {"kind": "gaussian"}})
    message = refuse(frame.selectExpr("status", "if(rate > 15, raise_error('disk gone'), rate) AS rate"))
    assert "the Spark job failed" in message and "disk gone" in message
    changing = frame.selectExpr("status", "rate + rand(1) + unix_millis(now()) % 100000 / 1e6 AS rate")
    assert "they changed" in refuse(changing, predictors={"rate": {"kind": "binned"}})
    with pytest.raises(bayespage.InputError, match="stay on its executors"):
        bayespage.fit(frame, publish_cases=True, only=["grade"], **TEXTBOOK).page()

"""Rows that lie in PostgreSQL or in Spark. They need `uv run --group benchmarks`, and start servers of their own."""

import json
import sys
from functools import partial

import pyarrow as pa
import pyarrow.parquet
from adbc_driver_postgresql import dbapi

from inputs import TEXTBOOK, make_input, spec, table
from measure import (
    ENVIRONMENT,
    HERE,
    Failed,
    Run,
    agree_by_name,
    agree_with_script,
    build_command,
    check_budget,
    cold,
    compare_runs,
    output_of,
    program,
    run,
    time_sides,
    warm,
)

sys.path.append(str(HERE.parent / "tests"))
from postgres_server import find_programs, start_server


def store(address, name, rows):
    """Load rows into a new table of the PostgreSQL server."""
    plain = [column.cast(pa.string()) if pa.types.is_dictionary(column.type) else column for column in rows.columns]
    with dbapi.connect(address, autocommit=True) as connection, connection.cursor() as cursor:
        cursor.adbc_ingest(name, pa.table(plain, names=rows.column_names))
        cursor.execute(f"VACUUM ANALYZE {name}")  # Or else the first reader pays for marking the new rows.


def build_table(name):
    """Return the side that builds a page from one of the server's tables."""
    data = {"database": "$BENCHMARK_URL", "table": name}
    return cold(build_command(spec(f"postgres-{name}", data=data, outcome="outcome", **TEXTBOOK)))


def postgres(count=3_000_000):
    """Time a table in PostgreSQL to a page, and check that memory hardly grows with its rows."""
    if not find_programs():
        raise Failed("PostgreSQL is not installed")
    with start_server() as address:
        ENVIRONMENT["BENCHMARK_URL"] = address
        store(address, "large", table(count))
        store(address, "small", table(count // 10))
        (fewer,) = time_sides(build_table("small"))
        peers = [warm(program("sklearn_sql.py", driver, "large")) for driver in ("sqlalchemy", "adbc")]
        ours, usual, fastest = time_sides(build_table("large"), *peers)
        agree_with_script("postgres-large", run(program("sklearn_sql.py", "adbc", "large", "check")))
    work = f"{count:,} rows × 20 columns of PostgreSQL to a page"
    yield compare_runs(work, ours, "pandas.read_sql + scikit-learn", usual, 2)
    yield compare_runs("The same", ours, "with ADBC in place of SQLAlchemy", fastest, None)
    yield check_budget(
        "Its memory, as a share of that at a tenth of the rows", 100 * ours.megabytes / fewer.megabytes, 125, "%"
    )


def spark(count=3_000_000):
    """Time `fit` on a Spark frame, beside MLlib."""
    write = partial(pyarrow.parquet.write_table, row_group_size=count // 30)  # Both executors get an equal share.
    path = make_input(f"spark-{count}.parquet", partial(table, count), write)
    ours, peer = (Run(**side) for side in json.loads(output_of(program("spark_fit.py", path))))
    agree_by_name(ours, peer, within=1e-4)
    yield compare_runs(
        f"`fit`, {count:,} rows × 20 columns in Spark", ours, "MLlib's StringIndexer + NaiveBayes", peer, 2
    )


BENCHMARKS = {"postgres": postgres, "spark": spark}

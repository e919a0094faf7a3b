"""A file of rows to a finished page, beside pandas and scikit-learn, which only read and fit the textbook model."""

from functools import partial

from inputs import TEXTBOOK, make_input, spec, table, write_csv, write_european
from measure import (
    DATA,
    agree_with_script,
    build_command,
    check_budget,
    check_calibrated,
    cold,
    compare_runs,
    program,
    run,
    time_sides,
    warm,
)

PEER = "pandas + scikit-learn"
FRENCH = ["léger", "modéré", "sévère", "aucun", "élevé", "fréquent", "âgé", "très bas"]


def race(file, rows, write=None, peer_options=(), within=1e-6, **keys):
    """Make a file of rows, and time both sides on it. Return our run and the peer's."""
    return race_on(make_input(file, rows, write), peer_options, within, data=file, **keys)


def race_on(path, peer_options=(), within=1e-6, **keys):
    """Time both sides on a file or a folder, and check that they agree. Return our run and the peer's fastest."""
    model = spec(path.stem, outcome="outcome", **TEXTBOOK, **keys)
    fitting = ("sklearn_rows.py", path)
    engines = ("pyarrow", "c") if path.suffix == ".csv" else ("c",)
    ours, *peers = time_sides(
        cold(build_command(model)), *(warm(program(*fitting, *peer_options, each)) for each in engines)
    )
    agree_with_script(path.stem, run(program(*fitting, *peer_options, "check")), within)
    return ours, min(peers, key=lambda each: each.seconds)


def large():
    """Time 3 million rows, and check that they need little more memory than 300,000."""
    fewer, peer = race("rows-300k.csv", partial(table, 300_000))
    yield compare_runs("300,000 rows × 20 columns to a page", fewer, PEER, peer, None)
    ours, peer = race("rows-3m.csv", partial(table, 3_000_000))
    yield compare_runs("3 million rows × 20 columns to a page", ours, PEER, peer, 2)
    again, peer = time_sides(
        cold(build_command(DATA / "rows-3m.yaml")), warm(program("sklearn_rows.py", DATA / "rows-3m.csv", "category"))
    )
    yield compare_runs("The same", again, "with the pyarrow engine and category dtype", peer, 3)
    yield check_budget("Memory at 3 million rows", ours.megabytes, 400, "MB")
    yield check_budget("The same, as a share of that at 300,000 rows", 100 * ours.megabytes / fewer.megabytes, 125, "%")


def large_by_default():
    """Time the calibrated model of 3 million rows. Its chances differ from the peer's, so only times are compared."""
    path = make_input("rows-3m.csv", partial(table, 3_000_000))
    model = spec("rows-3m-default", data=path.name, outcome="outcome")
    ours, peer = time_sides(cold(build_command(model)), warm(program("sklearn_rows.py", path, "pyarrow")))
    check_calibrated(model.stem)
    yield compare_runs("3 million rows × 20 columns to a calibrated page", ours, PEER, peer, 2)
    yield check_budget("Its memory", ours.megabytes, 400, "MB")


def shape(work, file, rows, **options):
    """Return a benchmark that times one table from its file to a page."""

    def benchmark():
        ours, peer = race(file, rows, **options)
        yield compare_runs(f"{work} to a page", ours, PEER, peer, 2)

    return benchmark


def files():
    """Time a model whose rows lie in 1,000 small files."""
    rows = table(50_000, 5, 5)
    folder = DATA / "days"
    folder.mkdir(exist_ok=True)
    for day in range(1000):
        write_csv(rows.slice(50 * day, 50), folder / f"{day:03}.csv")
    ours, peer = race_on(folder, data="days/*.csv")
    yield compare_runs("1,000 files of 50 rows to a page", ours, PEER, peer, 2)


BENCHMARKS = {
    "large": large,
    "large-default": large_by_default,
    "small": shape("1,000 rows", "rows-1k.csv", partial(table, 1000)),
    "wide": shape("10,000 rows × 2,000 columns", "wide.csv", partial(table, 10_000, 1600, 400)),
    "short-wide": shape(
        "500 rows × 10,000 columns", "short-wide.csv", partial(table, 500, 5000, 5000), peer_options=["c"]
    ),
    "few-rows": shape("100 rows × 7,000 columns", "few-rows.csv", partial(table, 100, 10, 6990), peer_options=["c"]),
    "files": files,
    "outcomes": shape("200,000 rows of 500 outcomes", "outcomes.csv", partial(table, 200_000, outcomes=500)),
    "attributes": shape(
        "500,000 rows × 4 columns of 10,000 attributes",
        "attributes.csv",
        partial(table, 500_000, 4, 0, attributes=10_000),
        predictors={f"c{column}": {"kind": "categorical"} for column in range(4)},
    ),
    # CategoricalNB cannot skip a cell, so the peer counts "missing" as an attribute, and agrees only roughly.
    "missing": shape(
        "1 million rows with 40% of cells missing", "missing.csv", partial(table, 1_000_000, missing=0.4), within=0.01
    ),
    "semicolons": shape(
        "500,000 rows with semicolons in Windows-1252",
        "european.csv",
        partial(table, 500_000, words=FRENCH),
        write=write_european,
        peer_options=["european"],
    ),
    "xlsx": shape("50,000 rows of XLSX", "workbook.xlsx", partial(table, 50_000)),
    "parquet": shape("3 million rows of Parquet", "columnar.parquet", partial(table, 3_000_000)),
}

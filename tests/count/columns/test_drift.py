"""A file whose column is far from the others' stops the build, and ordinary differences do not."""

import re

import numpy as np
import pandas as pd
import pytest

SPEC = "data: 'm*.csv'\ncalibrate: false\n"


def month(seed, rows=150):
    chance = np.random.default_rng(seed)
    risk = chance.random(rows) < 0.3
    return pd.DataFrame(
        {
            "rate": chance.normal(11 + 3 * risk + seed / 10, 3).round(2),
            "fees": np.where(chance.random(rows) < 0.5, 0, chance.uniform(20, 90, rows).round(2)),
            "home": chance.choice(["own", "rent", "other"], rows),
            "year": 2000 + seed,
            "branch": f"branch-{seed}",
            "y": np.where(risk, "bad", "good"),
        }
    )


def as_files(months):
    return {f"m{number:02}.csv": each.to_csv(index=False) for number, each in enumerate(months)}


def test_months_that_differ_a_little_and_columns_that_name_the_files_pass(load):
    assert load(SPEC, as_files(map(month, range(12)))).predictors == ["rate", "fees", "home", "year", "branch"]


def test_a_file_for_each_outcome_passes(load):
    rows = month(0, 400)
    rows.loc[rows.y == "bad", "rate"] += 100
    assert load(SPEC, as_files(each for _, each in rows.groupby("y"))).outcomes == ["bad", "good"]


@pytest.mark.parametrize(
    ("column", "change"),
    [("rate", lambda rate: rate / 100), ("fees", lambda fees: fees * 100), ("home", lambda home: home.str[:2] + "x")],
)
@pytest.mark.parametrize("changed", [[4], [0], [3, 4]])
def test_a_changed_unit_or_code_names_both_files_until_it_is_accepted(load, refusal, column, change, changed):
    months = [month(seed, 400 - 50 * (seed in changed)) for seed in range(6)]
    for number in changed:
        months[number][column] = change(months[number][column])
    message = refusal(SPEC, as_files(months))
    named = [number for number in range(6) if f"m{number:02}.csv" in message]
    assert len(named) == 2 and len(set(named) & set(changed)) == 1
    assert f"accept_drift: [{column}]" in message
    assert column in load(SPEC + f"accept_drift: [{column}]").predictors


@pytest.mark.parametrize("factor", [0.01, 1000])
def test_a_small_file_is_compared_with_a_large_one(refusal, factor):
    months = [month(0, 300), month(1, 18)]
    months[1]["rate"] *= factor
    assert "m01.csv: `rate`" in refusal(SPEC, as_files(months))


@pytest.mark.parametrize("factor", [1.609, 1 / 2.205])
def test_the_smaller_of_two_files_is_named_for_miles_or_pounds(refusal, factor):
    months = [month(0, 300), month(1, 100)]
    months[0]["rate"] += 30
    months[1]["rate"] = (months[1].rate + 30) * factor
    assert "m01.csv: `rate`" in refusal(SPEC, as_files(months))


def test_a_new_year_beside_an_archive_passes(load):
    archive = pd.concat(map(month, range(12))).sample(frac=1, random_state=0)
    assert "year" in load(SPEC + "only: [rate, year]", as_files([archive, month(12, 30)])).predictors


def test_places_whose_numbers_differ_less_than_units_do_pass(load):
    islands = [month(seed).assign(rate=lambda rows, seed=seed: rows.rate / 3 + 35 + 8 * seed) for seed in range(2)]
    assert "rate" in load(SPEC, as_files(islands)).predictors


def test_a_column_that_runs_on_through_the_files_passes_unless_it_leaps(load, refusal):
    months = [month(seed).assign(day=30 * seed + np.arange(150) // 5) for seed in range(6)]
    assert "day" in load(SPEC + "outcome: y", as_files(months)).predictors
    months[5]["day"] *= 24
    assert "`day` is mostly" in refusal(SPEC + "outcome: y", as_files(months))


def test_many_small_files_are_not_apart_by_chance(load):
    months = [month(seed, 14 + seed % 30).assign(rate=lambda rows: rows.rate - rows.year / 10) for seed in range(100)]
    assert "rate" in load(SPEC + "only: [rate, fees]", as_files(months)).predictors


def test_a_column_that_one_file_leaves_blank_is_not_known_there(load):
    months = [month(0), month(1).assign(rate=np.nan)]
    both = load(SPEC + "only: [rate]", as_files(months)).explain({"rate": 15})["likelihood"]
    assert both == pytest.approx(load("data: m00.csv\ncalibrate: false").explain({"rate": 15})["likelihood"])


def test_large_files_are_compared_by_their_sample(refusal):
    months = [month(seed, 12_000) for seed in range(3)]
    months[2]["rate"] /= 100
    assert "m02.csv: `rate`" in refusal(SPEC, as_files(months))


@pytest.mark.parametrize("kind", ["gaussian", "lognormal", "binned, cuts: [8, 12, 16]"])
def test_new_rows_are_compared_with_saved_counts(write, command, load, refusal, kind):
    keys = f"calibrate: false\nonly: [rate, home]\npredictors: {{rate: {{kind: {kind}}}}}\n"
    old, new = (month(seed).query("rate > 1") for seed in (0, 1))
    files = {"old.csv": old.to_csv(index=False), "new.csv": new.to_csv(index=False)}
    assert command("count", write("data: old.csv\n" + keys, files), "-o", "old.counts.json").status == 0
    both = "data: [old.counts.json, new.csv]\n" + keys
    assert load(both).predictors == ["rate", "home"]
    message = refusal(both, {"new.csv": new.assign(rate=new.rate / 100, home=new.home + "s").to_csv(index=False)})
    assert all(word in message for word in ("old.counts.json", "new.csv", "`rate`", "`home`"))
    assert command("count", "model.yaml", "-o", "both.counts.json").status == 1


@pytest.mark.parametrize("header", ["Late Fees", "lateFees", "late.fees"])
@pytest.mark.parametrize("keys", ["", "ignore: [late_fees]\n"])
def test_a_column_with_two_headers_is_not_taken_for_two(load, refusal, header, keys):
    months = [month(seed).rename(columns={"fees": name}) for seed, name in enumerate(["late_fees", header])]
    assert f"some files have `late_fees`, and others `{header}`" in refusal(SPEC + keys, as_files(months))
    assert header in load(SPEC + keys + "accept_drift: [late_fees]").predictors


def test_a_misspelt_column_cannot_be_accepted(refusal):
    assert "did you mean `rate`" in refusal(SPEC + "accept_drift: [rat]", as_files([month(0)]))


def test_a_month_whose_outcomes_have_other_codes_stops_the_build(write, command, load, refusal):
    months = [month(seed, 200 - seed) for seed in range(3)]
    months[2]["y"] = months[2].y.map({"good": 0, "bad": 1})
    message = refusal(SPEC, as_files(months))
    assert "m02.csv: `y` is often `0` and `1` here, but often `good` and `bad` in " in message
    assert len(load(SPEC + "accept_drift: [y]").outcomes) == 4
    keys = "calibrate: false\nonly: [rate]\n"
    assert command("count", write("data: m00.csv\n" + keys), "-o", "old.counts.json").status == 0
    assert "accept_drift: [y]" in refusal("data: [old.counts.json, m02.csv]\n" + keys)


@pytest.mark.parametrize("renamed", [[0], [3], [2, 3]])
def test_one_renamed_outcome_stops_the_build_until_its_names_are_merged(load, refusal, renamed):
    months = [month(seed, 200 - seed) for seed in range(4)]
    for number in renamed:
        months[number]["y"] = months[number].y.replace("bad", "charged off")
    message = refusal(SPEC, as_files(months))
    assert "`bad`" in message and "`charged off`" in message
    assert load(SPEC + "outcomes: {good: good, bad: {from: [bad, charged off]}}").outcomes == ["good", "bad"]


def test_outcomes_may_come_and_go(load):
    months = [month(seed) for seed in range(3)]
    months[1].loc[:40, "y"] = "late"
    months[2].loc[:4, "y"] = "fraud"
    assert len(load(SPEC, as_files(months)).outcomes) == 4


def test_islands_with_their_own_species_pass(load):
    species = [["adelie", "gentoo"] * 75, ["adelie", "chinstrap"] * 75, "adelie"]
    assert len(load(SPEC, as_files(month(seed).assign(y=y) for seed, y in enumerate(species))).outcomes) == 3


def test_two_islands_pass_if_a_measure_tells_their_own_species_apart(load, refusal):
    islands = [month(seed).assign(y=["adelie", own] * 75) for seed, own in enumerate(["gentoo", "chinstrap"])]
    assert "`y` is often" in refusal(SPEC, as_files(islands))
    islands[0].loc[islands[0].y == "gentoo", "rate"] += 15
    assert len(load(SPEC, as_files(islands)).outcomes) == 3


@pytest.mark.parametrize(("outcomes", "size"), [("abcdef", 120), ("abc", 180)])
def test_sorted_rows_that_were_cut_into_files_pass(load, outcomes, size):
    rows = month(0, 360).assign(y=np.repeat(list(outcomes), 360 // len(outcomes)))
    files = as_files(rows[start : start + size] for start in range(0, 360, size))
    assert load(SPEC, files).outcomes == list(outcomes)


def test_other_spellings_of_yes_and_no_are_no_drift(load):
    months = [month(seed).assign(owns=lambda rows: rows.home == "own") for seed in range(2)]
    months[1]["owns"] *= 1
    assert "owns" in load(SPEC + "outcome: y", as_files(months)).predictors


def test_large_numbers_are_named_without_exponents(refusal):
    months = [month(seed) for seed in range(3)]
    months[2]["rate"] *= 10_000
    assert re.search(r"`rate` is mostly \d{5} to \d{6} here", refusal(SPEC, as_files(months)))

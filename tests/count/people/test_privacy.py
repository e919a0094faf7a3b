"""No person is published by default, and no harmless column is lost."""

import json
import random

import pandas as pd
import pytest

import bayespage
from bayespage.count.people.identifiers import classify_name, values_agree
from bayespage.count.people.privacy import find_contact_details
from support import as_csv

NAMES = [f"{first} Quorvell{last}" for first in ("Ada", "Ben", "Cy") for last in ("a", "e", "i", "o")][:11]
CODES = [str(40_000 + 37 * number) for number in range(30)]


def table(rows, **columns):
    """A fever, an outcome, and these columns, each repeated to fill the rows."""
    chance = random.Random(0)
    cells = {name: [values[row % len(values)] for row in range(rows)] for name, values in columns.items()}
    common = {"fever": chance.choices(["yes", "no"], k=rows), "y": chance.choices(["ill", "well"], k=rows)}
    return pd.DataFrame(cells | common)


def published(classifier):
    return "".join(classifier.files().values()).lower()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, CODES) for name in ["MRN", "id_customer", "PatientID", "patientid", "patient no.", "Kundennummer"]),
        *((name, CODES) for name in ["subject", "visit_id", "NHS number", "social security number", "DNI"]),
        *((name, NAMES[:3]) for name in ["name", "Last Name", "apellidos", "Nom du patient", "Vorname"]),
        *((name, NAMES[:3]) for name in ["respondent", "surgeon_name"]),
        *(
            (name, ["19670317", "19810102"])
            for name in ["dob", "born", "birth_date", "Geburtsdatum", "fecha de nacimiento"]
        ),
        ("Téléphone", ["5558675309", "5551230045"]),
        ("home address", ["4 Elm Road", "17 Oak Lane"]),
    ],
)
def test_a_name_and_values_that_agree_mark_an_identifier(name, values):
    assert bayespage.fit(table(90, **{name: values}), outcome="y").predictors == ["fever"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("birth_weight", ["3.1", "2.9", "3.6"]),
        ("born", ["1967", "1981"]),
        ("birth_year", ["1967", "1981"]),
        ("drug_name", [f"Drug{letter}" for letter in "abcdefghijklmn"]),
        ("team_name", ["Boston Red Caps", "Chicago White Stockings"]),
        ("codename", ["Haswell", "Broadwell", "Wolfdale"]),
        ("lipid", ["5.6", "4.1"]),
        ("phone_service", ["yes", "no"]),
        ("phone", ["Android", "iPhone", "none"]),
        ("address", ["U", "R"]),
        ("address", [str(years) for years in range(30)]),
        ("student", ["Yes", "No"]),
        ("subject", ["Maths", "Art", "History"]),
        ("site_id", ["1", "2", "3"]),
        ("number of patients", CODES),
        ("ID", ["12.5", "13.25"]),
    ],
)
def test_a_harmless_column_stays(name, values):
    identifier = classify_name(name)
    assert identifier is None or not values_agree(identifier, values, 90)
    assert name in bayespage.fit(table(90, **{name: values}), outcome="y").predictors


@pytest.mark.parametrize(
    "value",
    [
        "07700 900123",
        "+44 7700 900123",
        "(555) 867-5309",
        "555.867.5309",
        "555-0123",
        "078-05-1120",
        "see www.a.org",
        "4111 1111 1111 1111",
        "4111111111111111",
        "ring 01 23 45 67 89",
        "https://example.org/a",
        "a@example.org",
    ],
)
def test_one_contact_detail_leaves_its_column_out(value):
    frame = table(200, other=[""])
    frame.loc[7, "other"] = value
    frame.loc[8:20, "other"] = "none"
    classifier = bayespage.fit(frame, outcome="y")
    assert classifier.predictors == ["fever"]
    assert value not in published(classifier)


@pytest.mark.parametrize(
    "value",
    [
        "2020-01-15",
        "15.01.2020",
        "2020-01-15 10:30",
        "500-1000",
        "10000-20000",
        "1990-1999",
        "10 000 - 20 000",
        "1 234 567 890",
        "0.123456789",
        "(0.5,12.25]",
        "1.2.3",
        "100000-149999",
    ],
)
def test_dates_ranges_and_amounts_are_no_contact_details(value):
    assert find_contact_details([value]) is None


def test_long_numbers_of_one_length_are_codes():
    frame = table(200, other=[*[""] * 40, "5558675309", "2025550143"])
    assert bayespage.fit(frame, outcome="y").predictors == ["fever"]


@pytest.mark.parametrize("keys", [{}, {"ignore": ["patient_id"]}, {"only": ["called", "fever"]}])
def test_the_visits_of_one_person_do_not_make_their_name_common(keys):
    classifier = bayespage.fit(table(55, patient_id=CODES[:11], called=NAMES), outcome="y", **keys)
    assert classifier.predictors == ["fever"]
    assert "quorvell" not in published(classifier)


def test_an_identifier_is_known_by_its_values_alone():
    numbers = [f"078-05-{1120 + number}" for number in range(11)]
    assert bayespage.fit(table(55, a=numbers, b=NAMES), outcome="y").predictors == ["fever"]


def test_values_that_few_people_share_are_counted_by_people():
    towns = [f"Town{number // 2}" for number in range(30)]
    assert "town" in bayespage.fit(table(300, town=towns), outcome="y").predictors
    assert "town" not in bayespage.fit(table(300, town=towns, who=CODES), outcome="y", group="who").predictors


@pytest.mark.parametrize("weights", [[812.5, 1040.25], [0.26, 0.3]])
def test_survey_weights_neither_unlock_names_nor_lose_a_common_column(weights):
    frame = table(120, called=[f"Quorvell{n}" for n in range(60)], town=[f"T{n}" for n in range(12)], w=weights)
    assert bayespage.fit(frame, outcome="y", weight="w").predictors == ["town", "fever"]


def test_a_stated_kind_publishes_an_identifier_on_purpose():
    classifier = bayespage.fit(table(55, name=NAMES), outcome="y", predictors={"name": {"kind": "categorical"}})
    assert "quorvell" in published(classifier)


@pytest.mark.parametrize("keys", [{}, {"network": {"search": "tan"}}])
def test_a_note_among_labels_counts_as_not_known(keys):
    frame = table(80, remarks=["none", "mild"])
    blank = frame.copy()
    frame.loc[[3, 4], "remarks"] = ["Ada Quorvell relapsed after her second course", "Quorvell"]
    blank.loc[[3, 4], "remarks"] = ""
    classifier = bayespage.fit(frame, outcome="y", **keys)
    assert classifier.files() == bayespage.fit(blank, outcome="y", **keys).files()
    assert "free text" in classifier.notices[0].message


def test_a_column_of_none_and_one_note_is_left_out():
    frame = table(80, remarks=["none"])
    frame.loc[3, "remarks"] = "ask Quorvell"
    assert bayespage.fit(frame, outcome="y").left_out == {"remarks": "it holds free text"}


def test_a_rare_outcome_leaves_no_trace():
    common = table(40, mass=[60.5, 71.25, 80.0])
    rare = pd.DataFrame({"mass": [131.739] * 2, "fever": "unsure", "y": ["Quorvell's", "quorvell's"]})
    classifier = bayespage.fit(pd.concat([common, rare], ignore_index=True), outcome="y")
    clean = bayespage.fit(common, outcome="y")
    assert classifier.files()["model.js"] == clean.files()["model.js"]
    assert classifier.assessment == clean.assessment
    assert "Quorvell's" in classifier.notices[0].message
    assert "quorvell" not in published(classifier)


def test_a_listed_outcome_is_published_however_rare():
    frame = table(40)
    frame.loc[0, "y"] = "odd"
    assert bayespage.fit(frame, outcomes=["ill", "well", "odd"]).outcomes == ["ill", "well", "odd"]


def test_a_table_of_mostly_rare_outcomes_points_to_traits():
    with pytest.raises(bayespage.InputError, match="traits"):
        bayespage.fit(table(30).assign(y=[f"kind {n}" for n in range(30)]), outcome="y")


def test_saved_counts_keep_no_names_of_recurring_people(write, command, tmp_path):
    rows = table(55, patient_id=CODES[:11], called=NAMES).to_csv(index=False)
    assert command("count", write("data: d.csv", {"d.csv": rows}), "-o", "d.counts.json").status == 0
    saved = (tmp_path / "d.counts.json").read_text()
    assert [each["name"] for each in json.loads(saved)["predictors"]] == ["fever"]


@pytest.mark.parametrize(
    ("name", "keys"), [("contact", ""), ("email", ""), ("email", "ignore: [email]"), ("contact", "priors: [1]")]
)
def test_nothing_that_was_left_out_stays_in_the_cache(write, command, tmp_path, monkeypatch, name, keys):
    monkeypatch.setenv("BAYESPAGE_CACHE", str(tmp_path / "cache"))
    rows = [[f"quorvell{row % 40}@example.org", "ab"[row % 2], "AB"[row % 3 > 0]] for row in range(12_000)]
    command("check", write(f"data: d.csv\n{keys}", {"d.csv": as_csv([[name, "x", "y"], *rows])}))
    assert (tmp_path / "cache/counts").is_dir()
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file() and b"quorvell" in path.read_bytes()]


FULL_NAMES = ["Rosa Quorvell", "Quorvell, Hans", "JOSÉ QUORVELL", "Dr Quorvell", "Oyelaran Quorvell", "Xiu Quorvell"]


@pytest.mark.parametrize("names", [FULL_NAMES, ["Anna", "Luis", "Quorvell"]])
@pytest.mark.parametrize("rows", [6, 60])
def test_names_are_known_under_any_header(names, rows):
    assert bayespage.fit(table(rows, who=names), outcome="y").left_out == {"who": "it holds people's names"}


@pytest.mark.parametrize(
    "values",
    [["New York", "San Diego", "Santa Rosa", "Los Angeles", "El Paso", "Salt Lake City"], ["April", "May", "June"]],
)
def test_places_and_months_are_no_names(values):
    assert "other" in bayespage.fit(table(60, other=values), outcome="y").predictors


@pytest.mark.parametrize("filler", ["", "none"])
@pytest.mark.parametrize("values", [["Quorvell", "Zornak"], ["192.168.4.7", "10.2.3.4"], ["1955-02-01", "1961-04-03"]])
def test_a_sparse_column_whose_values_nobody_shares_is_left_out(values, filler):
    frame = table(120, other=[*values, *[filler] * 118])
    assert bayespage.fit(frame, outcome="y").predictors == ["fever"]


def test_an_outcome_of_one_person_is_rare_however_many_visits_they_made():
    frame = table(100, patient_id=CODES[:20])
    frame.loc[frame.patient_id == CODES[0], "y"] = "Quorvell's"
    assert "quorvell" not in published(bayespage.fit(frame, outcome="y"))


def test_a_few_sites_are_not_taken_for_a_few_people():
    frame = table(90, site=["north", "south", "east"])
    frame.loc[frame.site == "east", "y"] = "odd"
    assert "odd" in bayespage.fit(frame, outcome="y", group="site").outcomes


@pytest.mark.parametrize("keys", [{}, {"calibrate": False}, {"weight": "w"}, {"outcomes": ["ill", "well"]}])
@pytest.mark.parametrize("numbers", [[4.4417], [4.4417, 5.25]])
def test_the_numbers_of_one_or_two_people_in_an_outcome_leave_no_trace(keys, numbers):
    blank = table(80, psa=[3.1, 4.7, 5.2, 6.9, 4.1], w=[1.5, 40.25, 2.0])
    blank.loc[blank.y == "ill", "psa"] = None
    frame = blank.copy()
    frame.loc[frame.index[frame.y == "ill"][: len(numbers)], "psa"] = numbers
    classifier = bayespage.fit(frame, outcome="y", **keys)
    assert classifier.files()["model.js"] == bayespage.fit(blank, outcome="y", **keys).files()["model.js"]
    assert "`psa`" in classifier.notices[0].message


@pytest.mark.parametrize("calibrate", [True, False])
def test_a_column_with_two_numbers_gives_neither_away(calibrate):
    frame = table(80, load=[48213.7, 1377.3, *[None] * 78])
    model = json.loads(bayespage.fit(frame, outcome="y", calibrate=calibrate).files()["model.json"])
    assert not any(model["predictors"][0].get("mean", []))


PEOPLE = {
    "codes": [f"K-{17 + 3 * number}" for number in range(12)],
    "few codes": [f"K-{17 + 3 * number}" for number in range(6)],
    "surnames": [f"Quorvell{letter}" for letter in "abcdefghijkl"],
}


@pytest.mark.parametrize("values", PEOPLE.values(), ids=PEOPLE)
@pytest.mark.parametrize(
    "traits", [{"y": ["ill", "well", "well"]}, {"sex": ["f", "m"], "age": [31, 45, 52, 67]}], ids=["outcome", "others"]
)
def test_a_column_that_groups_visits_is_left_out_under_any_header(values, traits):
    frame = table(72, xyz=values)
    frame = frame.assign(**{name: cells * (72 // len(cells)) for name, cells in traits.items()})
    classifier = bayespage.fit(frame, outcome="y")
    assert "xyz" not in classifier.predictors and values[3].lower() not in published(classifier)
    assert "one person's" in str(classifier.notices)
    assert "xyz" in bayespage.fit(frame, outcome="y", predictors={"xyz": {"kind": "categorical"}}).predictors


@pytest.mark.parametrize(
    ("name", "codes", "rows"),
    [
        ("hpv", ["HPV16", "HPV18", "HPV31", "HPV45"], 200),
        ("dx", ["E11", "I10", "J45", "K21"], 40),
        ("treatment", ["TRT-1", "TRT-2", "TRT-3", "TRT-4"], 40),
    ],
)
def test_a_few_codes_that_sort_the_cases_stay(name, codes, rows):
    frame = table(rows, **{name: codes}, risk=["high", "high", "low", "low"])
    assert name in bayespage.fit(frame, outcome="y").predictors


def test_four_people_with_three_visits_each_are_not_published():
    frame = table(12, xyz=["P01", "P02", "P03", "P04"], age=[31, 45, 52, 67])
    assert "p03" not in published(bayespage.fit(frame, outcome="y"))


@pytest.mark.parametrize(
    "columns",
    [
        {"xyz": PEOPLE["codes"]},
        {"xyz": PEOPLE["surnames"], "coast": ["east", "west"]},
        {"xyz": PEOPLE["surnames"], "maker": [*"ABCDEFGHIJKK"], "initial": [*"abcdefghijkk"]},
        {"store": PEOPLE["codes"], "coast": ["east", "west"], "floors": [1, 2, 3]},
        {"site": PEOPLE["few codes"], "coast": ["east", "west"]},
        {"xyz": ["T1a", "T1b", "T2", "T3", "T4", "H1N1"], "spread": ["near", "near", "near", "far", "far", "far"]},
    ],
    ids=["codes with no trait", "towns on a coast", "makes of a maker", "named things", "sites", "grades"],
)
def test_many_labels_that_are_not_people_stay(columns):
    assert next(iter(columns)) in bayespage.fit(table(72, **columns), outcome="y").predictors


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("GDP", [2_100_000_017 + 98_765_431 * number for number in range(60)]),
        ("xyz", [4_111_111_111_111_111, *(2_100_000_017 * number**2 for number in range(1, 60))]),
    ],
)
def test_long_amounts_are_not_personal_numbers(name, values):
    assert name in bayespage.fit(table(60, **{name: values}), outcome="y").predictors


def test_a_rare_label_made_of_common_words_stays():
    common = ["Special Purpose Vehicle 2WD", "Small SUV 4WD"] * 20
    frame = table(42, body=[*common, "Special Purpose Vehicle 4WD", "Special Purpose Vehicle Quorvell"])
    text = published(bayespage.fit(frame, outcome="y"))
    assert "special purpose vehicle 4wd" in text and "quorvell" not in text

"""Many cases at once."""

import csv
import io
import json
import random
import zipfile

import pytest
from playwright.sync_api import expect

from support import as_csv
from ui.samples import FEVER, HAIR, cells, downloaded, section
from ui.test_words import MAIL

PARCELS = """
outcomes: [heavy, light]
probabilities:
  mass: {mean: [3000, 1000], sd: [1500, 900]}
  length: {mean: [40, 30], sd: [10, 10]}
predictors: {mass: {unit: g}}
"""


def run_batch(page, text):
    box = section(page, "batch")
    box.locator("textarea").fill(text)
    box.get_by_role("button", name="Work them out").click()
    expect(box).to_contain_text("Cases read")
    return box


@pytest.mark.parametrize(
    "text",
    [
        "Dark,Blue",
        "dark; BLUE\n",
        "Dark\tBlue",
        "  Dark   Blue ",
        "eye,hair\nBlue,Dark",
        '\n"Eye";id;hair\n"Blue" ;"a;\n""b";Dark',
    ],
)
def test_a_batch_is_read_however_it_is_laid_out(visit, text):
    box = run_batch(visit(HAIR), text)
    assert [row[-4:] for row in cells(box)] == [["0.7143", "0.1143", "0.1714", "French · 0.7143"]]


def test_a_decimal_comma_is_not_taken_for_a_separator(visit):
    assert cells(run_batch(visit(FEVER), "37,8 present"))[0][1:3] == ["37,8", "present"]


def test_a_batch_names_what_it_cannot_read(visit):
    box = run_batch(visit(HAIR), 'hair,age\nDark,3\nGreen,4\nLight\n"Dark,5')
    for words in ("not used: age", "No column for: eye", "Row 2, hair: “Green”", "first is row 3", "closed in row 4"):
        expect(box).to_contain_text(words)


def test_scrambled_text_never_breaks_the_batch_reader(visit):
    page, draw = visit(HAIR), random.Random(5)
    pieces = ['"', '""', ",", ";", "\t", " ", "\n", "\r", "Dark", "eye", "hair", "\\", "\u2028", "$"]
    texts = ["".join(draw.choices(pieces, k=draw.randrange(14))) for _ in range(300)]
    reports = section(page, "batch").evaluate(
        """async (box, texts) => {
          const reports = [];
          for (const text of texts) {
            box.querySelector("textarea").value = text;
            await box.querySelector("[data-run]").onclick();
            reports.push(box.querySelector("[data-report]").textContent);
          }
          return reports;
        }""",
        texts,
    )
    assert all(report.startswith("Cases read") for report in reports)


def test_a_download_holds_no_live_formula(visit):
    page = visit(HAIR)
    rows = downloaded(page, run_batch(page, 'hair,@note,n\nDark,"=1+""a""",-1.5'))
    assert (rows[0][1], rows[1][1], rows[1][2]) == ("'@note", '\'=1+"a"', "-1.5")


def test_a_large_file_is_read_while_the_page_keeps_drawing(visit):
    page = visit(HAIR)
    box = section(page, "batch")
    page.evaluate("""() => (function frame() {
        window.drewMeanwhile ||= document.querySelector("[data-report]").textContent === "Working…";
        requestAnimationFrame(frame);
    })()""")
    content = b"hair,eye\n" + b"Dark,Blue\nLight,Others\n" * 50_000
    box.locator("[type=file]").set_input_files({"name": "cases.csv", "mimeType": "text/csv", "buffer": content})
    expect(box).to_contain_text("Cases read: 100,000.", timeout=30_000)
    assert page.evaluate("drewMeanwhile")
    rows = downloaded(page, box)
    assert (len(rows), rows[-1][-1]) == (100_001, "German")


@pytest.mark.parametrize(
    "text",
    [
        "mass;length\n3.700;44,5\n900;44,125",
        'mass,length\n"3,700",44.5\n"1,200.5",44.125',
        "mass\tlength\n3,700\t44,5\n12.5\t44,125",
        "mass,length\n3.712,44\n900,30",
    ],
)
def test_marks_are_settled_by_the_other_numbers_as_the_command_settles_them(visit, command, tmp_path, text):
    box = run_batch(visit(PARCELS, {"cases.csv": text + "\n"}), text)
    lines = command("predict", "model.yaml", "cases.csv", "--format", "jsonl").out.splitlines()
    expected = [json.loads(line)["adjusted"]["heavy"] for line in lines]
    assert [float(row[-3]) for row in cells(box)] == pytest.approx(expected, abs=5e-5)


def test_on_random_marks_the_page_and_the_command_agree(visit, command, tmp_path):
    chance, page = random.Random(0), visit(PARCELS)
    spellings = ["900", "44", "3.700", "3,700", "1.125", "1,125", "44.5", "44,5", "1,200.5", "1.200,5"]
    for _ in range(60):
        some = chance.sample(spellings, 3)
        rows = [["mass", "length"], *(chance.choices(some, k=2) for _ in range(chance.randint(1, 6)))]
        (tmp_path / "cases.csv").write_text(text := as_csv(rows, delimiter=chance.choice(",;\t")))
        ran, box = command("predict", "model.yaml", "cases.csv", "--format", "jsonl"), run_batch(page, text)
        assert ("could stand for decimals" in box.inner_text()) == bool(ran.status), text
        if not ran.status:
            expected = [json.loads(line)["adjusted"]["heavy"] for line in ran.out.splitlines()]
            assert [float(row[-3]) for row in cells(box)] == pytest.approx(expected, abs=5e-5), text


@pytest.mark.parametrize(
    "text",
    [
        "mass;length\n3.700;35",
        'mass,length\n"3,700",35',
        "mass,length\n3.700,35\n900,35",
        'mass,length\n3.712,35\n900,"44,5"',
        "mass;length\n" + "1.125;35\n" * 5 + "1,5;35",
    ],
)
def test_a_mark_that_nothing_settles_is_not_guessed(visit, text):
    box = run_batch(visit(PARCELS), text)
    expect(box).to_contain_text(f"In “{cells(box)[0][1]}” the mark could stand for decimals or thousands")
    assert cells(box)[0][3:] == ["mass", "0.5000", "0.5000", "Tie: heavy, light"]


def test_a_batch_warns_of_unusual_values(visit):
    box = run_batch(visit(FEVER), "temperature\n38\n101.3\n?")
    expect(box).to_contain_text("with their units: 1. (Row 2, temperature: “101.3”")


def test_an_unusual_value_decides_nothing_in_the_table_or_the_download(visit):
    page = visit(PARCELS)
    box = run_batch(page, "mass,length\n3100,41\n310000,41\n3100 g,4100\n")
    decisions = ["heavy", "Unusual value: mass", "Unusual value: length"]
    assert [row[-1].split(" · ")[0] for row in cells(box)] == decisions
    assert [row[-1] for row in downloaded(page, box)[1:]] == decisions


def test_the_example_in_the_empty_box_is_a_table(visit):
    findings = "".join(f"  q{n}: {{present: [.6, .5]}}\n" for n in range(9))
    page = visit(f"outcomes: [a, b]\nprobabilities:\n{findings}")
    box = run_batch(page, section(page, "batch").locator("textarea").get_attribute("placeholder"))
    expect(box).not_to_contain_text("too few")


def open_file(page, content, name="cases.csv"):
    box = section(page, "batch")
    box.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
    return box


def saved_text(page, box):
    with page.expect_download() as download:
        box.locator("[data-download]").click()
    return download.value.path().read_bytes().decode("utf-8-sig")


NAMES = "id,hair\nMüller,Dark\nMöller,Light\n"


def test_a_western_file_is_refused_and_then_read_in_one_click(visit):
    page = visit(HAIR)
    run_batch(page, "Dark,Blue")
    box = open_file(page, NAMES.encode("cp1252"))
    expect(box).to_contain_text("not UTF-8")
    expect(box.locator("table")).to_be_hidden()
    box.get_by_role("button", name="Windows-1252").click()
    expect(box).to_contain_text("Cases read: 2.")
    assert [row[1] for row in cells(box)] == ["Müller", "Möller"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_unicode_file_is_read_and_the_button_does_not_wipe_it(visit, encoding):
    page = visit(HAIR)
    box = open_file(page, NAMES.encode(encoding))
    expect(box).to_contain_text("Cases read: 2.")
    box.get_by_role("button", name="Work them out").click()
    expect(box.locator("table")).to_be_visible()
    assert [row[1] for row in cells(box)] == ["Müller", "Möller"]
    expect(run_batch(page, "Dark,Blue")).to_contain_text("Cases read: 1.")


def test_a_workbook_is_refused_with_what_to_do(visit):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    box = open_file(visit(HAIR), content.getvalue(), "cases.xlsx")
    expect(box).to_contain_text("Save it as “CSV UTF-8”")
    expect(box.locator("table")).to_be_hidden()


@pytest.mark.parametrize(("separator", "decimal"), [(";", ","), (",", "."), ("\t", ","), (";", ".")])
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_download_keeps_what_came_in_and_is_read_again(visit, separator, decimal, language):
    page = visit(FEVER + f"language: {language}")
    given = [["id", "Temperature (°C)"], ["a", f"38{decimal}5", "extra"], [], ["b", "+37 °C"]]
    box = open_file(page, as_csv(given, delimiter=separator).encode())
    expect(box.locator("tbody tr")).to_have_count(3)
    text = saved_text(page, box)
    rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    assert rows[0][:2] == given[0]
    assert rows[1][:4] == [*given[1], f"0{decimal}731059"]  # The log odds are 1.
    assert set(rows[2]) == {""}
    results = [row[-3:] for row in cells(box)]
    open_file(page, text.encode("utf-8-sig"), "again.csv")
    expect(box).to_contain_text("again.csv")
    assert [row[-3:] for row in cells(box)] == results
    assert saved_text(page, box) == text


def test_new_results_replace_those_of_a_download_and_no_column_of_the_readers(visit):
    page = visit(HAIR)
    header, row = downloaded(page, run_batch(page, "hair,Decision\nDark,mine"))
    section(page, "result").locator("[data-view=likelihood]").click()
    box = run_batch(page, as_csv([[*header, "note"], [*row, "kept"]]))
    expect(box.locator("thead")).to_contain_text("note")
    header, row = downloaded(page, box)
    results = [f"{name} (Answers only)" for name in ["French", "German", "Italian"]]
    assert header == ["hair", "Decision", "note", *results, "Decision"]
    assert row[:3] == ["Dark", "mine", "kept"]


@pytest.mark.parametrize(
    ("header", "matches"),
    [("Mass (g)", True), ("mass_g", True), ("MASS [g]", True), ("Mass (kg)", False), ("massive", False)],
)
def test_a_header_may_add_the_right_unit(visit, header, matches):
    box = run_batch(visit(PARCELS), f"Length (cm),{header}\n40,3000")
    assert ("No column for" not in box.inner_text()) == matches


def test_the_reader_matches_columns_to_questions(visit):
    box = run_batch(visit(HAIR), "Nr,Auge,Haar\n7,Blue,Dark")
    box.get_by_label("The first line names the columns").check()
    box.get_by_role("combobox", name="hair").select_option(label="Haar")
    box.get_by_role("combobox", name="eye").select_option(label="Auge")
    expect(box.locator("[data-report]")).to_have_text("Cases read: 1. Columns not used: Nr.")
    assert cells(box) == [["1", "7", "Blue", "Dark", "0.7143", "0.1143", "0.1714", "French · 0.7143"]]


@pytest.mark.parametrize("text", ['ID,Message\nlunch,"win, the cash"', "1\tlunch soon\n2\twin, the cash"])
def test_a_table_of_tickets_is_classified_by_its_messages(visit, text):
    page = visit(MAIL)
    alone = cells(run_batch(page, "win, the cash"))[0][-3:]
    assert alone[-1].startswith("spam")
    box = run_batch(page, text)
    assert cells(box)[-1][2:] == ["win, the cash", *alone]
    expect(box.get_by_role("combobox")).to_be_visible()


def test_lines_of_text_with_commas_stay_whole(visit):
    lines = ["Hello, refund please", "Hi, card broken"]
    assert [row[1] for row in cells(run_batch(visit(MAIL), "\n".join(lines)))] == lines


def test_empty_rows_ties_and_rows_without_evidence_get_no_decision(visit):
    page = visit(FEVER)
    box = run_batch(page, "id,temperature\n,\na,38\nb,?\nc,hot\nd,39")
    expect(box.locator("strong")).to_have_count(1)
    assert [row[-1] for row in downloaded(page, box)[1:]] == ["", "Tie: flu, well", "No evidence", "No evidence", "flu"]


WIDE = "outcomes: [a, b]\nprobabilities:\n" + "".join(f"  finding {n}: {{present: [.6, .5]}}\n" for n in range(11))


@pytest.mark.parametrize(("name", "pinned"), [("batch", 1), ("reference", 0)])
def test_a_wide_table_keeps_its_ends_in_view_and_a_new_page_starts_at_its_top(visit, name, pinned):
    page = visit(WIDE, viewport={"width": 375, "height": 700})
    run_batch(page, "id," + ",".join(f"finding {n}" for n in range(11)) + ("\ncase" + ",present" * 11) * 60)
    box = section(page, name)
    scroller = box.locator(".scroll")
    scroller.scroll_into_view_if_needed()
    scroller.evaluate("box => box.scrollTo(300, 200)")
    row = box.locator("tbody tr").first.locator("td")
    assert row.last.text_content().startswith("a · ")
    for cell in (row.nth(pinned).bounding_box(), row.last.bounding_box()):
        assert 0 <= cell["x"] <= 375 - cell["width"]
    box.get_by_role("button", name="Next page").click()
    assert scroller.evaluate("box => box.scrollTop") == 0


def test_on_a_phone_even_a_small_reference_table_names_its_decisions(visit):
    page = visit(HAIR, viewport={"width": 375, "height": 700})
    assert cells(section(page, "reference"))[0] == ["Dark", "Blue", "0.7143", "0.1143", "0.1714", "French · 0.7143"]

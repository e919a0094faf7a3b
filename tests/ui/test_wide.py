"""A form of very many questions prints a few fields, and its script makes the others."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from bayespage.render import wide
from ui.samples import downloaded, section, shown
from ui.test_access import violations
from ui.test_widget import host  # noqa: F401

# Gives each element's tag, sorted attributes and own text.
DESCRIBE = """(fields) => fields.map((field) => [field, ...field.querySelectorAll("*")].map((element) => [
  element.localName,
  [...element.attributes].filter(({ name }) => name !== "data-question" && name !== "tabindex")
    .map(({ name, value }) => `${name}=${/^data-(low|high)$/.test(name) ? Number(value) : value}`).sort(),
  [...element.childNodes].map(({ data }) => data ?? "").join("").trim(),
]))"""


def findings(**keys):
    """600 findings. The one at `n` is present in n + 1 of 1,000 cases of `a`, and in half of those of `b`."""
    table = {f"f{n}": {"yes": [n + 1, 500], "no": [999 - n, 500]} for n in range(600)}
    return json.dumps({"outcomes": ["a", "b"], "priors": [1, 1], "smoothing": 0, "counts": table, **keys})


def mixed_columns():
    """Return a spec and its file: three columns of each shape, which differ in all that a field shows."""
    random = np.random.default_rng(0)
    columns = {"outcome": ["a", "b"] * 30}
    predictors = {}
    for n in range(3):
        numbers = random.normal(40 * (n - 1), 10**n / 8, 60).round(3)
        shapes = {
            "size": (numbers, {"kind": "gaussian", "unit": "cm", "help": f"<b>{n}</b>", "section": "Sizes"}),
            "mass": (abs(numbers), {"kind": "lognormal"}),
            "band": (numbers, {"kind": "binned", "cuts": [0]}),
            "dose": (numbers, {"kind": "gaussian", "range": [-90, 90]}),
            "hits": (random.integers(5, size=60), {"kind": "count"}),
            "flag": (random.integers(2, size=60), {"kind": "bernoulli"}),
            "tone": ([f'<i>"{n}{row % 3}' for row in range(60)], {"section": "Sizes"}),
            "town": ([f"t&{n}{row % (10 + n)}" for row in range(60)], {"kind": "categorical"}),
            "tags": (["x; y", "x", "y"] * 20, {"kind": "choices"}),
        }
        for shape, (cells, options) in shapes.items():
            columns[f"{shape} q{n}"] = cells
            predictors[f"{shape} q{n}"] = options | {"label": f"<{shape}> {n}"}
    rows = ["\t".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]]
    keys = {"data": "d.tsv", "outcome": "outcome", "language": "de", "uncertain": True, "predictors": predictors}
    return json.dumps(keys), {"d.tsv": "\n".join(rows)}


@pytest.fixture
def narrow_limits(monkeypatch):
    """Give a function after which a form of a few questions is wide."""

    def narrow():
        monkeypatch.setattr(wide, "MOST_QUESTIONS", 5)
        monkeypatch.setattr(wide, "_LISTED_QUESTIONS", 7)

    return narrow


def test_the_fields_that_the_script_makes_are_those_that_the_templates_print(visit, narrow_limits, tmp_path):
    printed = visit(*mixed_columns()).locator(".question").evaluate_all(DESCRIBE)
    narrow_limits()
    page = visit(*mixed_columns())
    assert (tmp_path / "site/model.html").read_text().count('class="question"') < 16
    for _ in range(3):
        page.click("[data-more]")
    expect(page.locator("[data-more]")).to_be_hidden()
    assert page.locator(".question:visible").evaluate_all(DESCRIBE) == printed
    expect(page.locator(".part .question")).to_have_count(6)


def test_a_far_number_is_caught_in_a_link_and_in_a_batch_before_its_field_is_made(visit, narrow_limits):
    narrow_limits()
    page = visit(*mixed_columns(), suffix="#a.size+q1=30")  # It is far only from this column's values.
    expect(page.locator(".question:has([name='size q1']) .problem")).to_contain_text("weit")
    assert shown(page) == approx({"a": 0.5, "b": 0.5})

    page = visit(*mixed_columns())
    batch = section(page, "batch")
    batch.locator("textarea").fill("size q2\ttone q0\n40\t\n4000\t")
    batch.locator("[data-run]").click()
    assert ["<size> 2" in str(row) for row in downloaded(page, batch)] == [False, False, True]


def test_a_wide_batch_shows_its_first_and_last_columns_and_saves_them_all(visit):
    page = visit(findings())
    names = [f"f{n}" for n in range(600)]
    batch = section(page, "batch")
    batch.locator("textarea").fill(",".join(names) + "\n" + "," * 249 + "yes" + "," * 350)
    batch.locator("[data-run]").click()
    expect(batch.locator("thead th")).to_have_text(["Row", *names[:9], "…", *names[-10:], "a", "b", "Decision"])
    expect(batch.locator("tbody td").last).to_have_text("b · 0.6667")
    header, row = downloaded(page, batch)
    assert header[:600] == names and row[249] == "yes"


def test_a_question_is_found_answered_and_kept_in_view(visit):
    page = visit(findings(predictors={"f249": {"label": "Fièvre at night"}}))
    listed = page.locator(".question:visible")
    expect(listed).to_have_count(50)
    page.get_by_label("Find a question").fill("NIGHT fievre")
    expect(page.locator("[data-listed]")).to_have_text("Questions shown: 1 of 1")
    listed.get_by_text("yes").click()
    assert shown(page) == approx({"a": 1 / 3, "b": 2 / 3})
    expect(page.locator("[data-progress]")).to_have_text("1 of 600 answered")

    page.get_by_label("Find a question").fill("zzz")
    expect(page.locator("[data-listed]")).to_have_text("Nothing matches.")
    page.emulate_media(media="print")
    expect(listed).to_contain_text(["Fièvre at night"])
    page.emulate_media(media="screen")
    page.get_by_label("Find a question").fill("")
    expect(listed).to_have_count(51)
    page.click("[data-more]")
    expect(listed.nth(50)).to_be_focused()
    assert violations(page) == []


def test_the_next_question_may_be_one_that_has_no_field_yet(visit):
    spec = json.loads(findings(predictors={name: {"help": f"About {name}"} for name in ["f70", "f590"]}))
    spec["counts"]["f590"] = {"yes": [1, 999], "no": [999, 1]}
    page = visit(json.dumps(spec))
    expect(section(page, "next")).to_contain_text("About f590")
    section(page, "next").get_by_role("button", name="no", exact=True).click()
    assert shown(page) == approx({"a": 0.999, "b": 0.001})
    expect(page.locator(".question.answered:visible")).to_contain_text(["f590"])


def test_a_widget_of_a_wide_model_takes_preset_answers(build, host):  # noqa: F811
    build(findings(), name="wide")
    page = host('<script src="wide.widget.js"></script><bayes-page model="wide" answers="f249=yes"></bayes-page>')
    expect(page.locator("[name=f249][value=yes]")).to_be_checked()


def test_with_no_script_a_wide_form_says_how_much_it_shows(visit):
    page = visit(findings(), java_script_enabled=False)
    expect(page.locator("[data-listed]")).to_have_text("Questions shown: 50 of 600")
    expect(page.locator("[data-more]")).to_be_hidden()


def test_a_form_with_the_authors_own_fields_is_printed_whole(build):
    own = '{% macro control(q, page) %}<input name="{{ q.predictor.name }}">{% endmacro %}'
    own += "{% macro tables(q, page) %}{% endmacro %}"
    html = build(findings(templates="own"), {"own/page/kinds/categorical.html": own})[".html"]
    assert html.count('class="question"') == 600

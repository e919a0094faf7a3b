"""A calculator with ratios, conditions, actions and alerts."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support import ROOT

SPEC = """
outcomes: [ill, well]
focus: ill
priors: 20%
probabilities:
  level: {cuts: [100], lr: [0.5, 2]}
  rash: {lr: {yes: 8 (4-16), no: 0.70 (0.60-0.82)}}
  spread: {lr: {yes: 1.5, no: 0.8}}
  pallor: {lr: {yes: 3, no: 0.6}}
  secret: {lr: {yes: 50, no: 0.02}}
predictors:
  rash: {section: Skin, source: "[Study](https://example.org) <script>x</script>"}
  spread: {section: Course, when: {rash: yes}}
  level: {section: Tests, unit: mg, units: {g: 1000}}
  pallor: {section: Skin}
  pulse: {unit: /min, range: [30, 200], evidence: false}
  secret: {ask: false}
count_once: [[rash, pallor]]
actions: [{below: 15%, say: Wait}, {below: 60%, say: Test}, {say: <b>Treat}]
alerts: [{when: {pulse: ">130"}, say: Get help}]
"""


def shown(page, selector):
    return page.locator(f"{selector}:visible").all_inner_texts()


def choose(page, name, value):
    page.locator(f"[name={name}][value={value}]").check()


def test_questions_stand_under_their_sections_and_show_while_they_apply(visit):
    page = visit(SPEC)
    assert shown(page, ".prompt > :first-child") == ["pulse", "rash", "pallor", "level"]
    assert shown(page, ".part h3") == ["SKIN", "TESTS"]
    choose(page, "rash", "yes")
    choose(page, "spread", "yes")
    assert shown(page, ".part h3") == ["SKIN", "COURSE", "TESTS"]
    expect(page.locator("[data-figure]")).to_have_text("75.0%")  # 1/4 × 8 × 1.5
    expect(page.locator("[data-progress]")).to_have_text("2 of 5 answered")
    choose(page, "rash", "no")
    expect(page.locator("[data-figure]")).to_have_text("14.9%")  # 1/4 × 0.7
    expect(page.locator("[data-notes]")).to_contain_text("does not apply now: spread")


def test_why_shows_each_ratio_as_written_with_its_source(visit):
    page = visit(SPEC, suffix="#a.rash=no&a.level=150")
    expect(page.locator(".steps")).to_contain_text("likelihood ratio 0.70 (0.60–0.82)")
    expect(page.locator(".steps").get_by_role("link", name="Study")).to_be_visible()
    expect(page.locator("[data-ratio-interval]")).to_contain_text("23.0% to 29.0%")
    expect(page.locator("[data-ratio-interval]")).to_contain_text("for want of an interval: level")
    page.get_by_text("Show the arithmetic").click()
    expect(page.locator(".why tr", has_text="rash").locator("td")).to_have_text(["0.7", "1"])
    expect(page.locator(".steps").get_by_role("link", name="Study")).to_have_count(1)  # The row was drawn again.
    choose(page, "pallor", "yes")
    expect(page.locator(".aside")).to_contain_text("Set aside: “rash: no”")
    expect(page.locator(".nomogram")).to_contain_text("combined likelihood ratio of 6, to 60.0%")


def test_the_nomogram_s_line_meets_the_marks_of_its_numbers(visit):
    page = visit(SPEC.replace("20%", "50%").replace("yes: 3", "yes: 99"), suffix="#a.pallor=yes")
    before, ratio, after = (float(dot.get_attribute("cy")) for dot in page.locator(".nomogram circle").all())

    def mark(x, text):
        tick = page.locator(f".nomogram g[transform^='translate({x} ']").filter(has=page.get_by_text(text, exact=True))
        return float(tick.get_attribute("transform").split()[1].rstrip(")"))

    assert [before, ratio, after] == pytest.approx([mark(56, "50"), mark(170, "100"), mark(284, "99")], abs=0.2)


def test_the_switch_converts_the_number_and_leaves_the_caret(visit):
    page = visit(SPEC)
    field = page.locator("[name=level]")
    page.get_by_label("Unit of level").select_option("g")
    field.press_sequentially("0.2")
    expect(page.locator("[data-figure]")).to_have_text("33.3%")
    expect(page.locator(".steps")).to_contain_text("level: 0.2 g")
    field.press("ArrowLeft")
    field.press_sequentially("01")
    expect(field).to_have_value("0.012")
    expect(page.locator("[data-converted]")).to_have_text("= 12 mg")
    page.reload()
    expect(page.get_by_label("Unit of level")).to_have_value("g")
    page.get_by_label("Unit of level").select_option("mg")
    expect(page.locator(".steps")).to_contain_text("level: 0.012 mg")


def test_an_alert_is_raised_even_by_an_unusual_number(visit):
    page = visit(SPEC, viewport={"width": 390, "height": 800})
    page.locator("[name=pulse]").fill("220")
    expect(page.get_by_role("alert")).to_have_text("Get help")
    expect(page.locator(".dock")).to_contain_text("Get help")
    page.locator("[name=pulse]").fill("130")
    expect(page.locator(".alert")).to_have_count(0)


def test_the_next_question_is_one_that_could_change_the_action(visit):
    page = visit("""
        outcomes: [ill, well]
        focus: ill
        priors: 50%
        probabilities:
          telling: {lr: {yes: 5, no: 0.2}}
          rare: {lr: {yes: 20, no: 0.95}}
          secret: {lr: {yes: 50, no: 0.02}}
        predictors: {secret: {ask: false}}
        actions: [{below: 90%, say: Wait}, {say: <b>Treat}]""")
    expect(page.locator("#next-question")).to_have_text("rare")
    expect(page.locator(".deciding")).to_have_text("Could change what to do: rare.")
    choose(page, "rare", "yes")
    expect(page.locator("[data-action]")).to_have_text("<b>Treat")
    choose(page, "rare", "no")
    expect(page.locator("#next-question")).to_have_text("telling")
    expect(page.locator(".deciding")).to_contain_text("No single further answer")


def test_a_question_that_only_opens_others_is_suggested(visit):
    page = visit("""
        outcomes: [ill, well]
        focus: ill
        probabilities: {a: {lr: {yes: 9, no: 0.1}}, b: {lr: {yes: 1.2, no: 0.9}}}
        predictors: {a: {when: {sex: f}}, sex: {attributes: [f, m], evidence: false}}""")
    expect(page.locator("#next-question")).to_have_text("sex")
    choose(page, "sex", "f")
    expect(page.locator("#next-question")).to_have_text("a")
    choose(page, "sex", "m")
    expect(page.locator("#next-question")).to_have_text("b")


def test_the_reference_table_and_a_batch_follow_the_rules(visit):
    page = visit(SPEC)
    headers = page.locator("#reference th").all_inner_texts()
    assert headers[:4] == ["level", "rash", "spread", "pallor"] and headers[7] == "ill"
    rows = [row.split("\t")[:8] for row in page.locator("#reference tbody tr").all_inner_texts()]
    assert ["< 100", "no", "yes", "yes", "", "Test", "spread", "0.2727"] in rows  # 1/4 × 0.5 × 3
    assert ["< 100", "no", "no", "no", "", "Wait", "spread", "0.0698"] in rows  # 1/4 × 0.5 × 0.6
    batch = page.locator("[data-section=batch]")
    batch.locator("textarea").fill("rash,spread,level,pulse\nno,yes,0.2 g,140\nyes,yes,,80")
    batch.locator("[data-run]").click()
    expect(batch.locator("tbody tr").first).to_contain_text("Get helpTestspread0.2593")
    expect(batch.locator("tbody tr").last).to_contain_text("80<b>Treat0.7500")
    expect(batch.locator("th").nth(7)).to_have_text("Left out, does not apply")


def test_a_batch_gives_no_action_and_no_decision_without_sound_evidence(visit):
    batch = visit(SPEC.replace("unit: mg,", "unit: mg, range: [0, 500],")).locator("[data-section=batch]")
    batch.locator("textarea").fill("rash,level,pulse\nyes,150,80\nyes,9000,80\n,,140")
    batch.locator("[data-run]").click()
    expect(batch.locator("tbody tr")).to_have_count(3)
    rows = [row.split("\t") for row in batch.locator("tbody tr").all_inner_texts()]
    assert [row[4:6] for row in rows] == [["", "<b>Treat"], ["", ""], ["Get help", ""]]
    assert [row[-1] for row in rows] == ["ill · 0.8000", "Unusual value: level", "No evidence"]


def test_a_test_s_tree_leaves_out_the_answers_that_count_once_with_it(visit):
    page = visit("""
        outcomes: [ill, well]
        priors: 20%
        probabilities:
          first: {detects: ill, sensitivity: 80%, specificity: 80%}
          second: {detects: ill, sensitivity: 90%, specificity: 90%}
        count_once: [[first, second]]""")
    choose(page, "first", "positive")
    choose(page, "second", "positive")
    expect(page.locator("[data-figure]")).to_have_text("69.2%")  # 180 of 180 + 80
    assert page.locator(".marked b").all_inner_texts() == ["180", "80"]


def test_a_widget_reports_the_guidance(build, tab, tmp_path):
    build(SPEC.replace("unit: mg,", "unit: mg, range: [0, 500],").replace('pulse: ">130"', 'level: ">400"'))
    host = tmp_path / "site/host.html"
    host.write_text(
        '<bayes-page model="model" answers="rash=yes&level=900"></bayes-page><script src="model.widget.js"></script>'
    )
    page = tab(host.as_uri(), allowed=host.parent.as_uri())
    expect(page.get_by_role("alert")).to_have_text("Get help")
    result = page.locator("bayes-page").evaluate("(element) => element.result")
    assert (result["action"], result["alerts"]) == ("<b>Treat", ["Get help"])
    assert result["interval"] == pytest.approx({"low": 0.5, "high": 0.8})


def test_a_network_and_a_model_from_rows_have_sections_and_conditions(visit):
    rules = "predictors: {sex: {section: Bird, when: {island: Dream}}, island: {section: Place}, year: {ask: false}}"
    rows = f"data: {ROOT}/models/data/penguins.csv\noutcome: species\nonly: [island, sex, year]\n"
    for source in ("", "network: {search: tan}\n"):
        page = visit(rows + source + rules)
        assert shown(page, ".prompt > :first-child") == ["island"]
        choose(page, "island", "Dream")
        assert shown(page, ".prompt > :first-child") == ["sex", "island"]
        expect(page.locator("#next-question")).not_to_have_text("year")


@pytest.mark.parametrize(("scheme", "width", "language"), [("light", 320, "de"), ("dark", 1280, "en")])
def test_axe_finds_nothing_in_the_example(visit, scheme, width, language):
    spec = (ROOT / "models/heart-failure.yaml").read_text(encoding="utf-8") + f"language: {language}"
    answers = "#a.history=yes&a.congestion=yes&a.cardiomegaly=no&a.bnp=20+pmol/L&a.pressure=85"
    page = visit(spec, suffix=answers, color_scheme=scheme, viewport={"width": width, "height": 800})
    page.locator(".bands summary").click()
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") == width

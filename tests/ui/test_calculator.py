"""The form, the result and the reasons. Expected numbers are worked out from Bayes' rule in each test."""

import json
import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from ui.samples import COSTED, EVERY_KIND, FEVER, GARDEN, HAIR, SCREENING, cells, choose, plants, section, shown


def test_answers_change_the_result_and_can_be_taken_back(visit):
    page = visit(HAIR)
    expect(section(page, "result")).to_contain_text("No answers yet")
    choose(page, hair="Dark", eye="Blue")
    assert shown(page) == approx({"French": 75 / 105, "German": 12 / 105, "Italian": 18 / 105})
    assert list(shown(page)) == ["French", "Italian", "German"]
    choose(page, eye="")
    assert shown(page)["French"] == approx(15 / 27)
    page.get_by_role("button", name="Clear").click()
    assert shown(page)["French"] == approx(1 / 2)


def test_the_result_is_announced_in_natural_frequencies(visit):
    page = visit(SCREENING)
    choose(page, test="positive")
    expect(page.locator("[data-announce]")).to_contain_text("Of 1,000 cases like this, about 333 would be “ill”")


def test_a_near_certainty_is_not_shown_as_certain(visit):
    page = visit(SCREENING)
    choose(page, test="negative")
    assert page.locator(".ranking b").all_inner_texts() == ["1 in 9,700", ">99.9%"]


def test_a_chance_too_small_for_a_float_is_not_ruled_out(visit):
    page = visit(FEVER)
    page.fill("[name=temperature]", "5000")
    page.get_by_role("button", name="Use it anyway").click()
    assert page.locator(".ranking b").all_inner_texts() == [">99.9%", "<1 in a billion"]


def test_costs_that_change_the_decision_are_not_passed_off_as_chances(visit):
    page = visit(SCREENING + "costs: [10, 1]")
    choose(page, test="positive")
    expect(page.locator(".verdict")).to_have_text("ill 33.3%")
    expect(section(page, "result")).to_contain_text("Costs change the decision: “well” is more likely (66.7%)")
    assert page.locator(".ranking b").all_inner_texts() == ["0.833", "0.167"]
    section(page, "result").get_by_role("button", name="Answers only").click()
    assert shown(page)["ill"] == approx(99 / 101)


def test_assumed_priors_are_owned_up_to_and_give_no_frequencies(visit):
    page = visit(SCREENING.replace("priors: [1, 99]", ""))
    choose(page, test="positive")
    expect(section(page, "result")).to_contain_text("all start equal")
    expect(section(page, "result")).not_to_contain_text("cases like this")


def test_a_tie_and_a_conflict_read_as_what_they_are(visit):
    page = visit("""
        outcomes: [a, b]
        probabilities: {x: {p: [1, 0], q: [0, 1]}, idle: {p: [.5, .5], q: [.5, .5]}, y: {p: [0, 1], q: [1, 0]}}
    """)
    choose(page, idle="p")
    expect(page.locator("[data-kicker]")).to_have_text("A tie")
    choose(page, x="p")
    assert page.locator(".ranking b").all_inner_texts() == ["100%", "ruled out"]
    choose(page, y="p")
    expect(page.locator("[data-sentence]")).to_contain_text("given x: p, y: p.")
    expect(page.locator("[data-probability]")).to_have_count(0)


@pytest.mark.parametrize(
    ("typed", "value", "note"),
    [("37,8", 37.8, "^$"), ("38.5 °C", 38.5, "^$"), ("0", 38, "far from"), ("hot", 38, "“hot”")],
)
def test_a_number_is_read_or_else_explained(visit, typed, value, note):
    page = visit(FEVER)
    page.fill("[name=temperature]", typed)
    assert shown(page)["flu"] == approx(1 / (1 + math.exp(-2 * (value - 38))))
    expect(page.locator("#q0-note")).to_have_text(re.compile(note))


@pytest.mark.parametrize("keys", ["predictors: {age: {kind: binned, cuts: [40]}}", "network: {search: tan}"])
def test_a_binned_number_far_from_the_data_is_pointed_out(visit, keys):
    rows = "".join(f"{20.5 + n},{'PQ'[n > 20]}\n" for n in range(40))
    page = visit(f"data: d.csv\n{keys}", {"d.csv": "age,y\n" + rows})
    for typed, note in [("65", "^$"), ("650", "far from"), ("-1", "far from")]:
        page.fill("[name=age]", typed)
        expect(page.locator("#q0-note")).to_have_text(re.compile(note))


def test_a_long_list_is_searched(visit):
    page = visit(EVERY_KIND, plants())
    page.get_by_label("Search: site").fill("PLOT 1")
    assert page.locator("[name=site] option").all_inner_texts() == ["Not known", "plot 1", "plot 10"]
    page.get_by_label("Search: site").press("Enter")
    expect(page.locator("[name=site]")).to_have_value("plot 1")
    expect(page.locator("[data-progress]")).to_have_text("1 of 9 answered")


def test_the_chart_and_the_arithmetic_lead_from_prior_to_result(visit):
    page = visit(HAIR)
    choose(page, hair="Dark", eye="Blue")
    why = section(page, "why")
    assert why.locator(".steps b").all_inner_texts() == ["50.0%", "55.6%", "71.4%", "71.4%"]
    expect(why.locator(".steps small").nth(2)).to_have_text("odds 2× higher · seen in 5 of its 10 cases")
    why.get_by_text("Show the arithmetic").click()
    expect(why.locator("[data-sum]")).to_contain_text("0.175")
    assert cells(why)[3] == ["= Product", "0.125", "0.02", "0.03"]


def test_the_arithmetic_of_the_answers_alone_has_no_priors_or_costs(visit):
    page = visit("outcomes: [a, b]\npriors: [9, 1]\ncosts: [1, 5]\nprobabilities: {x: {p: [0.2, 0.6], q: [0.8, 0.4]}}")
    choose(page, x="p")
    section(page, "result").get_by_text("Answers only").click()
    why = section(page, "why")
    why.get_by_text("Show the arithmetic").click()
    expect(why.locator("[data-sum]")).to_contain_text("0.8")
    assert [row[1:] for row in cells(why)] == [["1", "1"], ["0.2", "0.6"], ["0.2", "0.6"], ["0.2500", "0.7500"]]


def test_the_interval_agrees_with_sampling_from_the_counts(visit):
    page = visit("outcomes: [a, b]\ncounts: {x: {p: [60, 30], q: [40, 70]}}\npriors: equal")
    choose(page, x="p")
    draw = np.random.default_rng(0)
    a, b = draw.beta(61, 41, 100_000), draw.beta(31, 71, 100_000)
    ends = re.search(r"([\d.]+)% to ([\d.]+)%", page.inner_text("[data-interval]")).groups()
    assert list(map(float, ends)) == approx(np.percentile(100 * a / (a + b), [2.5, 97.5]), abs=0.7)


def test_the_next_question_is_the_most_telling_and_can_be_answered_in_place(visit):
    page = visit("""
        outcomes: [a, b]
        probabilities: {weak: {present: [.6, .5]}, strong: {present: [.9, .1]}, size: {mean: [0, 1], sd: [1, 1]}}
    """)
    offer = section(page, "next")
    expect(offer.locator("p")).to_have_text("strong")
    offer.get_by_role("button", name="present").click()
    assert shown(page)["a"] == approx(0.9)
    expect(offer.locator("p")).to_have_text("size")
    offer.get_by_role("button", name="Answer it").click()
    expect(page.locator("[name=size]")).to_be_focused()
    offer.get_by_role("button", name="Skip").click()
    expect(offer.locator("p")).to_have_text("weak")


def test_a_network_does_not_ask_what_an_answer_has_already_told(visit):
    page = visit("""
        outcome: o
        network:
          o: {states: [a, b], table: [.5, .5]}
          x: {states: [p, q], parents: [o], table: {a: [.9, .1], b: [.1, .9]}}
          echo: {states: [p, q], parents: [x], table: {p: [.99, .01], q: [.01, .99]}}
          weak: {states: [p, q], parents: [o], table: {a: [.7, .3], b: [.4, .6]}}
    """)
    choose(page, x="p")
    expect(section(page, "next").locator("p")).to_have_text("weak")


def test_a_network_explains_away(visit):
    page = visit(GARDEN)
    choose(page, grass="wet")
    assert shown(page)["yes"] == approx(0.3577, abs=5e-5)
    choose(page, sprinkler="off")
    expect(page.locator(".verdict")).to_have_text("rain: yes 100%")


def test_a_network_without_an_outcome_answers_its_form(visit):
    page = visit(GARDEN.replace("outcome: rain", ""))
    expect(section(page, "beliefs")).not_to_contain_text("100")
    choose(page, rain="yes")
    expect(section(page, "beliefs")).to_contain_text("100")


def test_scores_are_not_called_chances(visit):
    page = visit("method: fisher\ntokens: {spam: [win, win, cash], ham: [lunch, cash]}")
    page.fill("[name=text]", "win cash")
    expect(page.locator("[data-kicker]")).to_have_text("Highest score")
    expect(section(page, "result")).not_to_contain_text("%")


def test_every_number_follows_edited_priors_until_they_are_reset(visit):
    page = visit(HAIR)
    choose(page, hair="Dark", eye="Blue")
    page.get_by_label("Prior: French").fill("25")
    assert shown(page)["French"] == approx(25 / 55)
    assert cells(page.locator("#reference"))[0][2] == "0.4545"
    page.get_by_label("Prior: French").fill("-1")
    expect(page.locator("#weights-note")).to_contain_text("0 to 100")
    assert shown(page)["French"] == approx(25 / 55)
    page.get_by_role("button", name="Reset priors and costs").click()
    assert shown(page)["French"] == approx(75 / 105)
    expect(page.locator("#weights-note")).to_be_empty()


def test_a_copied_link_restores_the_case(visit, tab):
    page = visit(COSTED)
    choose(page, hair="Light")
    page.get_by_label("Cost: Italian").fill("7")
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("[data-link]")).to_have_text("Copied")
    again = tab(page.evaluate("navigator.clipboard.readText()"))
    assert shown(again) == approx({"French": 15 / 71, "German": 28 / 71, "Italian": 28 / 71})
    expect(again.get_by_label("Cost: Italian")).to_have_value("7")


def test_a_damaged_link_names_what_it_cannot_read(visit):
    page = visit(HAIR, suffix="#a.hair=Green&a.eye=blue&priors=1_x&view=nonsense")
    expect(page.locator("#q0-note")).to_contain_text("“Green”")
    assert shown(page)["French"] == approx(15 / 22)


def test_print_fits_one_page(visit):
    findings = "".join(f"  finding {n}: {{present: [.{n % 8 + 1}, .5]}}\n" for n in range(35))
    answers = "&".join(f"a.finding+{n}=present" for n in range(35))
    page = visit(f"outcomes: [a, b]\nprobabilities:\n{findings}", suffix=f"#{answers}")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4", margin={"top": "1cm", "bottom": "1cm"}))) == 1


def test_a_german_page_has_german_words_and_numbers(visit):
    page = visit(HAIR + "language: de\nwords: {form.title: Ihre Angaben}")
    choose(page, hair="Dark", eye="Blue")
    expect(page.locator("[data-figure]")).to_have_text("71,4 %")
    expect(page.get_by_role("heading", name="Ihre Angaben")).to_be_visible()
    expect(page.locator("footer")).to_contain_text("maschinell übersetzt")
    assert cells(page.locator("#reference"))[0][2] == "0,7143"


def test_a_cost_of_nothing_rules_nothing_out(visit):
    page = visit(SCREENING, suffix="#a.test=positive&costs=1_0")
    assert page.locator(".ranking b").all_inner_texts() == ["1.000", "0.000"]
    page = visit(GARDEN, suffix="#a.grass=wet&a.sprinkler=off&costs=0_1")
    expect(page.locator("[data-sentence]")).to_contain_text("has a prior or a cost of 0")
    assert page.locator(".ranking b").all_inner_texts() == ["–", "ruled out"]


def test_a_tie_that_costs_make_is_put_down_to_them(visit):
    result = section(visit(SCREENING + "costs: [2, 1]\nfocus: none", suffix="#a.test=positive"), "result")
    expect(result).to_contain_text("The costs make these outcomes weigh the same")
    expect(result).not_to_contain_text("Costs change the decision")


AGES = {
    "rows.csv": "age,survived\n"
    + "".join(f"{age},{int(age < 20)}\n" for age in [2, 50, 9, 33, 15, 71, 24, 40, 18, 62, 5, 27] * 5)
}


@pytest.mark.parametrize(("header", "verdict"), [("survived", "survived: 1"), ("Survived?", "Survived? 1")])
def test_an_outcome_that_is_only_a_code_is_named_with_its_column(visit, header, verdict):
    files = {"rows.csv": AGES["rows.csv"].replace("survived", header)}
    expect(visit("data: rows.csv", files, "#a.age=5").locator("[data-verdict]")).to_have_text(verdict)


def test_a_number_below_0_is_unusual_where_the_data_has_none(visit):
    expect(visit("data: rows.csv", AGES, "#a.age=-5").locator("[data-notes]")).to_contain_text("confirm it: age")


def test_the_accuracy_beside_the_result_is_that_of_the_pages_decisions(visit):
    rows = {"rows.csv": "x,y\n" + "p,a\n" * 60 + "p,b\n" * 10 + "q,a\n" * 10 + "q,b\n" * 20}
    expect(section(visit("data: rows.csv\ncosts: [1, 99]", rows), "result")).to_contain_text("right 30.0% of the time")


def test_a_model_no_better_than_guessing_says_so_beside_its_result(visit):
    rows = {"rows.csv": "x,y\n" + "p,a\np,b\nq,a\nq,b\n" * 10}
    expect(section(visit("data: rows.csv", rows), "result")).to_contain_text("not clearly better than guessing")


def test_ranges_have_the_pages_decimal_mark(visit):
    page = visit("data: rows.csv\nlanguage: de\npredictors: {age: {kind: binned, cuts: [19.125]}}", AGES)
    assert [row[0] for row in cells(page.locator("#reference"))] == ["< 19,125", "≥ 19,125"]


def test_a_search_takes_words_in_any_order_and_says_when_nothing_matches(visit):
    page = visit(EVERY_KIND, plants())
    page.get_by_label("Search: site").fill("10 plot")
    assert page.locator("[name=site] option").all_inner_texts() == ["Not known", "plot 10"]
    expect(page.get_by_text("Nothing matches.")).to_be_hidden()
    page.get_by_label("Search: site").fill("meadow")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()


def test_why_names_the_range_that_a_number_is_counted_with(visit):
    page = visit("data: d.csv\npredictors: {x: {kind: binned, cuts: [2]}}", {"d.csv": "x,y\n1,P\n1.5,P\n3,Q\n"})
    page.fill("[name=x]", "0.7")
    expect(page.locator(".steps")).to_contain_text("< 2: seen in 2 of its 2 cases")


def test_a_long_list_of_pictures_starts_with_not_known(visit):
    names = [f"leaf{n}" for n in range(30)]
    spec = {
        "outcomes": ["a", "b"],
        "counts": {"leaf": {name: [1, 2] for name in names}},
        "predictors": {"leaf": {"attributes": {name: {"image": "leaf.svg"} for name in names}}},
    }
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'
    page = visit(json.dumps(spec), {"leaf.svg": picture})
    assert page.locator(".choice").all_inner_texts() == ["Not known", *names]
    expect(page.get_by_label("Not known")).to_be_checked()

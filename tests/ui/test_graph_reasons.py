"""What a network's page says moved, and why. The figures are the textbook's, or sums over the joint distribution."""

import pytest
from playwright.sync_api import expect

from support import ROOT
from ui.samples import choose, section
from ui.test_access import violations
from ui.test_graph import LAWN, card, figures, state
from ui.test_widget import host  # noqa: F401

CHEST = (ROOT / "models/chest-clinic.yaml").read_text(encoding="utf-8")


def test_watched_nodes_and_the_largest_changes_show_before_and_after(visit):
    page = visit("watch: [rain]" + LAWN)
    state(page, "grass", "wet").click()
    pinned = page.locator("[data-pinned] .shift")
    changes = page.locator("[data-changes] li")
    expect(pinned).to_have_text(["yes 20.0% → 35.8%", "no 80.0% → 64.2%"])
    expect(changes).to_have_text(["sprinkler: on 32.2% → 64.7%"])
    state(page, "sprinkler", "off").click()
    expect(pinned.first).to_have_text("yes 20.0% → 100%")
    page.get_by_role("button", name="Last step").click()
    expect(pinned.first).to_have_text("yes 35.8% → 100%")


def test_a_picked_node_says_what_each_observation_did_and_what_to_ask(visit):
    page = visit(LAWN, suffix="#a.grass=wet&a.moon=full")
    card(page, "rain").locator(".name").click()
    expect(page.locator("[data-effects] li")).to_have_text(["grass: wet 20.0% → 35.8%"])
    expect(page.locator("[data-idle]")).to_contain_text("moon: full")
    # The rain has 0.9407 bits of doubt. With the sprinkler on it has 0.0589, and with it off it has none.
    expect(page.locator("[data-questions] li")).to_have_text(["sprinkler 95.9% of the doubt"])
    page.locator(".picked select").select_option("no")
    expect(page.locator("[data-effects] li")).to_have_text(["grass: wet 80.0% → 64.2%"])
    page.click("[data-likeliest]")
    page.click(".picked summary")
    assert violations(page) == []


def test_weighted_evidence_is_entered_checked_and_kept_in_a_link(visit, tab):
    page = visit(LAWN)
    card(page, "rain").locator(".name").click()
    page.click(".picked summary")
    page.get_by_label("Weight of yes").fill("-1")
    page.click("[data-apply]")
    expect(page.locator(".picked .problem")).to_contain_text("0 or more")
    page.get_by_label("Weight of yes").fill("4")
    page.keyboard.press("Enter")
    expect(figures(page, "rain")).to_have_text(["50.0%", "50.0%"])
    expect(page.locator("[name=rain]:checked")).to_have_count(0)
    page.locator("[data-link]").first.click()
    page = tab(page.url)
    page.get_by_role("button", name="Clear rain: yes ×4, no ×1").click()
    expect(figures(page, "rain")).to_have_text(["20.0%", "80.0%"])


def test_unticking_a_state_rules_it_out(visit):
    page = visit("network: {cap: {states: [red, orange, brown], table: [0.1, 0.3, 0.6]}}")
    card(page, "cap").locator(".name").click()
    page.click(".picked summary")
    page.get_by_role("checkbox", name="brown").uncheck()
    page.click("[data-apply]")
    expect(figures(page, "cap")).to_have_text(["25.0%", "75.0%", "0%"])
    expect(page.locator(".observed")).to_have_text("cap: red or orange")


def test_the_likeliest_scenario_follows_the_evidence(visit):
    page = visit(LAWN, suffix="#a.moon=new")
    page.click("[data-likeliest]")
    expect(page.locator(".scenario p")).to_contain_text("48.0%")
    state(page, "grass", "wet").click()
    expect(page.locator(".scenario p")).to_contain_text("64.2%")
    assert sorted(page.locator(".state.likeliest span").all_inner_texts()) == ["new", "no", "on", "wet"]


def test_the_outcomes_card_can_be_observed_and_the_result_says_so(visit):
    page = visit("outcome: rain" + LAWN)
    assert section(page, "graph").bounding_box()["y"] < section(page, "form").bounding_box()["y"]
    state(page, "rain", "yes").click()
    expect(figures(page, "grass").first).to_have_text("80.2%")
    expect(page.locator("[data-notes]")).to_contain_text("suppose “rain: yes”")
    page.get_by_role("button", name="Reset", exact=True).first.click()
    expect(figures(page, "grass").first).to_have_text("44.8%")


def test_a_node_that_is_not_asked_is_neither_observed_by_a_click_nor_suggested(visit):
    page = visit(CHEST)
    state(page, "Tuberculosis or cancer", "yes").click()
    expect(page.locator(".picked h3")).to_have_text("Tuberculosis or cancer")
    expect(page.locator(".node.known")).to_have_count(0)
    expect(page.locator("[name=either]").first).to_be_hidden()
    card(page, "Lung cancer").locator(".name").click()
    expect(page.locator("[data-questions] button")).to_have_text(["X-ray", "Smoker", "Short of breath"])


@pytest.mark.parametrize("way", ["compact", "hide", "sections"])
def test_without_its_graph_a_network_still_has_a_result(visit, build, host, way):  # noqa: F811
    if way == "sections":
        build(LAWN, name="lawn")
        page = host('<script src="lawn.widget.js"></script><bayes-page model="lawn" sections=""></bayes-page>')
    else:
        page = visit("hide: [graph]" + LAWN) if way == "hide" else visit(LAWN, suffix="?compact")
    expect(section(page, "graph")).to_be_hidden()
    choose(page, grass="wet")
    expect(section(page, "beliefs").locator(".shift").first).to_be_visible()
    expect(section(page, "beliefs").locator(".shift").first).to_have_text("yes 20.0% → 35.8%")
    choose(page, rain="no", sprinkler="off")
    expect(page.locator("[data-impossible]")).to_be_visible()


def test_with_an_outcome_only_watched_nodes_stand_beside_the_form(visit):
    page = visit("outcome: rain\nwatch: [sprinkler]" + LAWN, suffix="#a.grass=wet")
    shown = section(page, "beliefs").locator(".belief:visible .shift")
    expect(shown).to_have_text(["on 32.2% → 64.7%", "off 67.8% → 35.3%"])


def test_on_a_phone_the_compact_view_keeps_the_watched_chances_in_sight(visit):
    page = visit(CHEST, suffix="?compact", viewport={"width": 390, "height": 640})
    first = page.locator(".beliefs .shift").first
    expect(first).to_be_in_viewport(ratio=1)
    page.locator(".question").last.locator("input").first.check()
    expect(first).to_have_text("yes 1.0% → 1.9%")
    expect(first).to_be_in_viewport(ratio=1)

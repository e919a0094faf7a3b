"""A network's graph stays readable and safe to click: when it is large, on a phone, and on paper."""

import json

import pytest
from playwright.sync_api import expect

from support import ROOT
from ui.samples import choose, section
from ui.test_graph import ALARM, card, state
from ui.test_graph_reasons import CHEST

HEPAR = {"hepar2.bif.gz": (ROOT / "benchmarks/networks/hepar2.bif.gz").read_bytes()}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
# Two taps in one place, from a browser that does not count them.
TAP_TWICE = """(card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  const tap = { bubbles: true, detail: 1, clientX: x + width / 2, clientY: y + height / 2 };
  for (const target of [card, card.querySelector(".state")]) {
    const event = new MouseEvent("click", tap);
    Object.defineProperty(event, "timeStamp", { value: target === card ? 1000 : 1200 });
    target.dispatchEvent(event);
  }
}"""
CUT_CARDS = """(cards) => cards.filter((card) => [card, ...card.querySelectorAll(".name, span")].some(
  (part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1,
)).map((card) => card.ariaLabel)"""


def test_a_double_click_from_afar_observes_nothing_and_from_near_observes_once(visit):
    page = visit("network: hepar2.bif.gz", HEPAR)
    for name in ["Cirrhosis", "bilirubin", "PBC", "ggtp"]:
        page.click("[data-fit]")
        card(page, name).dblclick()
        expect(page.locator(".picked h3")).to_have_text(name)
        expect(page.locator(".node.known")).to_have_count(0)
    page.wait_for_timeout(500)
    card(page, "ggtp").locator(".state").first.dblclick()
    expect(page.locator(".node.known .name")).to_have_text(["ggtp"])


def test_on_a_phone_a_double_tap_observes_nothing_and_leaves_states_large_enough(visit):
    page = visit("network: alarm.bif.gz", ALARM, **PHONE)
    card(page, "VENTLUNG").scroll_into_view_if_needed()
    card(page, "VENTLUNG").evaluate(TAP_TWICE)
    assert state(page, "VENTLUNG", "LOW").bounding_box()["height"] >= 44
    expect(page.locator(".node.known")).to_have_count(0)


@pytest.mark.parametrize("options", [{"viewport": {"width": 1280, "height": 720}}, PHONE], ids=["wide", "phone"])
def test_impossible_evidence_is_explained_in_view(visit, options):
    page = visit("network: alarm.bif.gz", ALARM, "#a.VENTALV=ZERO", **options)
    warning = page.locator("[data-conflict]")
    page.get_by_label("Find a card").fill("PVSAT")
    state(page, "PVSAT", "HIGH").click()
    expect(warning).to_contain_text("PVSAT: HIGH, VENTALV: ZERO")
    expect(warning).to_be_in_viewport(ratio=1)
    choose(page, BP="LOW")
    expect(warning).to_be_in_viewport(ratio=1)


def test_a_print_of_a_large_network_has_every_state_and_figure(visit):
    page = visit("network: alarm.bif.gz\noutcome: LVFAILURE", ALARM, "#a.HISTORY=TRUE")
    page.emulate_media(media="print")
    expect(state(page, "LVFAILURE", "TRUE").locator("b")).to_have_css("font-size", "13px")
    listed = section(page, "beliefs").locator(".belief:visible")
    expect(listed).to_have_count(37)
    # 0.05 × 0.9 against 0.95 × 0.01.
    expect(listed.filter(has_text="LVFAILURE").locator(".shift").first).to_have_text("TRUE 5.0% → 82.6%")


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "phone"])
def test_cards_show_their_whole_names_and_states(visit, options):
    labels = [
        "Coolant pump pressure (primary loop)",
        "Coolant pump pressure (secondary loop)",
        "MAXIMUM_WORKING_TEMPERATURE_OF_THE_MAIN_WINDING",
        "A label that runs on for so long that no card of any sensible width could hold it on two lines",
    ]
    states = ["well above the permitted range (primary sensor)", "ok"]
    nodes = {f"n{at}": {"label": label, "states": states, "table": [0.5, 0.5]} for at, label in enumerate(labels)}
    page = visit(json.dumps({"network": nodes}), suffix=f"#a.n0={states[0]}", **options)
    expect(page.locator(".stage[style]")).to_be_visible()
    assert page.locator(".node").evaluate_all(CUT_CARDS) == []


def test_search_finds_words_steps_through_matches_and_says_when_there_are_none(visit):
    page = visit("network: hepar2.bif.gz", HEPAR)
    search = page.get_by_label("Find a card")
    picked = page.locator(".picked h3")
    status = page.locator("[data-matches]")
    for text in ["upper pain", "Pain upper", "upper-pain"]:
        search.fill("zzz")
        expect(status).to_have_text("Nothing matches.")
        search.fill(text)
        expect(picked).to_have_text("upper_pain")
    search.fill("pain")
    expect(picked).to_have_text("pain")
    search.press("Enter")
    expect(status).to_have_text("2 of 3")
    expect(picked).to_have_text("upper_pain")
    page.get_by_label("Next match").click()
    expect(card(page, "pain_ruq")).to_be_in_viewport()
    search.press("Shift+Enter")
    expect(status).to_have_text("2 of 3")


def test_on_a_phone_a_small_network_opens_whole_with_states_to_tap(visit):
    page = visit(CHEST, **PHONE)
    stage = page.locator(".stage.column")
    assert stage.evaluate("(box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]") == [0, 0]
    assert min(row.bounding_box()["height"] for row in page.locator(".state").all()) >= 30
    state(page, "Smoker", "yes").tap()
    expect(state(page, "Lung cancer", "yes")).to_contain_text("10.0%")

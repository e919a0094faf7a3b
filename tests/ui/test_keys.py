"""The page of an identification key, its groups, and the form for uncertain answers."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support import HAIR
from ui.samples import downloaded, section

KEY = """
traits: |
  tree,  foliage,   edge,                     length,  description, image
  Beech, deciduous, smooth; toothed (rarely), 4-10 cm, Wavy.,       leaf.svg
  Birch, deciduous, toothed,                  3-7 cm,  Pointed.,    leaf.svg
  Holly, evergreen, spiny,                    8-12 cm, Glossy.,     leaf.svg
group_by: foliage
"""
FILES = {"leaf.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'}


def test_candidates_say_what_is_against_them_and_can_be_compared(visit):
    page = visit(KEY, FILES, "#a.edge=spiny")
    expect(page.locator("[data-outcome=Holly]")).to_contain_text("No answer speaks against it.")
    expect(page.locator("[data-outcome=Beech]")).to_contain_text("edge: spiny (it has smooth, toothed (rarely))")
    page.get_by_role("button", name="Compare: Birch").click()
    expect(page.locator(".compare thead th")).to_have_text(["Character", "Holly", "Birch"])
    expect(page.locator(".compare thead img")).to_have_count(2)
    expect(page.locator("[data-apart]")).to_have_text("To tell them apart, look at: edge, length.")


def test_a_group_may_be_the_headline_and_the_subject_of_why(visit):
    page = visit(KEY + "focus: deciduous", FILES, "#a.edge=spiny")
    expect(page.locator(".verdict")).to_have_text("deciduous 3.3%")  # 2 × 0.05 / 3.
    expect(page.locator(".steps b")).to_have_text(["66.7%", "3.3%", "3.3%"])
    expect(page.locator("[data-group=evergreen] b")).to_have_text("96.7%")


def test_a_batch_has_each_groups_total(visit):
    page = visit(KEY, FILES)
    box = section(page, "batch")
    box.locator("textarea").fill("edge,length\nspiny,")
    box.locator("[data-run]").click()
    row = dict(zip(*downloaded(page, box), strict=True))
    assert float(row["Total: deciduous (With priors)"]) == pytest.approx(2 * 0.05 / 3, abs=1e-6)
    assert row["Decision"] == "Holly"


def test_the_next_character_is_the_one_that_separates_best_and_is_answered_in_its_box(visit):
    page = visit(KEY, FILES)
    box = page.locator("[data-section=next]")
    expect(page.locator("#next-question")).to_have_text("edge")  # The lengths overlap, and the edges hardly do.
    box.get_by_role("button", name="toothed", exact=True).click()
    expect(page.locator("#next-question")).to_have_text("length")
    box.locator("input").fill("9.5")
    box.locator("input").press("Enter")
    expect(page.locator("[name=length]")).to_have_value("9.5")
    expect(page.locator("[data-verdict]")).to_have_text("Beech")  # A Birch is never so long.


def test_a_widget_keeps_a_group_as_its_headline(build, tab, tmp_path):
    build(KEY + "focus: deciduous", FILES)
    host = tmp_path / "site/host.html"
    host.write_text(
        '<bayes-page model="model" answers="edge=spiny"></bayes-page><script src="model.widget.js"></script>'
    )
    page = tab(host.as_uri(), allowed=host.parent.as_uri())
    expect(page.locator(".verdict")).to_have_text("deciduous 3.3%")
    expect(page.locator(".compare thead th")).to_have_text(["Character", "Holly", "Beech"])


def test_ticks_and_sureness_make_an_answer_that_a_link_keeps(visit):
    page = visit(HAIR + "smoothing: none\nuncertain: true")
    eye = page.locator(".question").nth(1)
    eye.get_by_role("button", name="Not sure?").click()
    eye.get_by_role("checkbox", name="Blue").check()
    eye.get_by_role("checkbox", name="Brown").check()
    expect(page.locator("[data-outcome=German] b")).to_have_text("20.0%")  # 4 of 8 + 4 + 8.
    eye.get_by_role("combobox").select_option(label="a guess")
    page.get_by_role("button", name="Copy link").click()
    page.reload()
    expect(page.locator("[data-outcome=German] b")).to_have_text("28.0%")  # 7 of 9 + 7 + 9.
    expect(page.locator(".steps")).to_contain_text("eye: Blue or Brown (a guess)")
    expect(eye.locator(".doubts .chosen")).to_have_text(["Blue", "Brown"])
    expect(eye.locator(".problem")).to_be_empty()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_in_a_key(visit, scheme, width):
    page = visit(KEY, FILES, "#a.edge=spiny|smooth", color_scheme=scheme, viewport={"width": width, "height": 800})
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width

"""What an author can change, and what a spec can never do."""

import pytest

from bayespage.render import list_page_inputs
from bayespage.spec.loading import load_spec
from ui.samples import EVERY_KIND, HAIR, PNG, plants, shown


def test_prose_runs_nothing_and_requests_nothing(visit):
    page = visit(
        HAIR
        + """description: |
  <script>document.title = 1</script> <img src="dot.png" alt='a src="x" >' onload="document.title = 2">
  [link](javascript:alert(1)) ![far](https://example.org/a.png) <p style="background: url(//example.org)">
""",
        {"dot.png": PNG},
    )
    assert page.title() == "Hair and eye"
    assert page.locator("header img").evaluate_all("all => all.map(image => image.naturalWidth)") == [1]
    assert page.locator("header .prose [href]").all_inner_texts() == ["far"]


def test_labels_stay_text(visit):
    page = visit("""
        title: </title><b>
        outcomes: [__proto__, "</script><img src=x>"]
        probabilities: {querySelector: {"<!--<script>": [.8, .2], "{n}": [.2, .8]}, data: {present: [.5, .4]}}
        words: {form.unknown: <i>, number.decimal: <u>}
    """)
    page.get_by_role("radio", name="<!--<script>").check()
    assert shown(page)["__proto__"] == pytest.approx(0.8)
    assert page.locator("img, i, u, h1 b").count() == 0


def test_the_policy_refuses_a_script_that_is_not_the_pages_own(visit):
    page = visit(HAIR, refusals=True)
    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None


def test_hidden_sections_take_their_scripts_and_words_with_them(build, visit):
    spec = HAIR + "hide: [why, next, assumptions, card, tables, reference, batch, code]"
    html = build(spec)[".html"]
    assert not any(text in html for text in ("sections.batch", "Cases read", 'id="reference"', "kinds.gaussian"))
    assert shown(visit(spec, suffix="#a.hair=Dark"))["French"] == pytest.approx(15 / 27)


def test_overrides_replace_a_partial_and_add_styles(visit, write):
    files = {
        "own/page/header.html": "<h1>Our {{ page.title | upper }}</h1>",
        "own/styles/custom.css": "h1 { top: 7px }",
    }
    page = visit(EVERY_KIND + "templates: own\ntitle: plants", plants() | files)
    assert page.inner_text("h1") == "Our PLANTS"
    assert page.evaluate("getComputedStyle(document.querySelector('h1')).top") == "7px"
    inputs = list_page_inputs(load_spec(write(EVERY_KIND + "templates: own")))
    assert [path.name for path in inputs] == ["dot.png", "header.html", "custom.css"]

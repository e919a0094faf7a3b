"""The page reads units and thousands as the command does, and its interval counts people."""

import re

import pytest
from playwright.sync_api import expect

from runtime.test_answers import UNITS
from ui.samples import cells
from ui.test_batch import run_batch


def test_a_plainly_typed_unit_sets_the_switch(visit):
    page = visit(UNITS)
    field = page.locator(".question", has=page.locator("[name=heat]"))
    field.locator("input").press_sequentially("100.4F")
    expect(field.locator("select")).to_have_value("°F")
    expect(field.locator("[data-converted]")).to_have_text("= 38 °C")
    field.locator("input").fill("39 c")
    expect(field.locator("select")).to_have_value("°C")
    expect(field.locator("input")).to_have_value("39")


def test_an_attribute_that_is_a_number_may_have_a_thousands_mark(visit):
    page = visit("outcomes: [a, b]\nprobabilities: {dose: {'600': [0.2, 0.6], '1200': [0.8, 0.4]}}")
    [row] = cells(run_batch(page, "dose\tmass\n1,200\t61.5"))
    assert float(row[-3]) == pytest.approx(2 / 3, abs=5e-5)


def test_copies_of_a_visit_do_not_narrow_the_interval(visit):
    def read_interval(visits):
        people = [("p", "a")] * 60 + [("q", "a")] * 40 + [("p", "b")] * 30 + [("q", "b")] * 70
        rows = "".join(f"n{person},{x},{y}\n" * visits for person, (x, y) in enumerate(people))
        page = visit("data: d.csv\ngroup: who\ncalibrate: false", {"d.csv": "who,x,y\n" + rows}, "#a.x=p")
        ends = re.search(r"([\d.]+)% to ([\d.]+)%", page.inner_text("[data-interval]")).groups()
        return list(map(float, ends))

    assert read_interval(10) == pytest.approx(read_interval(1), abs=0.5)

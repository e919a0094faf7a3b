"""What a reader downloads, and how long the page takes to answer in Chromium."""

import gzip
import random
import shutil
import statistics
import time
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import sync_playwright

from inputs import TEXTBOOK, make_input, messages, spec, table
from measure import HERE, SITE, Row, build_command, check_budget, cold

from .commands import cases, training
from .networks import network_file
from .texts import text_spec

# Each step is timed from the event to the end of style and layout.
TIMED = """async (steps) => {
  const times = [];
  for (const step of steps) {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const start = performance.now();
    step();
    document.body.offsetHeight;
    times.push(performance.now() - start);
  }
  return times;
}"""
CLICKS = """[0, 1, 0].flatMap((choice) => [...document.querySelectorAll(".question")].map(
  (question) => () => question.querySelectorAll("[type=radio]")[choice].click()))"""
OBSERVATIONS = """[0, 1, 0].flatMap((state) => [...document.querySelectorAll(".node:not([aria-label=Cirrhosis])")].map(
  (card) => () => card.querySelectorAll(".state")[state].click()))"""
KEYS = """[...text].map((letter) => () => {
  const box = document.querySelector(".question textarea");
  box.value += letter;
  box.dispatchEvent(new Event("input"));
})"""


def chromium(playwright):
    """Launch the system's Chromium, or else Playwright's."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


def build_page(model):
    """Build a spec, and return the path of its page."""
    cold(build_command(model))()
    return SITE / f"{model.stem}.html"


@contextmanager
def open_page(model):
    """Build a spec, and yield a browser tab that shows its page."""
    page = build_page(model)
    with sync_playwright() as playwright:
        tab = chromium(playwright).new_page()
        tab.goto(page.as_uri())
        yield tab


def slow_step(work, tab, steps, text=""):
    """Time some steps in a tab, and return the row that holds their 95th percentile to one frame."""
    times = tab.evaluate(f"(text) => ({TIMED})({steps})", text)
    return check_budget(f"{work} (95th percentile)", statistics.quantiles(times, n=20)[-1], 16, "ms")


def intents():
    """Return the spec of a text model with 77 outcomes. Generated words make its page larger than real ones do."""
    return text_spec(make_input("intents.csv", partial(messages, 10_000, outcomes=77, vocabulary=2400)), calibrate=True)


def sizes():
    def kilobytes(model):
        return len(gzip.compress(build_page(model).read_bytes(), compresslevel=6)) / 1000

    yield check_budget("The hair and eye page, gzipped", kilobytes(HERE.parent / "models/hair-counts.yaml"), 30, "kB")
    yield Row("A page of 2,400 generated words and 77 outcomes, gzipped", f"{kilobytes(intents()):.1f} kB")


def time_opening(work, page):
    """Return the row for how long Chromium takes to load a page and start its calculator."""
    with sync_playwright() as playwright:
        tab = chromium(playwright).new_page()
        start = time.perf_counter()
        tab.goto(page.as_uri(), timeout=120_000)
        tab.locator(".ready [data-progress]:not(:empty)").wait_for()
        return Row(work, f"{time.perf_counter() - start:.2f} s")


def columns():
    """Measure the page of 3,000 columns of attributes and 3,000 of numbers."""
    data = make_input("columns.csv", partial(table, 500, 3000, 3000)).name
    for work, keys in {"The page of 6,000 columns": TEXTBOOK, "The same, calibrated": {}}.items():
        page = build_page(spec("columns", data=data, outcome="outcome", **keys))
        yield check_budget(work, page.stat().st_size / 1e6, 2, "MB")
        yield time_opening("Opening it", page)


def numbers():
    """Build and open a model of half the stated limit, and one at the limit. Each column gives a million numbers."""
    for millions in (10, 20):
        rows = partial(table, 200_000, millions, 0, outcomes=500, attributes=2000)
        data = make_input(f"numbers-{millions}m.csv", rows).name
        kinds = {f"c{column}": {"kind": "categorical"} for column in range(millions)}
        build = cold(build_command(spec("numbers", data=data, outcome="outcome", predictors=kinds)))()
        yield check_budget(f"Memory to build {millions} million numbers", build.megabytes, 100 * millions, "MB")
        page = SITE / "numbers.html"
        yield time_opening(f"Opening its page of {page.stat().st_size / 1e6:.0f} MB", page)


def answers():
    """Time answers on seeded counts in the shape of the soybean data: 35 questions and 19 outcomes."""
    draw = random.Random(0)
    counts = {
        f"question {p}": {f"answer {a}": [draw.randrange(30) for _ in range(19)] for a in range(size)}
        for p, size in enumerate([7, *draw.choices([2, 3, 4], k=34)])
    }
    with open_page(spec("soybean", outcomes=[f"disease {o}" for o in range(19)], counts=counts)) as tab:
        yield slow_step("An answer on a 35 × 19 page", tab, CLICKS)
        tab.evaluate("document.querySelector('[type=checkbox]').click()")
        yield slow_step("The same, with the reference table filtered", tab, CLICKS)


def time_typing():
    """Time each key press in a text model's box."""
    with open_page(intents()) as tab:
        yield slow_step("A key on that text page", tab, KEYS, messages(1, 40, vocabulary=2400)["text"][0].as_py())


def time_observations():
    """Time clicks on a network's cards until all are observed, with reasons and the likeliest scenario open."""
    network = network_file("hepar2").name
    watch = ["PBC", "Steatosis", "ChHepatitis"]
    for work, keys in {"with an outcome": {"outcome": "Cirrhosis"}, "with none": {}}.items():
        with open_page(spec("hepar2", network=network, watch=watch, **keys)) as tab:
            tab.get_by_label("Find a card").fill("Cirrhosis")
            tab.click("[data-likeliest]")
            yield slow_step(f"An observation on hepar2's page of 70 nodes, {work}", tab, OBSERVATIONS)
            assert tab.locator(".node.known").count() == 69
            assert tab.locator("[data-effects] li").count() > 0


def batch():
    """Time a file of cases that is dropped on the page."""
    with open_page(spec("training", data=training().name, outcome="outcome")) as tab:
        path = cases(100_000)
        start = time.perf_counter()
        tab.locator("[type=file]").set_input_files(path)
        tab.get_by_text("Cases read: 100,000").wait_for()
        yield Row("A file of 100,000 cases × 20 columns in the page", f"{time.perf_counter() - start:.2f} s")


BENCHMARKS = {
    "sizes": sizes,
    "columns": columns,
    "numbers": numbers,
    "answers": answers,
    "typing": time_typing,
    "observing": time_observations,
    "batch": batch,
}

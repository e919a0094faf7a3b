"""What a reader downloads, and how long the page takes to answer in Chromium."""

import gzip
import random
import shutil
import statistics
import time
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import sync_playwright

from inputs import TEXTBOOK, made, messages, spec, table
from measure import HERE, SITE, Row, budgeted, building, cold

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
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


def built(model):
    cold(building(model))()
    return SITE / f"{model.stem}.html"


@contextmanager
def opened(model):
    page = built(model)
    with sync_playwright() as playwright:
        tab = chromium(playwright).new_page()
        tab.goto(page.as_uri())
        yield tab


def slow_step(work, tab, steps, text=""):
    times = tab.evaluate(f"(text) => ({TIMED})({steps})", text)
    return budgeted(f"{work} (95th percentile)", statistics.quantiles(times, n=20)[-1], 16, "ms")


def intents():
    """Generated words are spread over more outcomes than real ones, so this page is larger than banking77's."""
    return text_spec(made("intents.csv", partial(messages, 10_000, outcomes=77, vocabulary=2400)), calibrate=True)


def sizes():
    def kilobytes(model):
        return len(gzip.compress(built(model).read_bytes())) / 1000

    yield budgeted("The hair and eye page, gzipped", kilobytes(HERE.parent / "models/hair-counts.yaml"), 30, "kB")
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
    data = made("columns.csv", partial(table, 500, 3000, 3000)).name
    for work, keys in {"The page of 6,000 columns": TEXTBOOK, "The same, calibrated": {}}.items():
        page = built(spec("columns", data=data, outcome="outcome", **keys))
        yield budgeted(work, page.stat().st_size / 1e6, 2, "MB")
        yield time_opening("Opening it", page)


def numbers():
    """Build and open a model of half the stated limit, and one at the limit. Each column gives a million numbers."""
    for millions in (10, 20):
        rows = partial(table, 200_000, millions, 0, outcomes=500, attributes=2000)
        data = made(f"numbers-{millions}m.csv", rows).name
        kinds = {f"c{column}": {"kind": "categorical"} for column in range(millions)}
        build = cold(building(spec("numbers", data=data, outcome="outcome", predictors=kinds)))()
        yield budgeted(f"Memory to build {millions} million numbers", build.megabytes, 100 * millions, "MB")
        page = SITE / "numbers.html"
        yield time_opening(f"Opening its page of {page.stat().st_size / 1e6:.0f} MB", page)


def answers():
    """Seeded counts in the shape of the soybean data: 35 questions of 2 to 7 answers, and 19 outcomes."""
    draw = random.Random(0)
    counts = {
        f"question {p}": {f"answer {a}": [draw.randrange(30) for _ in range(19)] for a in range(size)}
        for p, size in enumerate([7, *draw.choices([2, 3, 4], k=34)])
    }
    with opened(spec("soybean", outcomes=[f"disease {o}" for o in range(19)], counts=counts)) as tab:
        yield slow_step("An answer on a 35 × 19 page", tab, CLICKS)
        tab.evaluate("document.querySelector('[type=checkbox]').click()")
        yield slow_step("The same, with the reference table filtered", tab, CLICKS)


def typing():
    with opened(intents()) as tab:
        yield slow_step("A key on that text page", tab, KEYS, messages(1, 40, vocabulary=2400)["text"][0].as_py())


def observing():
    """Each click is on a card, with a node's reasons and the likeliest scenario open. At the most, all are observed."""
    network = network_file("hepar2").name
    watch = ["PBC", "Steatosis", "ChHepatitis"]
    for work, keys in {"with an outcome": {"outcome": "Cirrhosis"}, "with none": {}}.items():
        with opened(spec("hepar2", network=network, watch=watch, **keys)) as tab:
            tab.get_by_label("Find a card").fill("Cirrhosis")
            tab.click("[data-likeliest]")
            yield slow_step(f"An observation on hepar2's page of 70 nodes, {work}", tab, OBSERVATIONS)
            assert tab.locator(".node.known").count() == 69
            assert tab.locator("[data-effects] li").count() > 0


def batch():
    with opened(spec("training", data=training().name, outcome="outcome")) as tab:
        path, start = cases(100_000), time.perf_counter()
        tab.locator("[type=file]").set_input_files(path)
        tab.get_by_text("Cases read: 100,000").wait_for()
        yield Row("A file of 100,000 cases × 20 columns in the page", f"{time.perf_counter() - start:.2f} s")


BENCHMARKS = {
    "sizes": sizes,
    "columns": columns,
    "numbers": numbers,
    "answers": answers,
    "typing": typing,
    "observing": observing,
    "batch": batch,
}

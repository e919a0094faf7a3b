"""How long the page of a large identification key takes to answer in Chromium."""

import random
import statistics

import pyarrow as pa

from inputs import make_input, spec
from measure import check_budget

from .pages import CLICKS, TIMED, open_page

SPECIES = 2000


def matrix():
    """Return seeded traits: 90 characters of 2 to 7 states, and 10 sizes. A tenth of the cells are not known."""
    draw = random.Random(0)

    def states(size):
        return "; ".join(f"state {n}" for n in draw.sample(range(size), draw.choice([1, 1, 2])))

    def sizes():
        low = draw.randint(1, 50)
        return f"{low}-{2 * low}"

    columns = {"species": [f"Species {n}" for n in range(SPECIES)]}
    columns["family"] = [f"Family {n % 40}" for n in range(SPECIES)]
    for character in range(100):
        size = draw.randint(2, 7)
        cells = [states(size) if character < 90 else sizes() for _ in range(SPECIES)]
        columns[f"character {character}"] = ["?" if draw.random() < 0.1 else cell for cell in cells]
    return pa.table(columns)


def redraw():
    """Time each redraw as every character with states is answered, and then changed twice."""
    with open_page(spec("key", traits=make_input("key.csv", matrix).name, group_by="family")) as tab:
        tab.evaluate("""document.querySelectorAll(".question [data-number]").forEach((input) => {
          input.value = "30";
          input.dispatchEvent(new Event("input"));
        })""")
        steps = CLICKS.replace('".question"', '".question:has([type=radio])"')
        times = tab.evaluate(f"({TIMED})({steps})")
    work = "An answer on a key of 2,000 species and 100 characters"
    yield check_budget(f"{work} (median)", statistics.median(times), 50, "ms")
    yield check_budget(f"{work} (95th percentile)", statistics.quantiles(times, n=20)[-1], 50, "ms")


BENCHMARKS = {"redraw": redraw}

"""Building many small pages, and editing one under a live server, beside MkDocs."""

import random
import shutil
import socket
import statistics
import subprocess
import sys
import time

from playwright.sync_api import sync_playwright

from measure import (
    DATA,
    ENVIRONMENT,
    SITE,
    Failed,
    Run,
    bayespage,
    build_command,
    clear_caches,
    cold,
    compare_runs,
    time_sides,
    warm,
)

from .pages import chromium

MKDOCS = [sys.executable, "-m", "mkdocs"]
# By the page's own clock, so that the time it takes to ask is not counted.
READY_AT = "performance.timeOrigin + performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"


def project(count):
    """Write the same small tables as specs in models/ and as Markdown in docs/. Return the folder that has both."""
    folder = DATA / f"project-{count}"
    draw = random.Random(0)
    shutil.rmtree(folder, ignore_errors=True)
    for part in ("models", "docs"):
        (folder / part).mkdir(parents=True)
    (folder / "mkdocs.yml").write_text("site_name: Pages\ntheme: {name: mkdocs, highlightjs: false}\n")
    for number in range(count):
        counts = {
            question: {answer: [draw.randrange(1, 50) for _ in range(3)] for answer in ("low", "middle", "high")}
            for question in ("size", "weight")
        }
        description = f"Some *made-up* counts, set {number}."
        spec = f"title: Page {number}\ndescription: {description}\noutcomes: [a, b, c]\ncounts: {counts}\n"
        page = f"# Page {number}\n\n{description}\n"
        for question, answers in counts.items():
            page += f"\n## {question}\n\n| | a | b | c |\n|---|---|---|---|\n"
            page += "".join(f"| {answer} | {a} | {b} | {c} |\n" for answer, (a, b, c) in answers.items())
        (folder / f"models/page{number}.yaml").write_text(spec)
        (folder / f"docs/page{number}.md").write_text(page)
    return folder


def many():
    """Time a site of 200 pages: from nothing, and again with nothing changed."""
    folder = project(200)
    build = build_command(folder / "models")
    mkdocs = [*MKDOCS, "build", "--quiet", "-f", folder / "mkdocs.yml"]
    ours, unchanged, peer = time_sides(cold(build), warm(build), warm(mkdocs))
    if not len(list(SITE.glob("page*.html"))) == len(list(folder.glob("site/page*/index.html"))) == 200:
        raise Failed("a side did not write 200 pages")
    yield compare_runs("200 small specs to 200 pages", ours, "MkDocs", peer, 1)
    # `mkdocs build --dirty` skips unchanged pages too, but MkDocs warns that the site it leaves is wrong.
    yield compare_runs("The same, with nothing changed", unchanged, "MkDocs", peer, 2)


def reload():
    """Time an edit under each side's live server."""
    folder = project(10)
    clear_caches()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serve = bayespage("serve", folder / "models", "-o", SITE, "--port", port)
    mkdocs = [*MKDOCS, "serve", "--livereload", "-f", folder / "mkdocs.yml", "-a", f"127.0.0.1:{port}"]
    with sync_playwright() as playwright:
        browser = chromium(playwright)
        ours = time_edits(browser.new_page(), serve, port, "page0.html", folder / "models/page0.yaml")
        peer = time_edits(browser.new_page(), mkdocs, port, "page0/", folder / "docs/page0.md")
    yield compare_runs("An edit to the reloaded page, in a site of 10", ours, "`mkdocs serve`", peer, 2)


def time_edits(tab, command, port, page, source):
    """Start a server, and return the median time from saving a new title until Chromium shows it."""
    text = source.read_text()
    times = []
    draw = random.Random(0)
    with subprocess.Popen(list(map(str, command)), env=ENVIRONMENT, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(server, port)
            tab.goto(f"http://127.0.0.1:{port}/{page}")
            for edit in range(7):
                tab.wait_for_timeout(draw.uniform(600, 1100))  # Both servers poll, so edits fall anywhere in a cycle.
                start = time.time()
                source.write_text(text.replace("Page 0", f"Edit {edit}"))
                tab.get_by_role("heading", name=f"Edit {edit}").wait_for()
                tab.wait_for_load_state("domcontentloaded")
                times.append(tab.evaluate(READY_AT) / 1000 - start)
        finally:
            tab.close()
            server.terminate()
    return Run(statistics.median(times))


def wait_for(server, port):
    """Wait until a server listens on its port, and has had time to build."""
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                time.sleep(2)  # Ours listens before its first build is done.
                return
        time.sleep(0.1)
    raise Failed("the server did not start")


BENCHMARKS = {"many": many, "reload": reload}

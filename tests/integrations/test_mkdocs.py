"""Real MkDocs sites, under a subpath."""

import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from integrations.documents import (
    DRY_IF_CLEAR,
    ILL_IF_POSITIVE,
    PRIVATE,
    ROWS,
    SCREENING,
    WEATHER,
    chance,
    fenced,
    find_leaks,
    published,
    put,
    run,
)

PLAIN = "theme: {name: mkdocs, highlightjs: false}\nplugins: [search, bayespage]\n"
MATERIAL = """\
theme: {name: material, font: false, features: [navigation.instant]}
plugins: [search, bayespage]
markdown_extensions: [admonition, pymdownx.superfences]
"""
PAGES = {
    "docs/index.md": f"# Home\n\n[Onward](guide/weather.md)\n\n{fenced(SCREENING)}",
    "docs/guide/weather.md": "# Weather\n\n"
    + fenced("model: model.yaml\nsections: [tables]\nanswers: {sky: grey}")
    + fenced(SCREENING.replace("[1, 99]", "equal")),
    "docs/guide/model.yaml": WEATHER,
    "docs/guide/rows.csv": ROWS,
}


@pytest.fixture
def mkdocs(tmp_path, address, site):
    def built(config, files):
        put(tmp_path, {"mkdocs.yml": f"site_name: Docs\nsite_url: {address}\n{config}", **files})
        return run(tmp_path, "mkdocs", "build", "--strict", "-d", site)

    return built


@pytest.mark.parametrize("directory_urls", ["true", "false"])
@pytest.mark.parametrize("theme", [PLAIN, MATERIAL], ids=["default", "material"])
def test_widgets_work_from_page_to_page(mkdocs, browse, theme, directory_urls):
    result = mkdocs(f"{theme}use_directory_urls: {directory_urls}\n", PAGES)
    assert result.returncode == 0, result.stdout
    page = browse()
    page.wait_for_load_state("networkidle")
    assert chance(page.locator("bayes-page"), "ill", test="positive") == ILL_IF_POSITIVE
    page.evaluate("window.neverReloaded = true")

    page.get_by_role("link", name="Onward").click()
    expect(page.locator("bayes-page")).to_have_count(2)
    weather, screening = page.locator("bayes-page").all()
    assert chance(weather, "dry") == 1 / 2
    assert chance(weather, "dry", sky="clear") == DRY_IF_CLEAR
    expect(weather.locator("[data-section=tables]")).to_be_visible()
    assert chance(screening, "ill", test="positive") == 0.99 / 1.01
    assert page.evaluate("'neverReloaded' in window") == (theme is MATERIAL)

    page.go_back()
    expect(page.locator("bayes-page")).to_have_count(1)
    assert chance(page.locator("bayes-page"), "ill", test="positive") == ILL_IF_POSITIVE


def test_a_blog_post_works_in_its_listing(mkdocs, browse):
    post = f"---\ndate: 2024-01-01\n---\n# Post\n\n{fenced(WEATHER)}"
    files = {"docs/blog/index.md": "# Blog", "docs/blog/posts/one.md": post, "docs/blog/posts/rows.csv": ROWS}
    result = mkdocs(MATERIAL.replace("search", "blog"), files)
    assert result.returncode == 0, result.stdout
    assert chance(browse("blog/").locator("bayes-page"), "dry", sky="clear") == DRY_IF_CLEAR


def test_specs_and_rows_stay_off_the_site_unless_listed(mkdocs, site):
    files = PAGES | {
        "docs/unused/spec.yaml": WEATHER,
        "docs/unused/rows.csv": ROWS,
        "docs/drafts/page.md": fenced(WEATHER),
        "docs/drafts/rows.csv": ROWS,
        "docs/open/page.md": fenced(WEATHER),
        "docs/open/rows.csv": ROWS,
        "docs/included/page.md": '--8<-- "snippet.md"',
        "docs/included/rows.csv": ROWS,
        "snippet.md": fenced(WEATHER),
        "docs/prices.md": "[Prices](prices.csv)",
        "docs/prices.csv": "a,b\n",
        "docs/openapi.yaml": "openapi: 3.1.0\n",
    }
    config = "plugins: [bayespage: {publish: [open/*]}]\ndraft_docs: drafts/page.md\n"
    result = mkdocs(config + "markdown_extensions: [pymdownx.snippets]\n", files)
    assert result.returncode == 0, result.stdout
    kept = {name for name in published(site) if name.endswith((".csv", ".yaml"))}
    assert kept == {"prices.csv", "openapi.yaml", "open/rows.csv"}


def test_data_that_no_working_spec_names_stays_off_the_site(mkdocs, site):
    rows = "who,day\nZebulon,dry\nZebulon,wet\n"
    counts = '{"bayespage":"counts","format":2,"outcomes":["Zebulon"]}'
    private = {
        "old.csv": rows,
        "Old.TSV.gz": rows,
        "old.txt": rows,
        "old.xlsx": rows,
        "other/prices 2.csv": rows,
        "so-far.json": counts,
        "so-far.counts.json.old": counts,
        "faulty.yaml": PRIVATE + "cots: 1",
        "unreadable.yaml": PRIVATE + "[",
        "words.yaml": "tokens: {a: a.txt}\ncots: 1",
        "a.txt": "Zebulon",
        "b.txt": "Zebulon",
        "comments.md": f"<!--\n{fenced('tokens: {b: b.txt}')}-->\n\n<!-- {fenced(PRIVATE)}-->\n\n{fenced(SCREENING)}",
    }
    public = {
        "shop/prices 2.csv": ROWS,
        "chart.csv": ROWS,
        "menu.csv": ROWS,
        "listed.csv": ROWS,
        "chart.js": "draw('chart.csv')",
        "robots.txt": "User-agent: *\nDisallow:\n",
        "settings.json": "{}",
    }
    files = private | public | {"shop/list.md": "We had `old.csv`. See the [prices](<prices 2.csv>)."}
    config = "plugins: [search, bayespage: {publish: [listed.csv]}]\nnav: [shop/list.md, comments.md, Menu: menu.csv]\n"
    result = mkdocs(config, {f"docs/{name}": text for name, text in files.items()})
    assert result.returncode == 0, result.stdout
    assert find_leaks(site) == set()
    assert public.keys() <= published(site)
    assert "`old.csv`" in result.stdout
    assert len(list(site.rglob("*.widget.js"))) == 1


def test_a_table_is_offered_however_the_site_points_to_it(mkdocs, site):
    tables = {"bare.csv", "curl.csv", "script.csv", "footer.csv"}
    files = {f"docs/{name}": ROWS for name in [*tables, "old.csv"]} | {
        "docs/index.md": "<a href=bare.csv>Rows</a>, and not `old.csv`.\n\n    curl -O https://example.org/a/curl.csv",
        "docs/draw.js": "draw(`script.csv`)",
        "own/main.html": """<a href="{{ 'footer.csv' | url }}">Rows</a>""",
    }
    config = "plugins: [bayespage]\nsite_url: https://example.org/a/\ntheme: {name: mkdocs, custom_dir: own}\n"
    assert mkdocs(config, files).returncode == 0
    assert {path.name for path in site.glob("*.csv")} == tables


@pytest.mark.parametrize("nesting", ["", ", pymdownx.superfences"])
def test_typed_rows_stay_nowhere_in_the_site_whatever_holds_them(mkdocs, site, nesting):
    texts = [f"{opening}\n\n{fenced(PRIVATE, '    ')}" for opening in ("!!! note", "- Item", "1. Item\n\n    More.")]
    texts += [fenced(PRIVATE), fenced(PRIVATE, "> "), fenced(PRIVATE, "  "), '--8<-- "docs/part.txt"']
    texts += [fenced(PRIVATE, language='bayespage title="Sky"')]
    files = {f"docs/{number}.md": f"# Page\n\n{text}" for number, text in enumerate(texts)}
    config = f"{PLAIN}markdown_extensions: [admonition, pymdownx.snippets{nesting}]\n"
    result = mkdocs(config, files | {"docs/part.txt": fenced(PRIVATE), "docs/notes.txt": "Notes."})
    assert result.returncode == 0, result.stdout
    assert {"search/search_index.json", "notes.txt"} <= published(site)
    assert all("<bayes-page" in (site / f"{number}/index.html").read_text("utf-8") for number in range(len(texts)))
    assert find_leaks(site) == set()


def test_errors_name_each_page_and_line_and_fail_the_build(mkdocs):
    files = {
        "docs/index.md": "---\ntitle: Home\n---\n\n!!! note\n\n" + fenced(SCREENING + "cots: [1, 2]", "    "),
        "docs/other.md": "# Other\n\n" + fenced("model: bad.yaml"),
        "docs/bad.yaml": "data: absent.csv\n",
    }
    result = mkdocs(MATERIAL, files)
    assert result.returncode == 1
    assert re.search(r"index.md:13: `cots`.*other.md:4: .*bad.yaml:1: ", result.stdout, re.DOTALL), result.stdout
    assert "Traceback" not in result.stdout


def test_serve_watches_specs_and_data_outside_the_docs(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    files = {"mkdocs.yml": f"site_name: Docs\n{PLAIN}", "docs/index.md": fenced("model: ../weather.yaml")}
    put(tmp_path, files | {"weather.yaml": "data: first/*.csv", "first/a.csv": ROWS, "second/a.csv": ROWS})

    def wait_for(word):
        for _ in range(600):
            with suppress(OSError, TypeError):
                script = re.search(r'"([^"]+\.widget\.js)"', urlopen(f"http://{address}/").read().decode())[1]
                if word in urlopen(f"http://{address}/{script}").read().decode():
                    return time.sleep(0.6)  # The watcher takes its first look at a new folder.
            time.sleep(0.1)
        pytest.fail(f"the site never showed {word}")

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address]
    with subprocess.Popen(command, cwd=tmp_path) as server:
        try:
            wait_for("grey")
            put(tmp_path, {"first/a.csv": ROWS.replace("grey", "misty")})
            wait_for("misty")
            put(tmp_path, {"weather.yaml": "data: second/*.csv"})
            wait_for("grey")
            put(tmp_path, {"second/b.csv": ROWS.replace("grey", "stormy")})
            wait_for("stormy")
        finally:
            server.terminate()


def test_the_manual_builds_strictly_with_live_widgets(site, browse):
    result = run(Path(__file__).parents[2], "mkdocs", "build", "--strict", "-d", site)
    assert result.returncode == 0, result.stdout
    assert chance(browse("mkdocs-and-sphinx/").locator("bayes-page").first, "ill", test="positive") == ILL_IF_POSITIVE

"""Real Sphinx sites, from reStructuredText and MyST, under a subpath."""

from textwrap import indent

import pytest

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


def directive(text):
    return f".. bayespage::\n\n{indent(text, '   ')}\n"


PROJECT = {
    "conf.py": 'extensions = ["myst_parser", "bayespage.integrations.sphinx"]\nmyst_fence_as_directive = ["bayespage"]',
    "index.rst": f"Home\n====\n\n{directive(SCREENING)}\n.. toctree::\n\n   guide/weather\n",
    "guide/weather.md": "# Weather\n\n"
    + fenced("model: model.yaml\nanswers: {sky: clear}", language="{bayespage}")
    + fenced("model: model.yaml"),
    "guide/model.yaml": WEATHER.replace("rows.csv", "rows*.csv"),
    "guide/rows.csv": ROWS,
}


@pytest.fixture
def sphinx(tmp_path, site):
    put(tmp_path / "docs", PROJECT)

    def built(*options, files=None, status=0):
        put(tmp_path / "docs", files or {})
        result = run(tmp_path, "sphinx", "-d", "doctrees", *options, "docs", site)
        assert result.returncode == status, result.stdout
        return result.stdout

    return built


@pytest.mark.parametrize(
    ("builder", "path"), [("html", "guide/weather.html"), ("dirhtml", "guide/weather/"), ("singlehtml", "")]
)
def test_widgets_work_with_each_html_builder(sphinx, browse, builder, path):
    sphinx("-W", "-j", "2", "-b", builder)
    assert chance(browse().locator("bayes-page").first, "ill", test="positive") == ILL_IF_POSITIVE
    *_, preset, plain = browse(path).locator("bayes-page").all()
    assert chance(preset, "dry") == DRY_IF_CLEAR
    assert chance(plain, "dry", sky="grey") == 1 / 2


def test_a_second_build_sees_new_data_and_drops_old_scripts(sphinx, browse, site):
    sphinx()
    sphinx(files={"guide/rows2.csv": "sky,day\nclear,wet\nclear,wet\n"})
    assert chance(browse("guide/weather.html").locator("bayes-page").first, "dry") == 3 / 6
    assert len(list(site.rglob("*.widget.js"))) == 2


def test_specs_and_rows_stay_off_the_site(sphinx, site):
    sphinx()
    assert not [name for name in published(site) if name.endswith((".csv", ".yaml"))]
    assert published(site / "_sources") == {"guide/weather.md.txt"}


def test_errors_name_the_file_and_line_and_fail_every_build(sphinx):
    bad = SCREENING + "cots: [1, 2]"
    files = {
        "a.rst": f"A\n=\n\n{directive(bad)}",
        "b.md": f"---\norphan: true\n---\n# B\n\n{fenced(bad, language='{bayespage}')}",
        "c.md": f"# C\n\n{fenced(bad)}",
        "d.rst": "D\n=\n\n.. note::\n\n   .. include:: part.txt\n",
        "part.txt": directive(bad),
    }
    for output in (sphinx(files=files, status=1), sphinx(status=1)):
        for place in ("a.rst:11", "b.md:12", "c.md:9", "part.txt:8"):
            assert f"{place}: `cots`" in output
        assert "Traceback" not in output


def test_other_builders_leave_the_widget_out(sphinx, site):
    sphinx("-W", "-b", "text")
    assert "bayes-page" not in (site / "index.txt").read_text()


@pytest.mark.parametrize("options", [[], ["-j", "2"], ["-b", "singlehtml"]])
def test_typed_rows_stay_nowhere_in_the_output_whatever_holds_them(tmp_path, site, options):
    block = directive(PRIVATE)
    containers = [
        ".. note::",
        ".. only:: latex",
        ".. todo::",
        ".. versionadded:: 1",
        ".. container:: a",
        ".. topic:: A",
    ]
    containers += ["-  Item", "Text.\n\n:Field: Text.", ".. [1] Note.", ".. py:function:: f(x)", "Quoted:"]
    rst = [f"{opening}\n\n{indent(block, '   ')}" for opening in containers]
    rst += [
        block,
        f".. note::\n\n   .. warning::\n\n{indent(block, ' ' * 6)}",
        f".. list-table::\n\n   * - Cell\n\n{indent(block, ' ' * 7)}",
        f".. py:function:: g(x)\n\n   :param x: See :func:`f`.\n\n{indent(block, ' ' * 6)}",
        ".. note::\n\n   .. include:: part.txt\n",
        f".. note::\n\n{indent(directive(PRIVATE + 'cots: 1'), '   ')}",
    ]
    fence = fenced(PRIVATE, language="{bayespage}")
    myst = [fence, f"````{{note}}\n{fence}````", f"- Item\n\n{indent(fence, '  ')}", fenced(PRIVATE, "> ")]
    myst += [f"````{{eval-rst}}\n.. note::\n\n{indent(block, '   ')}````"]
    pages = {f"r{number}.rst": f"Page\n====\n\n{text}" for number, text in enumerate(rst)}
    pages |= {f"m{number}.md": f"# Page\n\n{text}\n" for number, text in enumerate(myst)}
    config = PROJECT["conf.py"] + "\nextensions += ['sphinx.ext.todo']"
    index = "Home\n====\n\n.. toctree::\n   :glob:\n\n   *\n"
    put(tmp_path / "docs", {"conf.py": config, "index.rst": index, "part.txt": block, **pages})
    if not options:
        put(site, {"_sources/r0.rst.txt": block})  # From an earlier build.
    output = run(tmp_path, "sphinx", *options, "docs", site).stdout
    assert output.count("with no outcome") == len(pages) - 1 and "`cots`" in output, output
    assert ".doctrees/r0.doctree" in published(site)
    assert find_leaks(site) == set()


def test_a_directive_that_is_commented_out_stays_nowhere_in_the_output(tmp_path, site):
    block = directive(PRIVATE)
    fence = fenced(PRIVATE, language="{bayespage}")
    comment = f"..\n{indent(block, '   ')}"
    rst = [comment, f".. {block}", block.replace("::", ":"), f".. note::\n\n   Text.\n\n{indent(comment, '   ')}"]
    myst = [indent(fence, "% "), f"<!--\n{fence}-->", f"<!-- {fenced(PRIVATE)}\n-->"]
    pages = {f"r{number}.rst": f"Page\n====\n\n{text}" for number, text in enumerate(rst)}
    pages |= {f"m{number}.md": f"# Page\n\n{text}\n" for number, text in enumerate(myst)}
    index = "Home\n====\n\n.. We use bayespage here.\n\n.. toctree::\n   :glob:\n\n   *\n"
    put(tmp_path / "docs", {"conf.py": PROJECT["conf.py"], "index.rst": index, **pages})
    result = run(tmp_path, "sphinx", "-W", "docs", site)
    assert result.returncode == 0, result.stdout
    assert find_leaks(site) == set()
    assert published(site / "_sources") == {"index.rst.txt"}

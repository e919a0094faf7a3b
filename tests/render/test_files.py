"""The files of a model are small, repeatable, and usable from Node and TypeScript."""

import gzip
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import bayespage
from bayespage.render import render_files
from ui.samples import EVERY_KIND, GARDEN, HAIR, plants


def test_the_same_spec_gives_the_same_bytes_wherever_it_is(build, tmp_path):
    files = build(EVERY_KIND, plants())
    assert build(EVERY_KIND, plants()) == files
    assert not any(tmp_path.name in text for text in files.values())


def test_the_fullest_hair_and_eye_page_is_within_30_kb():
    publication = bayespage.load(Path(__file__).parents[2] / "models/hair-rows.yaml").publication
    page = render_files(publication)[".html"].encode()
    assert len(gzip.compress(page, compresslevel=6)) <= 30_000  # The level that the gzip command uses.


def test_a_wide_model_prints_only_part_of_its_tables(build):
    findings = "".join(f"  q{n}: {{present: {[0.5] * 300}}}\n" for n in range(300))
    html = build(f"outcomes: {[f'o{n}' for n in range(300)]}\nprobabilities:\n{findings}")[".html"]
    assert html.count("<td") < 60_000
    assert "more are not printed here" in html


def test_the_declarations_type_the_names(build, tmp_path):
    compiler = shutil.which("tsc", path=Path(__file__).parents[2] / "node_modules/.bin")
    if compiler is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("`npm ci` installs the TypeScript compiler")
    build(HAIR, name="hair")
    build(GARDEN, name="garden")
    (tmp_path / "site/use.ts").write_text("""
        import hair = require("./hair");
        import garden = require("./garden");
        const chance: number | undefined = hair.explain({eye: "Blue"}).posterior?.French;
        garden.marginals({rain: "yes"});
        // @ts-expect-error
        hair.interpret({ear: "Big"});
    """)
    checked = [compiler, "--noEmit", "--strict", "--module", "nodenext", "use.ts"]
    assert subprocess.run(checked, cwd=tmp_path / "site", capture_output=True, text=True).stdout == ""


def test_node_imports_the_scripts_members_by_name(build, tmp_path):
    build(GARDEN)
    program = 'import all, {marginals} from "./model.js"; console.log(marginals({}).rain.yes, all.interpret({})[0])'
    printed = subprocess.check_output(["node", "--input-type=module", "-e", program], cwd=tmp_path / "site")
    assert list(map(float, printed.split())) == pytest.approx([0.2, 0.2])

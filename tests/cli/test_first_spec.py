"""A newcomer's first spec: the one that `init` writes, and one that an everyday editor saved."""

from pathlib import Path

import pytest

SPEC = "outcomes: [ill, well]\ncounts: {fever: {yes: [4, 1], no: [1, 4]}}\n"


@pytest.mark.parametrize("causes", [["fall", "sport", "traffic"], ["fall; sport", "sport; fall", "traffic"]])
def test_the_spec_from_init_withholds_what_the_bare_file_does(command, causes):
    rows = [f"{causes[n % 3]},{'PQ'[n % 5 < 3]}" for n in range(60)]
    Path("d.csv").write_text("\n".join(["cause,y", *rows, "fell off the ladder at number nine,P"]))
    assert command("init", "d.csv", "--outcome", "y").status == 0
    assert command("build").status == 0
    page = Path("site/d.html").read_text("utf-8")
    assert "traffic" in page
    assert "ladder" not in page


def test_a_file_that_needs_a_key_leads_to_a_spec_to_write_it_in(command):
    rows = [f"{'PQ'[n > 20]},{n if n >= 5 else '<5'}" for n in range(40)]
    Path("my audit.csv").write_text("\n".join(["y,crp", *rows]))
    assert '`bayespage init "my audit.csv"`' in command("build", "my audit.csv", "--outcome", "y").err

    ran = command("init", "my audit.csv", "--outcome", "y")
    assert ran.status == 1
    assert "`predictors: {crp: {kind: binned}}`" in ran.err
    spec = Path("models/my audit.yaml")
    spec.write_text(spec.read_text() + "predictors: {crp: {kind: binned}}\n")
    assert "binned: `crp`" in command("build").err


def test_a_key_with_a_bad_cell_gets_its_spec(command):
    Path("k.csv").write_text("species,length\nBox,1-3\nHolly,5-12\nBeech,long\n")
    assert "`long`" in command("init", "k.csv").err
    Path("k.csv").write_text("species,length\nBox,1-3\nHolly,5-12\nBeech,4-10\n")
    assert "a key to 3 outcomes" in command("build").err


def test_a_missing_file_gets_no_spec(command):
    assert command("init", "d.csv").status == 1
    assert not Path("models").exists()


@pytest.mark.parametrize("name", ["flu.yaml", "flu.yaml.txt"])
def test_the_ending_that_notepad_adds_is_named(command, name):
    Path("flu.yaml.txt").write_text(SPEC)
    assert "rename it to `flu.yaml`" in command("build", name).err


def test_rich_text_is_named(command):
    Path("flu.yaml").write_text("{\\rtf1\\ansi\n" + SPEC + "}")
    assert "save it as plain text" in command("build", "flu.yaml").err

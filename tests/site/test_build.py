"""A build writes whole files, and touches only its own."""

import errno
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bayespage.site import Builder, compiler
from bayespage.site.folder import lock_site
from support import HAIR, PENGUINS


@pytest.fixture
def site(tmp_path):
    return lambda folder="site": {path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()}


@pytest.fixture
def two(write, command):
    write(HAIR, name="models/a")
    write(HAIR, name="models/b")
    assert command("build").status == 0


def test_the_same_input_gives_the_same_bytes(command, site):
    for folder in ("site", "again"):
        subprocess.run(
            [sys.executable, "-m", "bayespage", "build", PENGUINS, "--outcome", "species", "-o", folder], check=True
        )
    assert site() == site("again")
    assert {"index.html", "penguins.html", "penguins.js", "penguins.widget.js", "penguins.json"} <= site().keys()


def test_a_failed_model_keeps_its_files_and_every_failure_is_told(two, write, command, site):
    before = site()
    write(HAIR + "titel: A", name="models/a")
    write(HAIR + "title: Better", name="models/b")
    write("data: nowhere.csv", name="models/c")
    ran = command("build")
    assert ran.status == 1 and "titel" in ran.err and "nowhere.csv" in ran.err
    assert site()["a.html"] == before["a.html"] and b"Better" in site()["b.html"] and b"a.html" in site()["index.html"]


def test_files_go_only_when_their_spec_does(two, command, site, tmp_path):
    command("build", "models/a.yaml")
    assert "b.html" in site() and b"b.html" in site()["index.html"]
    (tmp_path / "site/b.js").write_text("edited")
    (tmp_path / "models/b.yaml").unlink()
    assert command("build").status == 0
    assert [name for name in site() if name.startswith("b.")] == ["b.js"] and b"b.html" not in site()["index.html"]


def test_a_file_that_is_not_ours_is_never_overwritten(write, command, site):
    write(HAIR, {"site/model.html": "mine", "site/index.html": "mine too"})
    ran = command("build", "model.yaml")
    assert ran.status == 1 and "model.html" in ran.err
    assert site()["model.html"] == b"mine" and site()["index.html"] == b"mine too"


@pytest.mark.parametrize("names", [["x/a", "y/A"], ["index"], ["a", "a.widget"]])
def test_names_that_would_share_a_file_are_refused(write, command, tmp_path, names):
    assert command("build", *(write(HAIR, name=name) for name in names)).status == 1
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
@pytest.mark.parametrize("step", range(6))
def test_an_interrupted_build_leaves_whole_files_and_the_next_recovers(
    two, write, command, site, monkeypatch, step, fault
):
    old = site()
    write(HAIR + "title: New\npriors: 1:2:3", name="models/a")
    command("build", "-o", "new")
    moves, replace = iter(range(99)), Path.replace

    def failing(path, target):
        if target.parent.name == "site" and next(moves) == step:
            raise fault
        return replace(path, target)

    with monkeypatch.context() as patched, pytest.raises((KeyboardInterrupt, AssertionError)):
        patched.setattr(Path, "replace", failing)
        assert command("build").status == 0
    assert all(
        content in (old[name], site("new")[name]) for name, content in site().items() if name != ".bayespage.json"
    )
    write(HAIR, name="models/a")
    assert command("build").status == 0 and site() == old


def test_strict_fails_on_a_notice_and_check_writes_nothing(write, command, tmp_path):
    write("data: d.csv", {"d.csv": "x,y\n" + "a,P\nb,Q\n" * 9})
    ran = command("check", "model.yaml")
    assert ran.status == 0 and "accuracy 100.0%" in ran.out and "18 rows" in ran.err
    assert command("build", "--strict", "model.yaml").status == 1
    assert not (tmp_path / "site").exists()


def test_a_wrong_call_exits_with_2(command):
    with pytest.raises(SystemExit, match="2"):
        command("build", "--nonsense")


@pytest.mark.parametrize("data", [[], ["odd: data.csv"]])
def test_init_writes_a_spec_that_builds_without_a_notice(write, command, data):
    write(
        "", {"odd: data.csv": 'id,"a: #b",[c],y\n' + "".join(f"{n},{n % 2},{n / 3},{'PQ'[n % 2]}\n" for n in range(20))}
    )
    assert command("init", *data).status == 0
    assert command("build", "--strict").status == 0
    assert "exists" in command("init", *data).err


def test_typed_counts_never_load_the_data_reader(write):
    program = "import sys, bayespage; bayespage.load(sys.argv[1]).page(); assert 'pyarrow' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program, write(HAIR)]).returncode == 0


def test_an_unchanged_model_is_not_compiled_again_and_any_change_is_seen(write, command, site, tmp_path):
    write("data: '*.csv'\ntemplates: own", {"1.csv": "x,y\na,P\nb,Q\n", "own/styles/custom.css": "p{top:1px}"})
    first = command("build", "model.yaml")
    program = (
        "import sys; from bayespage.cli import main; main(['build', 'model.yaml']); assert 'numpy' not in sys.modules"
    )
    again = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (again.returncode, again.stderr) == (0, first.err)
    changes = {"1.csv": "x,y\nc,P\nb,Q\n", "2.csv": "x,y\nd,P\n", "own/page/header.html": "<h1>Own</h1>"}
    for name, content in changes.items():
        before = site()["model.html"]
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
        assert command("build", "model.yaml").status == 0 and site()["model.html"] != before
    whole = site()
    for name in ("model.js", "index.html"):
        (tmp_path / "site" / name).unlink()
        assert command("build", "model.yaml").status == 0 and site() == whole


def test_a_later_build_cannot_take_another_models_widget(two, write, command, site):
    before = site()
    assert command("build", write(HAIR, name="a.widget")).status == 1 and site() == before


def test_a_notice_that_quotes_a_row_is_told_each_time_but_never_cached(write, command, monkeypatch, tmp_path):
    monkeypatch.setenv("BAYESPAGE_CACHE", str(tmp_path / "cache"))
    write("data: d.csv\noutcome: y", {"d.csv": "x,y\n" + "a,P\nb,Q\n" * 12 + "Zebulon,\n"})
    for _ in range(2):
        assert "with no outcome" in command("build", "model.yaml").err
    cached = b"".join(path.read_bytes() for path in (tmp_path / "cache/models").iterdir())
    assert b"Zebulon" not in cached and b"with no outcome" not in cached


def test_one_builder_compiles_a_model_with_a_notice_only_once(write, tmp_path):
    builder = Builder([write("data: d.csv", {"d.csv": "x,y\na,P\nb,Q\nc,\n"})], tmp_path / "site")
    builds = []
    for _ in range(2):
        builder.build(builds.append)
    assert [build.is_new for build in builds] == [True, False]


def test_many_specs_built_side_by_side_give_the_same_site_and_the_same_errors(write, command, site):
    for number in range(45):
        write(HAIR + (f"priors: [1, 2, {number + 1}]" if number != 7 else "titel: x"), name=f"models/m{number}")
    forked = subprocess.run(
        [sys.executable, "-m", "bayespage", "build", "-o", "forked"], capture_output=True, text=True
    )
    in_turn = command("build")
    assert (forked.returncode, forked.stderr) == (1, in_turn.err) and site("forked") == site()


def test_the_index_catches_up_after_a_build_without_it(two, command, site, tmp_path):
    (tmp_path / "models/b.yaml").unlink()
    command("build", "--no-index")
    assert command("build").status == 0 and b"b.html" not in site()["index.html"]


def test_what_a_killed_build_left_is_cleared(two, command, site, tmp_path):
    before = site()
    (tmp_path / "site/.bayespage-staged").mkdir()
    (tmp_path / "site/.bayespage-staged/a.html").write_text("half a pa")
    assert command("build").status == 0 and site() == before


def test_a_full_disk_while_staging_keeps_the_last_good_files(two, write, command, site, monkeypatch):
    before, open_path = site(), Path.open

    def filling(path, mode="r", *others, **options):
        if path.name == "a.json" and mode == "wb":
            raise OSError(errno.ENOSPC, "No space left on device")
        return open_path(path, mode, *others, **options)

    write(HAIR + "title: New", name="models/a")
    monkeypatch.setattr(Path, "open", filling)
    ran = command("build")
    assert ran.status == 1 and "No space left" in ran.err and site() == before


def test_an_edit_during_a_build_is_seen_though_its_time_is_put_back(write, command, site, monkeypatch):
    path, build_spec = Path(write(HAIR + "title: Old")), compiler.build_spec

    def editing(spec, progress):
        before = path.stat()
        time.sleep(0.02)  # Past the step of the system's clock.
        path.write_text(HAIR + "title: New")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return build_spec(spec, progress)

    with monkeypatch.context() as patched:
        patched.setattr(compiler, "build_spec", editing)
        command("build", path)
    assert command("build", path).status == 0 and b"<title>New" in site()["model.html"]


def test_a_build_waits_for_another_and_outlasts_its_failure(write, command, site, tmp_path):
    waiting, spec = threading.Event(), Path(write(HAIR))
    builder = Builder([spec], tmp_path / "site", progress=lambda line: waiting.set())
    with ThreadPoolExecutor() as pool:
        with lock_site(tmp_path / "site", print):
            errors = pool.submit(builder.build, lambda built: None)
            assert waiting.wait(20) and list(site()) == [".bayespage.lock"]
        assert errors.result() == [] and "model.html" in site() and ".bayespage.lock" not in site()


@pytest.mark.skipif(sys.platform != "linux", reason="only there are models shared among processes")
def test_no_process_of_a_killed_build_keeps_the_site(write):
    for number in range(400):
        write(HAIR, name=f"models/m{number}")
    build = [sys.executable, "-m", "bayespage", "build"]
    with subprocess.Popen(build, stderr=subprocess.PIPE) as first:
        first.stderr.readline()
        first.kill()
    assert subprocess.run([*build, "-q"], timeout=60).returncode == 0

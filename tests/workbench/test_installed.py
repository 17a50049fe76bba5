"""The demo, the notebooks and the package as users get it. They need no outside data."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lexsem

from processes import CHECKOUT, environment, finish, submit

NOTEBOOKS = sorted(CHECKOUT.glob("notebooks/*.ipynb"))


def call(*command, variables=(), **options):
    env = environment(**dict(variables))
    done = subprocess.run(command, capture_output=True, text=True, env=env, **options)
    assert not done.returncode, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """A folder like the checkout after `make demo`."""
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(CHECKOUT / "conf/example", root / "conf/example")
    (root / "notebooks").mkdir()
    printed = call(sys.executable, CHECKOUT / "tools/demo.py", "out/demo", cwd=root)
    assert "out/demo/report.html" in printed and "out/demo/lexicon/lexicon.tsv" in printed
    return root


@pytest.mark.slow
def test_the_demo_beats_chance_and_explains_a_pair(demo, cli):
    out = demo / "out/demo"
    assert json.loads((out / "noun-scores/metrics.json").read_text())["accuracy"] > 0.6
    assert "Word relations" in (out / "report.html").read_text()
    found = lexsem.explain("war", "civil", tables=out)
    assert found["features"] and found["relation"] == next(iter(found["probabilities"]))
    commonest = found["patterns"][0]
    lines = lexsem.kwic(commonest["noun"], tables=out, context=commonest["cue"])
    assert commonest["count"] == len(lines) and commonest["lines"] == lines[:2].to_pylist()
    assert "horse.n.0" in cli("explain", "horse", "animal", "--tables", out).out


@pytest.mark.slow
def test_the_demo_again_writes_nothing_and_starts_no_spark(demo):
    def times():
        return {path: path.stat().st_mtime_ns for path in demo.glob("out/demo/[a-z]*")}

    before, tool = times(), CHECKOUT / "tools/demo.py"
    call(sys.executable, tool, cwd=demo, variables={"SPARK_HOME": str(demo / "nowhere")})
    assert times() == before


@pytest.mark.slow
def test_the_job_gives_the_lexicon_of_the_command(project, tmp_path):
    arguments = ("--input", project.corpus, "--output", tmp_path, *project.options)
    finish(submit("run_pipeline.py", *arguments))
    assert lexsem.read_lexicon(tmp_path) == lexsem.read_lexicon(project.out)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_are_kept_without_outputs(path):
    assert not any(cell.get("outputs") for cell in json.loads(path.read_text())["cells"])


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs(demo, path):
    copy = shutil.copy(path, demo / "notebooks")
    call(Path(sys.executable).with_name("jupyter-execute"), "--inplace", copy)
    cells = json.loads(Path(copy).read_text())["cells"]
    assert any("<table" in json.dumps(cell.get("outputs")) for cell in cells)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_run_works_when_installed_elsewhere(tmp_path, project, source):
    """Each has its own environment. The wheel gets the lowest versions that lexsem allows."""
    copy, home = tmp_path / "copy", tmp_path / "env"
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(CHECKOUT / "lexsem", copy / "lexsem", ignore=caches)
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, copy)
    if source == "wheel":
        call("uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path, copy)
        wanted = [next(tmp_path.glob("lexsem-*.whl")), "-r", copy / "setup.cfg"]
        wanted += ["--resolution", "lowest-direct"]
    else:
        author = ("-c", "user.name=test", "-c", "user.email=test@localhost")
        for command in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
            call("git", *command, cwd=copy)
        wanted = [f"git+{copy.as_uri()}", "--constraint", CHECKOUT / "requirements.lock"]
    call(sys.executable, "-m", "venv", "--without-pip", home)
    call("uv", "pip", "install", "--quiet", "--python", home / "bin/python", *wanted)
    shutil.rmtree(copy)
    alone = {
        "cwd": tmp_path,
        "variables": {"PYTHONPATH": "", "PATH": f"{home}/bin:{os.environ['PATH']}"},
    }
    where = call(home / "bin/python", "-c", "import lexsem; print(lexsem.__file__)", **alone)
    assert where.startswith(str(home))
    # The wheel does every step. Both hold the same files, so the other saves the time.
    arguments = ["--input", project.corpus, *project.options]
    if source == "wheel":
        pairs = next(home.glob(f"lib/*/site-packages/lexsem/**/{lexsem.demo_pairs().name}"))
        arguments = ["--input", lexsem.demo_corpus(), "--class", "HUM", "--pairs", pairs]
    printed = call(home / "bin/lexsem", "run", *arguments, "--output", "out", "--json", **alone)
    outcome = json.loads(printed)
    assert not outcome["skipped"] and outcome["noun_scores"]["accuracy"] > 0.6
    assert 'id="shard-0"' in (tmp_path / "out/report.html").read_text()

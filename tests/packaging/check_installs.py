"""Installs the product as a player would, and plays it far from the checkout.

Each install compiles the kernels, so pytest takes this file only when it is named. It needs uv.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.display import Window, wait_for
from support.terminal import Terminal

PRACTICE = "play", "practice", "--seed", 1


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def python(request, project, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "git":
        package = f"git+{project.as_uri()}"
    else:
        # From a copy, as setuptools also packs whatever an earlier build has listed in the checkout.
        for name in call("git", "ls-files", cwd=project).splitlines():
            (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(project / name, folder / "source" / name)
        call(
            "uv", "build", "--python", sys.executable, "--out-dir", folder, folder / "source"
        )  # by the sdist
        shutil.rmtree(folder / "source")
        (package,) = folder.glob("*.whl")
    call("uv", "venv", "--python", sys.executable, folder / "env")
    call("uv", "pip", "install", "--python", folder / "env", package, cwd=project)  # for the lifted pins
    return folder / "env/bin/python"


def tetrarium(python, *arguments):
    return call(python.with_name("tetrarium"), *arguments)


def test_the_install_holds_every_file_and_gives_the_recorded_results(python, project):
    site = Path(call(python, "-c", "import tetrarium; print(tetrarium.__path__[0])")).parent
    assert site.is_relative_to(python.parent.parent)
    for name in call(
        "git", "ls-files", "engine", "frontends", "plugins/tetrarium_*", cwd=project
    ).splitlines():
        assert (site / name.partition("/")[2]).exists()
    for replay in (project / "tests/samples").glob("*.replay"):
        assert json.loads(tetrarium(python, "replay", replay, "--verify", "--json"))["hash"]


def test_both_games_play_in_the_terminal(python):
    with Terminal(*PRACTICE, python=python) as terminal:
        terminal.expect("Time +0:01")
        terminal.send(" " * 40)
        wait_for(lambda: terminal.text and "practice" in tetrarium(python, "records", "practice", "--json"))
    with Terminal("tetraworld", "--seed", 1, python=python) as terminal:
        terminal.expect("Turn +0")
        terminal.send("ppp")
        terminal.expect("Turn +3")


def test_both_games_play_in_the_window(python, display, home, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(python))

    def press_until(window, keys, folder):
        wait_for(lambda: window.keys(keys) or any((home / folder).glob("[!.]*.[rs]*")))

    with Window(display, *PRACTICE) as window:
        press_until(window, "space " * 5, "replays")
    (replay,) = (home / "replays").iterdir()
    assert json.loads(tetrarium(python, "replay", replay, "--verify", "--json"))["seats"][0]["pieces"] > 5
    with Window(display, "tetraworld", "--seed", 1) as window:
        press_until(window, "p p p q", "saves")
    with Terminal("tetraworld", python=python) as terminal:
        terminal.expect("Turn +[1-9]")

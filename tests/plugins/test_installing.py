import shutil
import subprocess
import sys
import zipfile

import pytest

MODE = """import tetrarium
@tetrarium.hookimpl
def tetrarium_modes():
    return [tetrarium.StackerMode("{}", "Mine")]
"""


def modes(run):
    return {mode["id"] for mode in run("modes", "--json").json}


def wheel(folder, name, source, needs=(), plugin=True):
    module = name.replace("-", "_")
    path, info = folder / f"{module}-1.0-py3-none-any.whl", f"{module}-1.0.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{module}.py", source)
        requires = "".join(f"Requires-Dist: {need}\n" for need in needs)
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{requires}")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/entry_points.txt", f"[tetrarium]\nmine = {module}\n" * plugin)
        archive.writestr(f"{info}/RECORD", "")
    return path


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """Packages are found in the test's folder, and nowhere else."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))


def test_a_package_is_installed_by_name_with_its_needs_but_never_with_a_tetrarium(
    process, tmp_path, home, offline
):
    wheel(tmp_path, "tetrarium", "raise SystemExit('an impostor')", plugin=False)
    wheel(tmp_path, "extra-help", "", needs=["tetrarium"], plugin=False)
    wheel(
        tmp_path,
        "my-rules",
        "import extra_help\n" + MODE.format("mine"),
        ["tetrarium>=0", "extra-help", "absent; extra=='x'"],
    )
    done = process("plugins", "install", "My_Rules")
    assert "your rights" in done.err
    assert "mine" in modes(process)
    assert sorted(path.name for path in home.glob("plugins/my-rules/*.py")) == [
        "extra_help.py",
        "my_rules.py",
    ]
    assert process("plugins", "remove", "my-rules").status == 0
    assert list(home.glob("plugins/*")) == []


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"source": "1 / 0"}, "ZeroDivisionError"),
        ({"source": "import os; os.abort()"}, "crashes the interpreter"),
        ({"source": "", "plugin": False}, "is not a plugin"),
        ({"source": "", "needs": ["tetrarium>=99"]}, "needs tetrarium>=99"),
        ({"source": "", "needs": ["absent"]}, "could not install absent"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_failed_install_leaves_nothing_behind(cli, tmp_path, home, offline, how, cause):
    done = cli("plugins", "install", wheel(tmp_path, "my-rules", **how))
    assert done.status != 0
    assert cause in done.err
    assert not home.exists()


def test_a_failed_upgrade_keeps_what_worked(cli, tmp_path):
    for text, status in ((MODE.format("first"), 0), (MODE.format("second"), 0), (MODE.format("sprint"), 2)):
        (tmp_path / "mine.py").write_text(text)
        assert cli("plugins", "install", "mine.py").status == status
    assert modes(cli) & {"first", "second"} == {"second"}


def test_an_editable_file_shows_its_edits_and_outlives_its_removal(cli, tmp_path):
    script = tmp_path / "mine.py"
    script.write_text(MODE.format("first"))
    assert cli("plugins", "install", "--editable", "mine.py").status == 0
    script.write_text(MODE.format("second"), encoding="utf-16")
    assert "second" in modes(cli)
    assert cli("plugins", "remove", "mine").status == 0
    assert script.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("install ./nowhere", "no file or folder"),
        ("install missing.py", "no file"),
        ("install tetrarium", "not a plugin"),
        ("install .", "no pyproject.toml"),
        ("remove ../home", "unknown plugin"),
        ("remove cultris", "is built in"),
        ("new sprint", "uses itself"),
        ("new my;rules", "letters and digits"),
    ],
)
def test_mistakes_are_named(cli, arguments, cause):
    done = cli("plugins", *arguments.split())
    assert (done.status, cause in done.err) == (2, True)


def test_the_examples_install_from_git_and_from_a_file_and_their_rules_mix(process, project, tmp_path):
    repository = shutil.copytree(project / "plugins/examples/tetrarium-gauntlet", tmp_path / "repository")
    for step in ("init", "add .", "-c user.name=Test -c user.email=test@example.org commit -m Start"):
        subprocess.run(["git", *step.split()], cwd=repository, check=True, capture_output=True)
    for what in (repository.as_uri(), project / "plugins/examples/pentominoes.toml"):
        done = process("plugins", "install", what)
        assert done.status == 0, done.err
    for name in ("tetrarium-gauntlet", "pentominoes"):
        assert process("plugins", "check", name).status == 0
    assert (
        process("run", "gauntlet", "--bot", "greedy", "--seed", 1, "--json").json["outcome"] != "unfinished"
    )
    mixed = "-o", "parts=drought", "-o", "drought.patience=2", "-o", "attack=squared", "-o", "squared.cap=1"
    (seat,) = process(
        "run", "pentomino", "--bot", "greedy", "--seed", 1, "--limit", 30, *mixed, "--json"
    ).json["seats"]
    assert seat["received"] > 0
    assert 0 < seat["sent"] + seat["blocked"] <= seat["lines"]


def test_a_new_plugins_own_test_passes(cli, tmp_path):
    assert cli("plugins", "new", "random").status == 0
    assert (
        subprocess.run(
            [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path / "random", check=False
        ).returncode
        == 0
    )


PART = """
import random, tetrarium, dataclasses
outside = []
@dataclasses.dataclass(frozen=True)
class Mine(tetrarium.Part):
    id = "mine"
    def start(self, seat):
        outside.clear()
    def react(self, seat, event):
        outside.append(event)
        {}
@tetrarium.hookimpl
def tetrarium_parts():
    return [Mine]
"""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("seat.add_score(random.randrange(10**9))", "two different games"),
        ("seat.add_score(hash('x') % 1000)", "differently in another process"),
        ("seat.add_score(len(outside))", "restored from a snapshot"),
        ("seat.memory['x'] = object()", "only plain data"),
        ("seat.set_queue('?')", "no piece '?'"),
    ],
)
def test_check_finds_what_would_spoil_a_replay(cli, tmp_path, line, cause):
    (tmp_path / "mine.py").write_text(PART.format(line))
    done = cli("plugins", "check", "mine.py")
    assert done.status == 1
    assert cause in done.err

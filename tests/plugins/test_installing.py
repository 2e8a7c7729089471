import os
import shutil
import subprocess
import sys
import threading
import zipfile
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

MODE = """import tetrarium
@tetrarium.hookimpl
def tetrarium_modes():
    return [tetrarium.StackerMode("{}", "Mine")]
"""


def modes(run):
    return {mode["id"] for mode in run("modes", "--json").json}


def wheel(folder, name, source, needs=(), plugin=True, version="1.0"):
    module = name.replace("-", "_")
    path, info = folder / f"{module}-{version}-py3-none-any.whl", f"{module}-{version}.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{module}.py", source)
        requires = "".join(f"Requires-Dist: {need}\n" for need in needs)
        archive.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}"
        )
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


def test_needs_are_resolved_together(cli, tmp_path, home, offline):
    for version in ("1.0", "2.0"):
        wheel(tmp_path, "alpha", "", plugin=False, version=version)
    linked = wheel(tmp_path, "gamma", "", plugin=False)
    wheel(tmp_path, "beta", "", ["alpha<2", "my-rules", "click", f"gamma @ {linked.as_uri()}"], plugin=False)
    (tmp_path / "elsewhere").mkdir()
    plugin = wheel(tmp_path / "elsewhere", "my-rules", "", ["alpha", "beta"])
    done = cli("plugins", "install", f"{plugin.as_uri()}#sha256={sha256(plugin.read_bytes()).hexdigest()}")
    assert done.status == 0, done.err
    installed = sorted(path.stem for path in home.glob("plugins/my-rules/*.dist-info"))
    assert installed == ["alpha-1.0", "beta-1.0", "gamma-1.0", "my_rules-1.0"]


def test_a_need_cannot_replace_what_tetrarium_runs_on(cli, tmp_path, home, offline):
    wheel(tmp_path, "click", "", plugin=False)
    wheel(tmp_path, "beta", "", ["click<2"], plugin=False)
    done = cli("plugins", "install", wheel(tmp_path, "my-rules", "", ["beta"]))
    assert (done.status, "beta 1.0 depends on click<2" in done.err, home.exists()) == (1, True, False)


@pytest.fixture
def asked(tmp_path, monkeypatch):
    """What is asked of an index that has nothing. Packages are found in the test's folder."""
    paths = []

    class Index(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_error(404)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Index) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.delenv("PIP_EXTRA_INDEX_URL", raising=False)
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield paths
        server.shutdown()


@pytest.mark.parametrize(("need", "status"), [("Tetrarium[dask]", 0), ("tetrarium>=99", 1)])
def test_no_index_is_asked_for_tetrarium(cli, tmp_path, asked, need, status):
    wheel(tmp_path, "beta", "", [need], plugin=False)
    needs = "beta", f"tetrarium @ {os.environ['PIP_INDEX_URL']}/tetrarium.zip"
    done = cli("plugins", "install", wheel(tmp_path, "my-rules", "", needs))
    assert (done.status, set(asked)) == (status, {"/beta/"}), done.err


def test_no_index_is_asked_for_tetrarium_by_a_build(cli, tmp_path, asked):
    (tmp_path / "source").mkdir()
    (tmp_path / "source/pyproject.toml").write_text('[build-system]\nrequires = ["tetrarium", "absent"]')
    assert cli("plugins", "install", "source").status == 1
    assert set(asked) == {"/absent/"}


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
    for text, status in (
        (MODE.format("first"), 0),
        (MODE.format("second"), 0),
        (MODE.format("no such id"), 2),
    ):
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


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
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

"""`play --watch`, with a frontend of the test's own in place of a terminal."""

import copy
import sys

import pytest

from support.shell import Player
from tetrarium import Frontend
from tetrarium.plugins.loader import load_plugins
from tetrarium.views.widgets import Board
from tetrarium_tui.inks import Look

PACK = '[modes.mine]\ntitle = "Mine"\nsettings = {{ width = {} }}\n'
SCRIPT = """import tetrarium
@tetrarium.hookimpl
def tetrarium_modes():
    return [tetrarium.StackerMode("mine", "Mine", settings={{"width": {}}})]
"""
IMPORTING = "from .width import WIDTH\n" + SCRIPT.format("WIDTH")
PROJECT = (
    '[project]\nname = "my-rules"\nversion = "1"\n[project.entry-points.tetrarium]\nmine = "watched_rules"\n'
)


class Author(Player):
    def __init__(self, shell):
        self.shell, self.now, self._look = shell, 0, Look()
        self.resize(80, 24)

    @property
    def width(self):
        """Of the board, once any save has been noticed."""
        self.wait(600)
        return next((board.width for board in self.widgets(Board)), None)


@pytest.fixture
def watch(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(path, steps):
        done = []
        frontend = copy.copy(load_plugins().catalog.get(Frontend, "tui"))
        vars(frontend)["run"] = lambda shell: done.append(steps(Author(shell)))
        monkeypatch.setattr("tetrarium_launcher.play._frontends_to_try", lambda *_: [frontend])
        result = cli("play", "mine", "--watch", path)
        assert (result.status, len(done)) == (0, 1), result.err

    return run


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


PACKAGE = {"watched_rules/__init__.py": IMPORTING}
IN_A_PROJECT = {"p/pyproject.toml": PROJECT, "p/src/watched_rules/__init__.py": IMPORTING}


@pytest.mark.parametrize(
    ("watched", "edited", "text", "others"),
    [
        ("mine.toml", "mine.toml", PACK, {}),
        ("mine.py", "mine.py", SCRIPT, {}),
        ("watched_rules", "watched_rules/width.py", "WIDTH = {}\n", PACKAGE),
        ("p", "p/watched_rules.py", SCRIPT, {"p/pyproject.toml": PROJECT}),
        ("p/src/watched_rules/width.py", "p/src/watched_rules/width.py", "WIDTH = {}\n", IN_A_PROJECT),
    ],
    ids=["pack", "script", "package", "project", "module"],
)
def test_each_save_restarts_the_game_or_shows_its_error(watch, tmp_path, watched, edited, text, others):
    write(tmp_path, {**others, edited: text.format(8)})

    def steps(author):
        assert author.width == 8
        write(tmp_path, {edited: text.format(9)})  # the same size, in the same second
        assert author.width == 9
        write(tmp_path, {edited: text.format("9 9")})
        assert author.width is None
        assert all(part in author.words for part in ("is broken", edited.rpartition("/")[2], "line"))
        write(tmp_path, {edited: text.format(99)})
        assert author.width is None
        assert "width must be" in author.words
        write(tmp_path, {edited: text.format(6)})
        assert author.width == 6

    watch(watched, steps)


def test_a_save_by_rename_is_one_change_and_a_deleted_file_is_waited_for(watch, tmp_path):
    write(tmp_path, {"mine.toml": PACK.format(8), "new": PACK.format(7)})

    def steps(author):
        (tmp_path / "mine.toml").rename("mine.toml~")
        author.wait(200)
        assert author.widgets(Board)
        (tmp_path / "new").rename("mine.toml")
        assert author.width == 7
        (tmp_path / "mine.toml").unlink()
        assert (author.width, "cannot read" in author.words) == (None, True)
        (tmp_path / "mine.toml~").rename("mine.toml")
        assert author.width == 8

    watch("mine.toml", steps)


def test_it_stands_in_for_the_installed_copy_and_keeps_no_record(watch, tmp_path, drop_in, home):
    drop_in("mine.toml", PACK.format(12))
    write(tmp_path, {"mine.toml": "[modes.mine"})

    def steps(author):
        assert "mine.toml is broken" in author.words
        write(tmp_path, {"mine.toml": PACK.format(5) + 'requires = ["sprint"]'})
        assert author.width == 5
        author.wait(2000)
        author.keys("space " * 30)
        author.wait(3000)
        author.keys("escape")
        author.choose("Play again")
        assert author.width == 5
        write(tmp_path, {"mine.toml": PACK.format(5).replace("mine", "yours")})
        assert (author.width, 'unknown mode "mine"' in author.words) == (None, True)

    watch("mine.toml", steps)
    assert not (home / "replays").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mine --watch gone.py", "no file or folder"),
        ("mine --watch notes.txt", "takes a .py file"),
        ("mine --watch .", "takes a .py file"),
        ("mime --watch mine.toml", "did you mean mine"),
        ("mine --watch mine.toml -o width=1", "width must be"),
    ],
)
def test_a_wrong_command_is_refused_before_anything_opens(cli, tmp_path, arguments, cause):
    write(tmp_path, {"mine.toml": PACK.format(8), "notes.txt": ""})
    assert cause in cli("play", *arguments.split()).refusal

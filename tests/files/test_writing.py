import errno
import os
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from tetrarium.files import writing
from tetrarium.files.writing import write_whole


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", ["open", "fdopen", "fsync", "chmod", "replace"])
def test_a_write_that_fails_at_any_step_leaves_the_old_file_and_no_litter(
    tmp_path, monkeypatch, step, failure
):
    def fail(*arguments, **keywords):
        raise failure

    write_whole(tmp_path / "file", b"old")
    with monkeypatch.context() as patch:
        patch.setattr(os, step, fail)
        with pytest.raises(type(failure)):
            write_whole(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_write_that_fails_leaves_nothing_open(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fdopen", None)
    monkeypatch.setattr(writing, "delete", lambda path: None)
    with pytest.raises(TypeError):
        write_whole(tmp_path / "file", b"new")
    assert not [file for file in psutil.Process().open_files() if file.path.endswith(".part")]


@pytest.fixture
def scanner(monkeypatch):
    """Refuses every other rename and delete, as Windows does while a virus scanner has a file open."""
    refusals = []

    def blocked(action):
        refused = set()

        def attempt(path, *arguments, **keywords):
            if path in refused or str(path).endswith(".lock"):
                refused.discard(path)
                return action(path, *arguments, **keywords)
            refused.add(path)
            refusals.append(path)
            raise PermissionError(errno.EACCES, "The file is being used by another process")

        return attempt

    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, blocked(getattr(os, name)))
    monkeypatch.setattr(writing.Path, "unlink", blocked(writing.Path.unlink))
    return refusals


def test_a_scanner_loses_no_write(tmp_path, scanner):
    write_whole(tmp_path / "file", b"new")
    assert ([path.read_bytes() for path in tmp_path.iterdir()], len(scanner)) == ([b"new"], 1)


def test_a_scanner_spoils_no_plugin(cli, tmp_path, home, scanner):
    (tmp_path / "mine.py").write_text("")
    for command in ("install mine.py", "install mine.py", "disable mine", "enable mine", "list"):
        assert cli("plugins", *command.split()).status == 0
    assert cli("plugins", "list", "--json").json[-1]["status"] == "ok"
    assert cli("plugins", "remove", "mine").status == 0
    assert list(home.glob("plugins/*")) == []


def test_a_refusal_that_lasts_is_raised(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(writing, "_PATIENCE", 0.05)
    with pytest.raises(PermissionError):
        write_whole(tmp_path / "file", b"new")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("offered", "asked"), [(True, "full"), (False, "plain")])
def test_a_mac_is_asked_to_flush_its_drive(tmp_path, monkeypatch, offered, asked):
    calls = []

    def control(handle, command):
        if not offered:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.append(command)

    monkeypatch.setattr(writing, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda handle: calls.append("plain"))
    write_whole(tmp_path / "file", b"new")
    assert set(calls) == {asked}


def leave(path, hours):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.utime(path, (time.time() - hours * 3600,) * 2)
    return path


def test_what_a_kill_left_is_deleted_at_the_next_start(cli, home):
    inside = leave(home / "plugins/.installing-a1b2c3d4/mine.py", 2)
    left = [leave(inside.parent, 2), leave(home / "plugins/.tetrarium-a1b2c3d4", 2)]
    kept = []
    for folder in (home, home / "replays", home / "saves"):
        left += [leave(folder / name, 2) for name in (".a1b2c3_4.part", ".tetrarium-a1b2c3d4.part")]
        kept += [leave(folder / ".tetrarium-new12345.part", 0), leave(folder / "mine.part", 2)]
    assert cli("modes").status == 0
    assert [path for path in left + kept if path.exists()] == kept


def test_in_the_users_own_folder_only_what_bears_our_name_is_deleted(cli, tmp_path):
    ours, theirs = (leave(tmp_path / name, 2) for name in (".tetrarium-a1b2c3d4.part", ".a1b2c3d4.part"))
    assert cli("run", "practice", "--bot", "idle", "--limit", 1, "--record", "game.replay").status == 0
    assert (ours.exists(), theirs.exists()) == (False, True)

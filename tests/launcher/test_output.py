"""What commands print suits a terminal, a page and a pipe."""

import errno
import io
import json
import os
import sys
from types import SimpleNamespace

import pytest

from tetrarium_launcher import main, pipes, profiling

TITLE = "a\x1b[2J\x7f\x9b\u202e\u2066\u2028 漢é"
PACK = "[modes.odd]\ntitle = {0}\ndescription = {0}\n".format(
    '"' + "".join(f"\\U{ord(letter):08x}" for letter in TITLE) + '"'
)


@pytest.mark.parametrize("command", ["modes", "modes --json", "modes odd --json"])
def test_a_packs_words_cannot_steer_the_terminal(cli, drop_in, command):
    drop_in("pack.toml", PACK)
    out = cli(*command.split()).out
    assert "漢é" in out
    assert out.replace("\n", "").isprintable()
    if "--json" in command:
        assert json.loads(out)[-1]["title"] == TITLE


def test_nor_can_they_in_tab_completion(process, drop_in):
    drop_in("pack.toml", PACK)
    asking = {"_TETRARIUM_COMPLETE": "zsh_complete", "COMP_WORDS": "tetrarium play od", "COMP_CWORD": "2"}
    out = process(env=asking).out
    assert "漢é" in out
    assert out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("command", "word"),
    [
        ("modes", "challenge-piece-of-cake"),
        ("modes marathon", "end-with-players"),
        ("plugins list", "move-reset"),
    ],
)
def test_a_piped_listing_fits_a_page_and_breaks_no_word(cli, command, word):
    out = cli(*command.split()).out
    assert word in out
    assert max(map(len, out.splitlines())) <= 120


@pytest.fixture
def windows(monkeypatch):
    """The system as the launcher sees it, with standard output as Windows gives it for a pipe."""
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    system = SimpleNamespace(platform="win32", stdout=pipe, stderr=None, argv=["tetrarium"], exit=sys.exit)
    monkeypatch.setattr(main, "sys", system)
    monkeypatch.setattr(pipes, "sys", system)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    return system


def test_a_pipe_gets_utf_8_on_windows(windows, monkeypatch):
    monkeypatch.setattr(main, "run_command", lambda arguments: print("µs 漢", end="", file=windows.stdout))
    with pytest.raises(SystemExit):
        main.main()
    assert windows.stdout.buffer.getvalue() == "µs 漢".encode()


@pytest.mark.parametrize(("file", "said"), [(None, ""), ("a?b", "tetrarium: a?b: Invalid argument\n")])
def test_a_closed_pipe_is_no_error_to_report_on_windows(cli, windows, file, said):
    def flush():
        raise OSError(errno.EINVAL, "Invalid argument", file)

    with open(os.devnull, "wb") as closed:  # noqa: PTH123
        windows.stdout = SimpleNamespace(flush=flush, fileno=closed.fileno)
        done = cli("--version")
    assert (done.status, done.err) == (1, said)


def test_on_windows_the_profiler_starts_the_real_python(tmp_path, monkeypatch):
    started = []

    def spy(command, env, **keywords):
        started.append((command[command.index("--") + 1 :], env["__PYVENV_LAUNCHER__"]))
        command[3].write_text("<svg/>")

    system = SimpleNamespace(platform="win32", executable="venv.exe", _base_executable="real.exe")
    monkeypatch.setattr(profiling, "sys", system)
    monkeypatch.setattr(profiling.shutil, "which", lambda name, path=None: name)
    monkeypatch.setattr(profiling.subprocess, "run", spy)
    profiling.write_flame_graph(tmp_path / "graph.svg", ["venv.exe", "-m", "work"])
    assert started == [(["real.exe", "-m", "work"], "venv.exe")]

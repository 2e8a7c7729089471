"""The product without what Windows lacks, and without AVX2."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.terminal import Terminal

NOT_POSIX = """
import os, signal, sys, warnings
import platformdirs  # it goes by sys.platform, which still says Linux, and its older versions then import getuid
warnings.filterwarnings("ignore", "only soft file lock")  # on Windows filelock has msvcrt in place of fcntl
sys.modules.update(dict.fromkeys(["termios", "fcntl", "tty", "pty", "resource", "pwd", "grp"]))
del signal.SIGHUP, signal.SIGQUIT, signal.SIGKILL, signal.SIGALRM, os.fork, os.getuid, os.killpg
"""
# Textual's POSIX driver, loaded beforehand and then hidden, stands in for the one that it has for Windows.
STOCK_DRIVER = """
import os, sys
os.environ["TEXTUAL_DRIVER"] = "stock:LinuxDriver"
import textual.drivers.linux_driver as stock
sys.modules.update({"stock": stock, stock.__name__: None})
"""
MAIN = "from tetrarium_launcher.main import main; main()"
posix = pytest.mark.skipif(os.name != "posix", reason="here every test runs without POSIX")


def python(program, *arguments, **environment):
    command = [sys.executable, "-c", program, *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@posix
def test_without_posix_plugins_load_and_games_are_played_recorded_and_checked(drop_in):
    drop_in("mine.py", "import tetrarium\n@tetrarium.hookimpl\ndef tetrarium_modes():\n"
            "    return [tetrarium.StackerMode('mine', 'Mine')]")  # fmt: skip
    for mode, bot in (("mine", "greedy"), ("tetraworld", "explorer")):
        played = python(NOT_POSIX + MAIN, "run", mode, "--bot", bot, "--limit=20", "--record=game", "--json")
        checked = python(NOT_POSIX + MAIN, "replay", "game", "--verify", "--json")
        assert json.loads(played)["hash"] == json.loads(checked)["hash"]


@posix
def test_without_posix_only_the_terminals_own_driver_fails_to_import():
    program = """
import importlib, pkgutil
for root in "tetrarium", "tetrarium_launcher", "tetrarium_shell", "tetrarium_tui":
    for module in pkgutil.walk_packages(importlib.import_module(root).__path__, root + "."):
        try:
            if not module.name.endswith("__main__") and ".avx2." not in module.name:
                importlib.import_module(module.name)
        except ImportError:
            print(module.name)
"""
    # Job control is imported only with the POSIX driver, and the other driver needs Windows itself.
    failed = [name.removeprefix("tetrarium_tui.") for name in python(NOT_POSIX + program).split()]
    assert failed == ["driver", "job_control", "windows_driver"]


@posix
def test_without_posix_the_terminal_plays_and_saves(home):
    with Terminal("tetraworld", "--seed", 1, prelude=STOCK_DRIVER + NOT_POSIX) as terminal:
        terminal.expect("Turn +0")
        terminal.send("ppp")
        terminal.expect("Turn +3")
        terminal.send("\x03")
        assert terminal.exit_status() == 0
    assert any((home / "saves").glob("*.save"))


def test_the_portable_kernels_agree_with_the_oracle_too(project):
    """The other tests get the AVX2 builds where the processor has it."""
    where = "import tetrarium.kernels.perft as kernel; print(kernel.__file__)"
    assert Path(python(where, TETRARIUM_PORTABLE_KERNELS="1")).parent.name == "kernels"
    tests = "-n0", "-q", "-pno:cacheprovider", project / "tests/kernels"
    assert " passed" in python(
        "import pytest, sys; sys.exit(pytest.main())", *tests, TETRARIUM_PORTABLE_KERNELS="1"
    )

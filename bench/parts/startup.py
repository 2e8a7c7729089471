"""From launch to the terminal's menu, and the commands that open no screen."""

import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..rigs.peers import programs_of
from ..rigs.pty import TETRARIUM, Terminal
from ..samples import Sample, Terms, aside, cost, require, require_equal

_HEAVY = re.compile(r"\| +(textual|arcade|pyglet|numpy)$", re.M)


def _time_to_show(command: Sequence[str | Path], text: str, tries: int) -> float:
    """The best of a few, as the first may have to read its files from disk."""
    times = []
    for _ in range(tries):
        with Terminal(command) as terminal:
            times.append(terminal.time_to_show(text))
    return 1000 * min(times)


def _command_time(arguments: list[str], expected: str) -> float:
    traced = [TETRARIUM[0], "-X", "importtime", *TETRARIUM[1:], *arguments]
    imports = subprocess.run(traced, capture_output=True, text=True, check=True).stderr
    require_equal(f"the heavy imports of `{arguments[0]}`", _HEAVY.findall(imports), [])
    began = time.perf_counter()
    printed = subprocess.check_output([*TETRARIUM, *arguments], text=True)
    seconds = time.perf_counter() - began
    require(expected in printed, f"`{arguments[0]}` printed {printed!r}")
    return 1000 * seconds


def measure(terms: Terms) -> Iterator[Sample]:
    tries = terms.size(3, 1)
    ours = _time_to_show([*TETRARIUM, "--frontend", "tui"], "Practice", tries)
    yield cost("to the terminal's menu", ours, "ms")
    if terms.peers:
        theirs = _time_to_show([programs_of("textual-tetris") / "textual-tetris"], "NEXT", tries)
        yield aside("textual-tetris to its first screen", theirs, "ms")
        yield aside("our time against textual-tetris's", ours / theirs)
    yield cost("tetrarium --help", _command_time(["--help"], "Usage"), "ms")
    yield cost("tetrarium score", _command_time(["score", "--lines", "1"], "{"), "ms")

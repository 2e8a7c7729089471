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


def _start(
    command: Sequence[str | Path], text: str, key: bytes, answer: str, tries: int
) -> tuple[float, float]:
    """The ms until some text shows, and until the answer to a key that is pressed as soon as it does.

    Each is the best of a few, as the first may have to read its files from disk.
    """
    shown, answered = [], []
    for _ in range(tries):
        with Terminal(command) as terminal:
            terminal.read_until(text)
            terminal.send(key)
            answered.append(terminal.time_to_show(answer))
            shown.append(terminal.time_to_show(text))
    return 1000 * min(shown), 1000 * min(answered)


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
    # Up leads to Quit, and a second to Plugins, whose line of help then shows.
    ours = _start([*TETRARIUM, "--frontend", "tui"], "Practice", b"\x1b[A" * 2, "installed", tries)
    yield cost("to the terminal's menu", ours[0], "ms")
    yield cost("to its first answer to a key", ours[1], "ms")
    if terms.peers:
        theirs = _start([programs_of("textual-tetris") / "textual-tetris"], "NEXT", b"h", "HELP", tries)
        yield aside("textual-tetris to its first screen", theirs[0], "ms")
        yield aside("our time against textual-tetris's", ours[0] / theirs[0])
        yield aside("textual-tetris to its first answer to a key", theirs[1], "ms")
        yield aside("our time to an answer against textual-tetris's", ours[1] / theirs[1])
    yield cost("tetrarium --help", _command_time(["--help"], "Usage"), "ms")
    yield cost("tetrarium score", _command_time(["score", "--lines", "1"], "{"), "ms")

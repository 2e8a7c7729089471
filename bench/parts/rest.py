"""What the main menu costs while its bots play, and once it has been left alone and they have stopped."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from ..rigs.display import window_of
from ..rigs.probe import Probe
from ..rigs.pty import TETRARIUM, Terminal
from ..samples import Sample, Terms, cost, require

_UNTIL_REST = 22  # seconds


def _watch(name: str, pid: int, wait: Callable[[float], None], terms: Terms) -> Iterator[Sample]:
    process, seconds = psutil.Process(pid), terms.size(5, 0.2)
    for state, delay in (("while its bots play", 2), ("at rest", _UNTIL_REST - 2 - seconds)):
        wait(terms.size(delay, 0))
        process.cpu_percent()
        wait(seconds)
        require(process.status() != psutil.STATUS_ZOMBIE, "the menu closed by itself")
        yield cost(f"{name}, {state}", process.cpu_percent(), "% CPU")


def measure(terms: Terms) -> Iterator[Sample]:
    with Terminal([*TETRARIUM, "--frontend", "tui"]) as terminal:
        terminal.time_to_show("Practice")
        yield from _watch("the terminal's menu", terminal.process.pid, terminal.listen, terms)
    with tempfile.TemporaryDirectory() as folder:
        probe = Probe(Path(folder), [])
        with window_of(probe.command, rasterise=False) as window:
            window.wait_until(probe.notes)
            yield from _watch("the window's menu, rasterising aside", window.process.pid, time.sleep, terms)

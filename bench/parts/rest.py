"""What the main menu costs while nobody touches it."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from ..rigs.display import window_of
from ..rigs.probe import Probe
from ..rigs.pty import TETRARIUM, Terminal
from ..samples import Sample, Terms, cost, require


def _share_of_a_core(pid: int, wait: Callable[[float], None], seconds: float) -> float:
    process = psutil.Process(pid)
    wait(seconds / 2)  # for it to settle
    process.cpu_percent()
    wait(seconds)
    require(process.status() != psutil.STATUS_ZOMBIE, "the menu closed by itself")
    return process.cpu_percent()


def measure(terms: Terms) -> Iterator[Sample]:
    seconds = terms.size(4, 0.3)
    with Terminal([*TETRARIUM, "--frontend", "tui"]) as terminal:
        terminal.time_to_show("Practice")
        yield cost(
            "the terminal's menu", _share_of_a_core(terminal.process.pid, terminal.listen, seconds), "% CPU"
        )
    with tempfile.TemporaryDirectory() as folder:
        probe = Probe(Path(folder), [])
        with window_of(probe.command, rasterise=False) as window:
            window.wait_until(probe.notes)
            share = _share_of_a_core(window.process.pid, time.sleep, seconds)
        yield cost("the window's menu, rasterising aside", share, "% CPU")

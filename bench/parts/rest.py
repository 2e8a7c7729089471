"""What the main menu costs while nobody touches it."""

import time
from collections.abc import Callable, Iterator

import psutil

from ..rigs.display import window_of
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
    with window_of(TETRARIUM, rasterise=False) as window:
        process = psutil.Process(window.process.pid)
        window.wait_until(lambda: any("libGL" in each.path for each in process.memory_maps()))
        share = _share_of_a_core(process.pid, time.sleep, seconds)
        yield cost("the window's menu, rasterising aside", share, "% CPU")

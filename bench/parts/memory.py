"""Resident memory over an hour of Melee, fast-forwarded, with a new round every two minutes."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from ..rigs.display import window_of
from ..rigs.probe import MELEE, Probe
from ..rigs.pty import Terminal
from ..samples import Sample, Terms, aside, cost, require

_STEP = 500  # ms of the game in each frame
_PATIENCE = 1200


def _watch(
    name: str, probe: Probe, pid: int, wait_until: Callable[[Callable[[], object], float], None], seconds: int
) -> Iterator[Sample]:
    """Memory rises and falls with each round, so the peaks of two long stretches are compared."""
    process, readings = psutil.Process(pid), []

    def is_over() -> bool:
        if notes := probe.notes():
            readings.append((notes[-1].game_time, process.memory_info().rss / 1e6))
        return bool(notes) and notes[-1].game_time >= seconds

    wait_until(is_over, _PATIENCE)
    notes = probe.notes()
    require(2 * sum(note.boards > 2 for note in notes) > len(notes), f"the {name} was not showing Melee")
    late = max(size for when, size in readings if when >= seconds / 2)
    early = max((size for when, size in readings if when < seconds / 2), default=late)
    yield cost(f"{name}: peak", max(early, late), "MB")
    yield aside(f"{name}: the second half's peak less the first's", late - early, "MB")


def measure(terms: Terms) -> Iterator[Sample]:
    seconds = terms.size(3600, 10)
    with tempfile.TemporaryDirectory() as folder:
        probe = Probe(Path(folder), [*MELEE, "--frontend", "tui"], _STEP)
        with Terminal(probe.command, 200, 60) as terminal:
            yield from _watch("terminal", probe, terminal.process.pid, terminal.listen_until, seconds)
        probe = Probe(Path(folder), MELEE, _STEP)
        with window_of(probe.command) as window:
            yield from _watch("window", probe, window.process.pid, window.wait_until, seconds)

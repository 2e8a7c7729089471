"""The terminal frontend under a pty: key to output, and frames, in a duel and in Melee."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..rigs.latency import latencies, tap
from ..rigs.peers import programs_of
from ..rigs.probe import COUNTDOWN, DUEL, MELEE, Note, Probe
from ..rigs.pty import Terminal
from ..samples import Sample, Terms, aside, cost, rate, require


def _play(arguments: list[str], size: tuple[int, int], keys: int) -> tuple[list[float], Note, Note]:
    """The latencies, and two notes between which no key came to bring a frame of its own."""
    with tempfile.TemporaryDirectory() as folder:
        probe = Probe(Path(folder), [*arguments, "--frontend", "tui"])
        with Terminal(probe.command, *size) as terminal:
            terminal.listen_until(lambda: probe.notes(since=COUNTDOWN))
            times = tap(terminal, keys)
            since = probe.notes()[-1].game_time + 0.3
            terminal.listen_until(lambda: probe.notes(since=since + keys / 20))
        notes = probe.notes(since)
    return latencies(terminal, times), notes[0], notes[-1]


def _tetris_tui(keys: int) -> list[float]:
    with Terminal([programs_of("tetris-tui") / "terminal-tetris", "--no-records", "--seed=1"]) as terminal:
        terminal.time_to_show("██")
        times = tap(terminal, keys)
    return latencies(terminal, times)


def measure(terms: Terms) -> Iterator[Sample]:
    keys, medians = terms.size(40, 12), []
    for name, arguments, size in (("duel at 120×40", DUEL, (120, 40)), ("Melee at 200×60", MELEE, (200, 60))):
        waits, first, last = _play(arguments, size, keys)
        require(last.boards >= 2, f"the {name} shows no opponent")
        medians.append(statistics.median(waits))
        frames = last.frames - first.frames
        yield cost(f"{name}: key to output, p50", 1000 * medians[-1], "ms")
        yield cost(f"{name}: key to output, p90", 1000 * statistics.quantiles(waits, n=10)[-1], "ms")
        yield rate(f"{name}: frame rate", frames / (last.clock - first.clock), "frames/s")
        yield cost(f"{name}: CPU time a frame", 1000 * (last.cpu - first.cpu) / frames, "ms")
        yield aside(f"{name}: boards shown", last.boards, "")
    yield aside("Melee's latency against the duel's", medians[1] / medians[0])
    if terms.peers:
        theirs = statistics.median(_tetris_tui(keys))
        yield aside("tetris-tui: key to output, p50", 1000 * theirs, "ms")
        yield aside("the duel's latency against tetris-tui's", medians[0] / theirs)

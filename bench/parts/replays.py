"""Checking the replay of a duel: reading it, re-simulating it and comparing its hash."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.sim.match import Match
from tetrarium.storage.replays import verify_replay, write_replay

from ..rigs.clock import timed
from ..rigs.scenes import catalog
from ..samples import BenchError, Sample, Terms, cost, rate, require_equal


def time_to_verify(match: Match) -> tuple[float, int]:
    """The best of three, and the file's size."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.replay")
        write_replay(path, match)
        tries = [timed(lambda: verify_replay(path, catalog()).digest()) for _ in range(3)]
        require_equal("the replay", {digest for _, digest in tries}, {match.digest()})
        return min(tries)[0], path.stat().st_size


def _lasting_duel(length: int) -> Match:
    for seed in range(1, 100):
        runner = bot_match(catalog(), "free-for-all", seed, {"opponents": 1}, "greedy", 100)
        runner.finish(length)
        if not runner.match.over:
            return runner.match
    raise BenchError("no duel lasted long enough")


def measure(terms: Terms) -> Iterator[Sample]:
    match = _lasting_duel(terms.size(180_000, 30_000))
    seconds, size = time_to_verify(match)
    yield rate("a three-minute duel", match.time / 1000 / seconds, "× real time")
    yield rate("its inputs", len(match.log) / seconds / 1000, "k/s")
    yield cost("its file", size / 1000, "kB")

"""Whole matches, with bots pressing keys."""

from collections.abc import Iterator
from functools import partial

from tetrarium.stacker.bots.runner import bot_match

from ..rigs.clock import timed
from ..rigs.scenes import catalog
from ..samples import Sample, Terms, cost, rate, require


def measure(terms: Terms) -> Iterator[Sample]:
    for mode, bot, bpm in (
        ("practice", "greedy", 300),
        ("free-for-all", "greedy", 100),
        ("practice", "combo", 150),
    ):
        runner = bot_match(catalog(), mode, 1, {}, bot, bpm)
        seconds, _ = timed(partial(runner.finish, terms.size(300_000, 60_000)))
        seats = runner.match.result().seats
        require(all(seat.lines > 0.3 * seat.pieces for seat in seats), f"the bots in {mode} hardly cleared")
        yield rate(f"{mode}, {bot}", sum(seat.pieces for seat in seats) / seconds, "pieces/s")

    melee, length = bot_match(catalog(), "challenge-melee", 1, {}, "combo", 100), terms.size(30_000, 3000)
    seconds, _ = timed(lambda: [melee.advance(now) for now in range(0, length, 16)])
    require(
        sum(seat.playing for seat in melee.match.seats) > 50, "Melee thinned out too early to be a fair load"
    )
    yield cost("Melee's 66 boards and bots in real time, drawing aside", 100_000 * seconds / length, "% CPU")

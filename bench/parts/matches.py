"""Whole matches, with bots pressing keys."""

from collections.abc import Iterator
from functools import partial

from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.sim.result import SeatResult

from ..rigs.clock import timed
from ..rigs.scenes import catalog
from ..samples import Sample, Terms, cost, rate, require


def _played(
    mode: str, options: dict[str, int], bot: str, bpm: int, terms: Terms
) -> tuple[float, list[SeatResult]]:
    """The seconds that several matches took, setting up aside, and their seats."""
    seeds = range(1, terms.size(11, 2) if bot == "greedy" else 2)
    runners = [bot_match(catalog(), mode, seed, options, bot, bpm) for seed in seeds]
    seconds = sum(timed(partial(runner.finish, terms.size(300_000, 60_000)))[0] for runner in runners)
    return seconds, [seat for runner in runners for seat in runner.match.result().seats]


def _seconds_a_piece(options: dict[str, int], terms: Terms) -> float:
    seconds, seats = _played("practice", options, "greedy", 100, terms)
    return seconds / sum(seat.pieces for seat in seats)


def measure(terms: Terms) -> Iterator[Sample]:
    for mode, bot, bpm in (
        ("practice", "greedy", 300),
        ("free-for-all", "greedy", 100),
        ("practice", "combo", 150),
    ):
        seconds, seats = _played(mode, {}, bot, bpm, terms)
        pieces = sum(seat.pieces for seat in seats)
        require(sum(seat.lines for seat in seats) > 0.3 * pieces, f"the bots in {mode} hardly cleared")
        yield rate(f"{mode}, {bot}", pieces / seconds, "pieces/s")

    usual, fast = (_seconds_a_piece(options, terms) for options in ({}, {"gravity": 1}))
    yield cost("a piece at gravity=1, against the usual gravity", fast / usual, "×")

    melee, length = bot_match(catalog(), "challenge-melee", 1, {}, "combo", 100), terms.size(30_000, 3000)
    seconds, _ = timed(lambda: [melee.advance(now) for now in range(0, length, 16)])
    require(
        sum(seat.playing for seat in melee.match.seats) > 50, "Melee thinned out too early to be a fair load"
    )
    yield cost("Melee's 66 boards and bots in real time, drawing aside", 100_000 * seconds / length, "% CPU")

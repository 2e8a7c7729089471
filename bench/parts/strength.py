"""How well the bots play, on seeds that they were not tuned on."""

import statistics
import time
from collections.abc import Iterator
from itertools import pairwise

from tetrarium import Bot, Placement, Situation
from tetrarium.core.catalog import Catalog
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.tools import tournament
from tetrarium.tools.tournament import Contestant, Standing
from tetrarium_bots.ladder import LEVELS

from ..rigs.scenes import catalog
from ..samples import Sample, Terms, aside, cost, rate, require

VERSUS, CULTRIS = "guideline-versus", "free-for-all"


class Stopwatch:
    """`expert`, with the processor time of each choice noted."""

    def __init__(self) -> None:
        self.times: list[float] = []  # in ms
        self.catalog = catalog().copy()
        self.catalog.add("bench", [Bot("timed", self.choose)])

    def choose(self, situation: Situation) -> Placement | None:
        began = time.thread_time()
        move = catalog().get(Bot, "expert").choose(situation)
        self.times.append(1000 * (time.thread_time() - began))
        return move


def measure(terms: Terms) -> Iterator[Sample]:
    yield from against_greedy(terms, "combo", terms.size([100, 80, 65], [100]))
    yield from against_greedy(terms, "expert", terms.size([65, 50], []))
    for bot in ("combo", "expert"):
        yield from best_combo(terms, bot)
    yield from alone(terms)
    if terms.cold_clear:
        yield from against_cold_clear(terms, terms.cold_clear)
    for level in terms.size(list(LEVELS)[:-1], []):
        yield rate(f"{level}'s lines sent for each piece, alone", efficiency(terms, level, catalog()), "")
    for mode in terms.size([VERSUS, CULTRIS], []):
        yield from ladder(mode, games=100)


def duel(
    mode: str, first: Contestant, second: Contestant, games: int, bots: Catalog | None = None
) -> dict[str, Standing]:
    rules = tournament.Terms(mode, {}, 20 * 60_000, third_party=False)
    schedule = list(tournament.duels(2, games, seed=1))
    return {
        each.bot: each
        for each in tournament.hold_tournament(bots or catalog(), rules, (first, second), schedule)
    }


def against_greedy(terms: Terms, bot: str, paces: list[int]) -> Iterator[Sample]:
    for bpm in paces:
        pair = Contestant(bot, bot, bpm), Contestant("greedy", "greedy", 100)
        share = duel(CULTRIS, *pair, terms.size(100, 2))[bot].rate
        require(bpm < 100 or share > 0.5, f"{bot} loses to greedy at the same pace")
        yield rate(f"{bot} at {bpm} BPM against greedy at 100", 100 * share, "% won")


def best_combo(terms: Terms, bot: str) -> Iterator[Sample]:
    combos = []
    for seed in range(1, terms.size(42, 2)):
        runner = bot_match(catalog(), "practice", seed, {}, bot, 150)
        runner.finish(terms.size(60_000, 15_000))
        combos.append(runner.match.result().seats[0].max_combo)
    yield rate(f"{bot}'s best combo in 60 s at 150 BPM, median of seeds", statistics.median(combos), "")


def efficiency(terms: Terms, bot: str, bots: Catalog) -> float:
    """Lines sent for each piece, over six games of five minutes with no opponent."""
    seats = []
    for seed in range(1, terms.size(7, 2)):
        runner = bot_match(bots, VERSUS, seed, {"opponents": 0}, bot, 100)
        runner.finish(terms.size(300_000, 15_000))
        seats.append(runner.match.result().seats[0])
    return sum(seat.sent for seat in seats) / sum(seat.pieces for seat in seats)


def alone(terms: Terms) -> Iterator[Sample]:
    watch = Stopwatch()
    sent = efficiency(terms, "timed", watch.catalog)
    require(sent, "expert sends nothing")
    yield rate("expert's lines sent for each piece, alone", sent, "")
    yield cost("its time for a piece, mean", statistics.mean(watch.times), "ms")
    yield cost("its time for a piece, longest", max(watch.times), "ms")
    yield cost(
        "its time for a piece, 99th percentile",
        statistics.quantiles(watch.times, n=100, method="inclusive")[-1],
        "ms",
    )


def against_cold_clear(terms: Terms, program: str) -> Iterator[Sample]:
    """The engine gets the processor time that `expert` took for a piece in a game against itself."""
    from ..rigs.engines import SPENT, MeteredEngine

    trial, watch = Stopwatch(), Stopwatch()
    bot_match(trial.catalog, VERSUS, 0, {"opponent_bot": "timed"}, "timed", 100).finish(60_000)
    MeteredEngine("peer", (program,), statistics.mean(trial.times)).add_to(watch.catalog)
    pair = Contestant("expert", "timed", 100), Contestant("peer", "peer", 100)
    standings = duel(VERSUS, *pair, terms.size(100, 2), watch.catalog)
    yield rate("expert against Cold Clear 2", 100 * standings["expert"].rate, "% won")
    yield aside("  games in which the engine had no legal move", standings["peer"].forfeits, "")
    yield aside(
        "expert's processor time for a piece in those games", sum(watch.times) / len(watch.times), "ms"
    )
    yield aside("Cold Clear 2's", 1000 * SPENT.seconds / SPENT.pieces, "ms")


def ladder(mode: str, games: int) -> Iterator[Sample]:
    for lower, higher in pairwise(LEVELS):
        standings = duel(mode, Contestant(higher, higher, 100), Contestant(lower, lower, 100), games)
        yield aside(f"{higher} over {lower} in {mode}", 100 * standings[higher].rate, "% won")

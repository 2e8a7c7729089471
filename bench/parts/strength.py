"""How well the combo bot plays, on seeds that it was not tuned on."""

import statistics
from collections.abc import Iterator

from tetrarium.stacker.bots.runner import bot_match
from tetrarium.tools import tournament

from ..rigs.scenes import catalog
from ..samples import Sample, Terms, rate, require


def measure(terms: Terms) -> Iterator[Sample]:
    rules = tournament.Terms("free-for-all", {}, 20 * 60_000, third_party=False)
    duels = list(tournament.duels(2, terms.size(100, 2), seed=1))
    for bpm in terms.size([100, 80, 65], [100]):
        pair = tournament.Contestant("combo", "combo", bpm), tournament.Contestant("greedy", "greedy", 100)
        standings = tournament.hold_tournament(catalog(), rules, pair, duels)
        share = next(standing.rate for standing in standings if standing.bot == "combo")
        require(bpm < 100 or share > 0.5, "combo loses to greedy at the same pace")
        yield rate(f"combo at {bpm} BPM against greedy at 100", 100 * share, "% won")
    combos = []
    for seed in range(1, terms.size(42, 2)):
        runner = bot_match(catalog(), "practice", seed, {}, "combo", 150)
        runner.finish(60_000)
        combos.append(runner.match.result().seats[0].max_combo)
    yield rate("its best combo in 60 s at 150 BPM, median of seeds", statistics.median(combos), "")

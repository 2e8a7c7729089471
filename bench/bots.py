"""How well the combo bot plays, on seeds that it was not tuned on, and what a Melee and a replay cost."""

import statistics
import tempfile
import time
from pathlib import Path

from tetrarium.catalog import Catalog
from tetrarium.plugins.loader import load_plugins
from tetrarium.runner.runner import bot_match
from tetrarium.runner.tournament import Contestant, Terms, duels, hold_tournament
from tetrarium.storage.replays import replay_of, verify_replay, write_replay

GAMES = 100


def win_rates(catalog: Catalog) -> None:
    terms = Terms("free-for-all", {}, 20 * 60_000, third_party=False)
    for bpm in (100, 80, 65):
        pair = Contestant("combo", "combo", bpm), Contestant("greedy", "greedy", 100)
        standings = hold_tournament(catalog, terms, pair, list(duels(2, GAMES, seed=1)))
        own = next(standing for standing in standings if standing.bot == "combo")
        print(f"combo at {bpm} against greedy at 100: {own.rate:.0%} ({own.low:.0%} to {own.high:.0%})")


def best_combos(catalog: Catalog) -> None:
    combos = []
    for seed in range(1, 42):
        runner = bot_match(catalog, "practice", seed, {}, "combo", 150)
        runner.finish(60_000)
        combos.append(runner.match.result().seats[0].max_combo)
    print(
        f"best combo in 60 s at 150 BPM: median {statistics.median(combos)}, {min(combos)} to {max(combos)}"
    )


def melee(catalog: Catalog) -> None:
    runner, began = bot_match(catalog, "challenge-melee", 1, {}, "combo", 100), time.process_time()
    for now in range(0, 30_000, 16):
        runner.advance(now)
    if not all(seat.playing for seat in runner.match.seats[:10]):
        raise SystemExit("the Melee thinned out too early to be a fair load")
    print(f"Melee's boards and bots: {(time.process_time() - began) / 30:.1%} of a core")


def replay(catalog: Catalog) -> None:
    for seed in range(1, 100):
        runner = bot_match(catalog, "free-for-all", seed, {"opponents": 1}, "greedy", 100)
        runner.finish(180_000)
        if not runner.match.over:
            break
    else:
        raise SystemExit("no duel lasted three minutes")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "duel.replay")
        write_replay(path, replay_of(catalog, runner.match))
        began = time.process_time()
        verify_replay(path, catalog)
        speed = 180 / (time.process_time() - began)
        print(
            f"a three-minute duel: {path.stat().st_size / 1000:.1f} kB, verified at {speed:,.0f} times real time"
        )


if __name__ == "__main__":
    for measure in (win_rates, best_combos, melee, replay):
        measure(load_plugins(third_party=False).catalog)

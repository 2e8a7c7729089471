"""How often Tetraworld's bots win with the creatures on, on seeds that they were not tuned on."""

from collections import Counter
from collections.abc import Iterator

from tetrarium import GameSetup, Player
from tetrarium.roguelike.machine import ROGUELIKE
from tetrarium.roguelike.run import Run

from ..rigs.scenes import catalog
from ..samples import Sample, Terms, aside, cost, rate, require

_FIRST_SEED = 500_000


def _endings(bot: str, options: dict[str, str], turns: int, seeds: int) -> Counter[str]:
    endings: Counter[str] = Counter()
    for seed in range(_FIRST_SEED, _FIRST_SEED + seeds):
        run = Run(catalog(), GameSetup("tetraworld", seed, options))
        ROGUELIKE.autoplay(run, Player(bot, bot), turns)
        result = run.result()
        endings["stalled" if not run.over or result.reason == "Gave up" else result.outcome] += 100
    return Counter({ending: share // seeds for ending, share in endings.items()})


def measure(terms: Terms) -> Iterator[Sample]:
    seeds = terms.size(100, 2)
    games = {
        f"level {n}": ({"level": str(n), "last_level": str(n)}, 10_000) for n in terms.size([2, 3, 4], [2])
    }
    for name, (options, turns) in (games | terms.size({"the whole game": ({}, 100_000)}, {})).items():
        endings = _endings("explorer", options, turns, seeds)
        require(endings["won"] > 0, f"the explorer never wins {name}")
        yield rate(f"explorer, {name}", endings["won"], "% won")
        yield cost(f"explorer, {name}, resigned or unfinished", endings["stalled"], "%")
    yield aside("reckless, the whole game", _endings("reckless", {}, 100_000, seeds)["won"], "% won")

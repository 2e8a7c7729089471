"""Times a mode: a bot plays the same game over and over, and each is played again from its log alone."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from ..core.catalog import Catalog
from ..core.errors import PluginError
from ..core.game import Mode
from ..core.machine import Player, Recording, blaming, machine_of, play_through

_MILLISECONDS, _TURNS = 120_000, 1000
_FEWEST_GAMES = 3
_SECONDS = 2


class Lap(NamedTuple):
    """The seconds that one game took. Replaying leaves the bots out."""

    steps: int  # pieces, turns or moves
    starting: float
    playing: float
    replaying: float


def time_games(catalog: Catalog, mode: Mode, options: Mapping[str, object], seed: int, bot: str) -> list[Lap]:
    with blaming(catalog, machine_of(catalog, mode)):
        _lap(catalog, mode, options, seed, bot)  # imports and caches are paid for once, and not counted
        laps: list[Lap] = []
        end = time.perf_counter() + _SECONDS
        while len(laps) < _FEWEST_GAMES or time.perf_counter() < end:
            laps.append(_lap(catalog, mode, options, seed, bot))
    return laps


def _lap(catalog: Catalog, mode: Mode, options: Mapping[str, object], seed: int, bot: str) -> Lap:
    machine, player = machine_of(catalog, mode), Player(bot, bot)
    began = time.perf_counter()
    game = machine.start(catalog, mode, options, seed, player)
    started = time.perf_counter()
    for failure in machine.autoplay(game, player, _MILLISECONDS if game.real_time else _TURNS):
        raise failure
    finished = time.perf_counter()
    twin = machine.game(catalog, game.setup, game.revision)
    restarted = time.perf_counter()
    play_through(twin, Recording(game.setup, game.log, game.time))
    replaying = time.perf_counter() - restarted
    if twin.digest() != game.digest():
        raise PluginError(
            "the same inputs gave a different game: a rule depends on a clock, `random` or state of its own"
        )
    return Lap(machine.steps_in(game), started - began, finished - started, replaying)

"""Duels between bots, on one core, many, or a Dask cluster, with the same result on each."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from ..core.catalog import Catalog
from ..core.errors import TetrariumError
from ..core.game import Outcome
from ..stacker.bots.runner import Runner
from ..stacker.rules.setup import SeatSetup, Setup
from ..stacker.sim.match import Match, stacker_mode

_Z = 1.96  # 95 % confidence
_WORKER_WAIT = 10  # seconds for which a cluster may have no worker


class Contestant(NamedTuple):
    name: str
    bot: str
    bpm: int


class Terms(NamedTuple):
    mode: str
    options: Mapping[str, str]  # resolved
    limit: int  # ms a game
    third_party: bool  # whether workers load third-party plugins


class Standing(Struct):
    bot: str
    wins: int = 0
    games: int = 0
    draws: int = 0  # with the games that reached the limit
    rate: float = 0
    low: float = 0  # the Wilson interval for the rate
    high: float = 0


Duel = tuple[int, int, int]  # the two contestants' indices, in seat order, and the seed


def duels(contestants: int, games: int, seed: int) -> Iterator[Duel]:
    """Each seed is played twice by each pair, with sides swapped."""
    for first, second in combinations(range(contestants), 2):
        for game in range(games):
            yield *((second, first) if game % 2 else (first, second)), (seed + game // 2) % 2**64


def play_duel(catalog: Catalog, terms: Terms, pair: Sequence[Contestant], seed: int) -> int | None:
    """The winner's seat, if there is one."""
    seats = tuple(SeatSetup(each.name, bot=each.bot, bpm=each.bpm) for each in pair)
    runner = Runner(
        catalog, Match(catalog, Setup(stacker_mode(catalog, terms.mode).id, seed, dict(terms.options), seats))
    )
    runner.finish(terms.limit)
    return next((seat for seat in (0, 1) if runner.match.referee.outcome(seat) is Outcome.WON), None)


@cache
def _worker_catalog(third_party: bool) -> Catalog:
    from ..files.folders import plugins_folder
    from ..plugins.loader import load_sources, third_party_sources
    from ..plugins.sources import built_in_sources
    from ..plugins.switches import WorkerSwitches

    sources = [*built_in_sources(), *(third_party_sources() if third_party else ())]
    return load_sources(sources, WorkerSwitches(plugins_folder())).catalog


def _play_on_worker(terms: Terms, pair: Sequence[Contestant], seed: int) -> int | None:
    return play_duel(_worker_catalog(terms.third_party), terms, pair, seed)


def hold_tournament(
    catalog: Catalog,
    terms: Terms,
    contestants: Sequence[Contestant],
    schedule: Sequence[Duel],
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[], None] = lambda: None,
) -> list[Standing]:
    standings = [Standing(each.name) for each in contestants]
    games = [([contestants[first], contestants[second]], seed) for first, second, seed in schedule]
    with ExitStack() as stack:
        if scheduler is not None:
            winners = _on_cluster(stack, scheduler, terms, games)
        elif jobs > 1:
            import joblib

            parallel = stack.enter_context(joblib.Parallel(jobs, return_as="generator"))
            winners = parallel(joblib.delayed(_play_on_worker)(terms, *game) for game in games)
        else:
            winners = (play_duel(catalog, terms, *game) for game in games)
        for duel, winner in zip(schedule, winners, strict=True):
            for seat in (0, 1):
                standing = standings[duel[seat]]
                standing.games += 1
                standing.wins += winner == seat
                standing.draws += winner is None
            progress()
    for standing in standings:
        standing.rate, standing.low, standing.high = wilson(standing.wins, standing.games)
    return sorted(standings, key=lambda standing: -standing.wins)


def _on_cluster(
    stack: ExitStack, address: str, terms: Terms, games: Sequence[tuple[Sequence[Contestant], int]]
) -> Iterator[int | None]:
    try:
        from distributed import Client, wait
    except ImportError:
        raise TetrariumError(
            '--scheduler needs the dask extra: from a clone, pip install ".[dask]"'
        ) from None
    try:
        client = stack.enter_context(Client(address, timeout=10))
    except (OSError, ValueError) as error:
        raise TetrariumError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    futures = [client.submit(_play_on_worker, terms, *game, pure=False) for game in games]
    for future in futures:
        last_staffed = time.monotonic()
        while not future.done():  # workers may come late, and may leave
            with suppress(TimeoutError):
                wait(future, timeout=1)
                break
            if client.nthreads():
                last_staffed = time.monotonic()
            elif time.monotonic() - last_staffed > _WORKER_WAIT:
                raise TetrariumError(
                    f"the Dask scheduler at {address} has no workers: start one with `dask worker {address}`"
                )
        yield future.result()


def wilson(wins: int, games: int) -> tuple[float, float, float]:
    rate, spread = wins / games, _Z**2 / games
    middle = (rate + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * (rate * (1 - rate) + spread / 4)) / (1 + spread)
    return round(rate, 4), round(max(0.0, middle - margin), 4), round(middle + margin, 4)

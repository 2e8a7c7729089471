"""Duels between bots, on one core, many, or a Dask cluster, with the same result on each."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from ..core.catalog import Catalog
from ..core.errors import TetrariumError
from ..core.game import Outcome
from ..stacker.bots.runner import Runner
from ..stacker.rules.inputs import Forfeit
from ..stacker.rules.setup import SeatSetup, Setup
from ..stacker.sim.match import Match, stacker_mode
from .ratings import Bout, SequentialTest, Z, ratings
from .tbp.engines import Engine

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
    engines: tuple[Engine, ...] = ()  # that workers must add to theirs


class Standing(Struct):
    bot: str
    wins: int = 0
    games: int = 0
    draws: int = 0  # with the games that reached the limit
    rate: float = 0
    low: float = 0  # the Wilson interval for the rate
    high: float = 0
    elo: float = 0  # the ratings average 0
    elo_low: float = 0  # its 95 % interval
    elo_high: float = 0
    forfeits: int = 0  # games in which the bot failed or resigned


class DuelResult(NamedTuple):
    winner: int | None  # the seat
    forfeits: Mapping[int, str]  # why, by seat


Duel = tuple[int, int, int]  # the two contestants' indices, in seat order, and the seed
Tests = Mapping[tuple[int, int], SequentialTest]  # by two contestants' indices, the lower first


def duels(contestants: int, games: int, seed: int) -> Iterator[Duel]:
    """Each seed is played twice by each pair, with sides swapped."""
    for first, second in combinations(range(contestants), 2):
        for game in range(games):
            yield *((second, first) if game % 2 else (first, second)), (seed + game // 2) % 2**64


def play_duel(catalog: Catalog, terms: Terms, pair: Sequence[Contestant], seed: int) -> DuelResult:
    seats = tuple(SeatSetup(each.name, bot=each.bot, bpm=each.bpm) for each in pair)
    match = Match(catalog, Setup(stacker_mode(catalog, terms.mode).id, seed, dict(terms.options), seats))
    Runner(catalog, match).finish(terms.limit)
    return DuelResult(
        next((seat for seat in (0, 1) if match.referee.outcome(seat) is Outcome.WON), None),
        {entry.seat: entry.input.reason for entry in match.log if isinstance(entry.input, Forfeit)},
    )


@cache
def _worker_catalog(third_party: bool, engines: tuple[Engine, ...]) -> Catalog:
    from ..files.folders import plugins_folder
    from ..plugins.loader import load_sources, third_party_sources
    from ..plugins.sources import built_in_sources
    from ..plugins.switches import WorkerSwitches

    sources = [*built_in_sources(), *(third_party_sources() if third_party else ())]
    catalog = load_sources(sources, WorkerSwitches(plugins_folder())).catalog
    for engine in engines:
        engine.add_to(catalog)
    return catalog


def _play_on_worker(terms: Terms, duel: Duel, pair: Sequence[Contestant]) -> tuple[Duel, DuelResult]:
    return duel, play_duel(_worker_catalog(terms.third_party, terms.engines), terms, pair, duel[2])


class _Scores:
    """Takes the duels in the order of the schedule, so that a test stops at the same game however they were played."""

    def __init__(self, contestants: Sequence[Contestant], tests: Tests) -> None:
        self._standings = [Standing(each.name) for each in contestants]
        self._tests = tests
        self._bouts: dict[Duel, Bout] = {}

    def wanted(self, duel: Duel) -> bool:
        test = self._tests.get((min(duel[:2]), max(duel[:2])))
        return test is None or not test.decided

    def add(self, duel: Duel, result: DuelResult) -> None:
        for seat in (0, 1):
            standing = self._standings[duel[seat]]
            standing.games += 1
            standing.wins += result.winner == seat
            standing.draws += result.winner is None
            standing.forfeits += seat in result.forfeits
        first, second = sorted(duel[:2])
        points = 0.5 if result.winner is None else duel[result.winner] == first
        key = first, second, duel[2]
        before = self._bouts.get(key, Bout(first, second, 0, 0))
        bout = self._bouts[key] = Bout(first, second, before.points + points, before.games + 1)
        if bout.games == 2 and (first, second) in self._tests:
            self._tests[first, second].add(bout.points)

    def standings(self) -> list[Standing]:
        rated = ratings(len(self._standings), list(self._bouts.values()))
        for standing, rating in zip(self._standings, rated, strict=True):
            standing.rate, standing.low, standing.high = wilson(standing.wins, standing.games)
            standing.elo, standing.elo_low, standing.elo_high = rating
        # Tests give pairs different numbers of games, and wins then mislead.
        return sorted(self._standings, key=lambda standing: -(standing.elo if self._tests else standing.wins))


def hold_tournament(
    catalog: Catalog,
    terms: Terms,
    contestants: Sequence[Contestant],
    schedule: Sequence[Duel],
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[DuelResult], None] = lambda result: None,
    tests: Tests | None = None,
) -> list[Standing]:
    """Two contestants who have a test in `tests` stop playing each other once it is decided."""
    scores = _Scores(contestants, tests or {})
    games = ((duel, [contestants[duel[0]], contestants[duel[1]]]) for duel in schedule if scores.wanted(duel))
    with ExitStack() as stack:
        if scheduler is not None:
            results = _on_cluster(stack, scheduler, terms, games, scores.wanted)
        elif jobs > 1:
            import joblib

            parallel = stack.enter_context(joblib.Parallel(jobs, return_as="generator"))
            results = parallel(joblib.delayed(_play_on_worker)(terms, *game) for game in games)
        else:
            results = ((duel, play_duel(catalog, terms, pair, duel[2])) for duel, pair in games)
        for duel, result in results:
            if scores.wanted(duel):  # it may have begun before its test was decided
                scores.add(duel, result)
                progress(result)
    return scores.standings()


def _on_cluster(
    stack: ExitStack,
    address: str,
    terms: Terms,
    games: Iterable[tuple[Duel, Sequence[Contestant]]],
    wanted: Callable[[Duel], bool],
) -> Iterator[tuple[Duel, DuelResult]]:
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
    futures = deque(
        (duel, client.submit(_play_on_worker, terms, duel, pair, pure=False)) for duel, pair in games
    )
    while futures:
        duel, future = futures.popleft()
        if not wanted(duel):
            continue  # Dask forgets a task once nothing refers to it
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
    rate, spread = wins / games, Z**2 / games
    middle = (rate + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * (rate * (1 - rate) + spread / 4)) / (1 + spread)
    return round(rate, 4), round(max(0.0, middle - margin), 4), round(middle + margin, 4)

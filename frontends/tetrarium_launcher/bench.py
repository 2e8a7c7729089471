"""The `bench` command: how fast a mode, its rules and a bot run, and where the time goes."""

from __future__ import annotations

import statistics
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from tetrarium.core.errors import PluginError

from .session import Session, mode_options, pass_session, seed_option
from .tables import print_table

if TYPE_CHECKING:
    from tetrarium.core.catalog import Catalog
    from tetrarium.core.game import Game, Mode

_GAME_TIME = 120_000
_TURNS = 1000
_FEWEST_GAMES = 3
_SECONDS = 2


class _Lap(NamedTuple):
    """One game, played by the bot and then again from its log, which leaves the bot out."""

    steps: int  # pieces or turns
    starting: float
    playing: float
    replaying: float


@click.command()
@click.argument("mode")
@click.option("--bot", metavar="NAME", help="Who plays; greedy, or explorer in a roguelike, by default.")
@seed_option
@mode_options
@click.option(
    "--profile", type=Path, metavar="FILE", help="Also write a flame graph (.svg) or cProfile's statistics."
)
@pass_session
def bench(
    session: Session,
    mode: str,
    bot: str | None,
    seed: int | None,
    options: dict[str, str],
    profile: Path | None,
) -> None:
    """Time a mode, its rules and a bot."""
    from tetrarium.core.game import Mode, fresh_seed
    from tetrarium.roguelike.specs import RoguelikeMode

    from .profiling import write_profile

    catalog = session.catalog
    spec, seed = catalog.get(Mode, mode), fresh_seed() if seed is None else seed
    play, step, usual_bot = (
        (_explore, "turn", "explorer") if isinstance(spec, RoguelikeMode) else (_stack, "piece", "greedy")
    )
    player = bot or usual_bot

    def laps() -> list[_Lap]:
        with redirect_stdout(sys.stderr):  # what plugins print
            return _repeat(lambda: play(catalog, spec, seed, options, player))

    _report(f"{spec.id} by {player}, seed {seed}", step, laps())
    if profile is not None:
        again = ["--safe-mode"] * session.safe_mode + ["bench", spec.id, "--bot", player, "--seed", str(seed)]
        write_profile(profile, laps, again + [f"--option={key}={value}" for key, value in options.items()])


def _repeat(lap: Callable[[], _Lap]) -> list[_Lap]:
    lap()  # imports and caches are paid for once, and not counted
    laps: list[_Lap] = []
    end = time.perf_counter() + _SECONDS
    while len(laps) < _FEWEST_GAMES or time.perf_counter() < end:
        laps.append(lap())
    return laps


def _stack(catalog: Catalog, mode: Mode, seed: int, options: dict[str, str], bot: str) -> _Lap:
    from tetrarium.stacker.bots.runner import bot_match
    from tetrarium.stacker.rules.bot import BPM
    from tetrarium.stacker.sim.match import Match

    began = time.perf_counter()
    runner = bot_match(catalog, mode.id, seed, options, bot, BPM.default)
    started = time.perf_counter()
    runner.finish(_GAME_TIME)
    finished = time.perf_counter()
    if runner.bot_failures:
        raise runner.bot_failures[0]
    match, twin = runner.match, Match(catalog, runner.match.setup)
    replaying = _replay(match, twin, lambda: twin.play(match.log, match.time))
    return _Lap(
        sum(seat.pieces for seat in match.result().seats), started - began, finished - started, replaying
    )


def _explore(catalog: Catalog, mode: Mode, seed: int, options: dict[str, str], bot: str) -> _Lap:
    from tetrarium.roguelike.exploring import explore
    from tetrarium.roguelike.run import Run
    from tetrarium.roguelike.setup import RunSetup

    setup = RunSetup(mode.id, seed, mode.resolve_options(catalog, options))
    began = time.perf_counter()
    run = Run(catalog, setup)
    started = time.perf_counter()
    explore(catalog, run, bot, _TURNS)
    finished = time.perf_counter()
    twin = Run(catalog, setup)
    replaying = _replay(run, twin, lambda: [twin.act(move) for move in run.log])
    return _Lap(run.progress.turns, started - began, finished - started, replaying)


def _replay(game: Game, twin: Game, catch_up: Callable[[], object]) -> float:
    began = time.perf_counter()
    catch_up()
    seconds = time.perf_counter() - began
    if twin.digest() != game.digest():
        raise PluginError(
            "the same inputs gave a different game: a rule depends on a clock, `random` or state of its own"
        )
    return seconds


def _report(title: str, step: str, laps: list[_Lap]) -> None:
    steps = max(1, laps[0].steps)
    measures = {
        "starting a game": [lap.starting for lap in laps],
        f"a {step}": [lap.playing / steps for lap in laps],
        "  the rules and the engine": [lap.replaying / steps for lap in laps],
        "  the bots": [max(0, lap.playing - lap.replaying) / steps for lap in laps],
    }
    rows = []
    for name, seconds in measures.items():
        low, median, high = (1e6 * each for each in statistics.quantiles(seconds, method="inclusive"))
        rows.append((name, f"{median:,.1f}", f"{low:,.1f} to {high:,.1f}"))
    print(f"{title}: {len(laps)} games of {laps[0].steps:,} {step}s")
    print_table(("Time for", "Median µs", "Middle half"), rows)

"""`tetrarium tournament`."""

from __future__ import annotations

import os
import sys
from contextlib import redirect_stdout
from itertools import combinations
from typing import TYPE_CHECKING

import click

from tetrarium.core.errors import InputError, plain
from tetrarium.core.game import fresh_seed
from tetrarium.core.machine import BPM
from tetrarium.stacker.rules.bot import Bot

from .session import (
    Session,
    engine_options,
    json_option,
    mode_options,
    pass_session,
    print_json,
    seed_option,
    warn,
)
from .tables import print_table

if TYPE_CHECKING:
    from tetrarium.tools.ratings import SequentialTest
    from tetrarium.tools.tournament import DuelResult, Standing

_USUAL_GAMES, _USUAL_TEST_GAMES, _USUAL_MARGIN = 100, 2000, 50
_MOST_WARNINGS = 10
_LIMIT = 20 * 60_000
_MOST_BOTS = 32


@click.command()
@click.argument("bots", nargs=-1, metavar="BOT[@BPM] BOT[@BPM]...")
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help=f"For each pair; {_USUAL_GAMES} by default, or with --sprt at most {_USUAL_TEST_GAMES}.",
)
@click.option("--sprt", is_flag=True, help="Stop each pair once one is clearly the stronger, or neither is.")
@click.option(
    "--margin",
    type=click.IntRange(1, 800),
    metavar="ELO",
    help=f"The smallest lead that --sprt must not miss; {_USUAL_MARGIN} by default.",
)
@click.option(
    "--bpm",
    default=str(BPM.default),
    metavar="N",
    help=f"The pace of bots with none of their own; {BPM.default} by default.",
)
@click.option(
    "--mode", default="free-for-all", metavar="MODE", help="What they play; free-for-all by default."
)
@seed_option
@mode_options
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes to use; by default one a core."
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@engine_options
@json_option
@pass_session
def tournament(
    session: Session,
    bots: tuple[str, ...],
    games: int | None,
    sprt: bool,
    margin: int | None,
    bpm: str,
    mode: str,
    seed: int | None,
    options: dict[str, str],
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Let bots duel, and show their win rates and ratings."""
    from rich.console import Console
    from rich.progress import Progress

    from tetrarium.stacker.sim.match import stacker_mode
    from tetrarium.tools.ratings import SequentialTest
    from tetrarium.tools.tournament import Contestant, Terms, duels, hold_tournament

    if not 2 <= len(bots) <= _MOST_BOTS:
        raise InputError(f"a tournament takes 2 to {_MOST_BOTS} bots, not {len(bots)}")
    if margin and not sprt:
        raise InputError("--margin is for the sequential test; add --sprt")
    catalog, usual = session.catalog, BPM.parse(bpm)
    session.preferences()
    contestants = []
    for name in bots:
        bot, marked, pace = name.partition("@")
        contestants.append(Contestant(name, catalog.get(Bot, bot).id, BPM.parse(pace) if marked else usual))
    resolved = stacker_mode(catalog, mode).resolve_options(catalog, options)
    seated = {each.bot for each in contestants}
    engines = tuple(engine for engine in session.engines if engine.name in seated)
    terms = Terms(mode, resolved, _LIMIT, not session.safe_mode, engines)
    seed = fresh_seed() if seed is None else seed
    schedule = list(duels(len(bots), games or (_USUAL_TEST_GAMES if sprt else _USUAL_GAMES), seed))
    pairs = combinations(range(len(bots)), 2) if sprt else ()
    tests = {(a, b): SequentialTest(bots[a], bots[b], margin or _USUAL_MARGIN) for a, b in pairs}
    jobs = min(jobs or os.cpu_count() or 1, len(schedule))
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    told: set[str] = set()

    def note(result: DuelResult) -> None:
        bar.advance(task)
        for reason in result.forfeits.values():
            if reason not in told and len(told) < _MOST_WARNINGS:
                told.add(reason)
                warn(reason)

    with bar, redirect_stdout(sys.stderr):
        task = bar.add_task("Duels", total=len(schedule))
        standings = hold_tournament(catalog, terms, contestants, schedule, jobs, scheduler, note, tests)
    if as_json:
        print_json({"seed": seed, "standings": standings} | ({"tests": [*tests.values()]} if sprt else {}))
        return
    print_table(
        ("Bot", "Wins", "Draws", "Games", "Rate", "95 % interval", "Elo", "95 % interval"),
        map(_row, standings),
    )
    for standing in standings:
        if standing.forfeits:
            print(plain(f"{standing.bot} forfeited {standing.forfeits} of its games."))
    for test in tests.values():
        print(plain(_verdict(test)))
    print(f"Seed {seed}.")


def _row(s: Standing) -> tuple[object, ...]:
    rates = f"{s.rate:.1%}", f"{s.low:.1%} to {s.high:.1%}"
    return (
        s.bot,
        s.wins,
        s.draws,
        s.games,
        *rates,
        f"{s.elo:+z.0f}",
        f"{s.elo_low:+z.0f} to {s.elo_high:+z.0f}",
    )


def _verdict(test: SequentialTest) -> str:
    words = {
        "first": f"{test.first} is stronger than {test.second}",
        "second": f"{test.second} is stronger than {test.first}",
        "even": f"{test.first} and {test.second} are within {test.margin} Elo of each other",
        "undecided": f"{test.first} against {test.second} is undecided",
    }
    low, high = test.bounds
    return f"{words[test.verdict]} after {test.games} games (LLR {max(test.llr):.2f}, bounds {low:.2f} and {high:.2f})."

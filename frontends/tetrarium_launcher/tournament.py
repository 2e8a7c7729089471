"""`tetrarium tournament`."""

import os
import sys
from contextlib import redirect_stdout

import click

from tetrarium.core.errors import InputError
from tetrarium.core.game import fresh_seed
from tetrarium.core.machine import BPM
from tetrarium.stacker.rules.bot import Bot

from .session import Session, json_option, mode_options, pass_session, print_json, seed_option
from .tables import print_table

_LIMIT = 20 * 60_000
_MOST_BOTS = 32


@click.command()
@click.argument("bots", nargs=-1, metavar="BOT[@BPM] BOT[@BPM]...")
@click.option(
    "--games",
    default=100,
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="For each pair; 100 by default.",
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
@json_option
@pass_session
def tournament(
    session: Session,
    bots: tuple[str, ...],
    games: int,
    bpm: str,
    mode: str,
    seed: int | None,
    options: dict[str, str],
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Let bots duel, and show their win rates."""
    from rich.console import Console
    from rich.progress import Progress

    from tetrarium.stacker.sim.match import stacker_mode
    from tetrarium.tools.tournament import Contestant, Terms, duels, hold_tournament

    if not 2 <= len(bots) <= _MOST_BOTS:
        raise InputError(f"a tournament takes 2 to {_MOST_BOTS} bots, not {len(bots)}")
    catalog, usual = session.catalog, BPM.parse(bpm)
    contestants = []
    for name in bots:
        bot, marked, pace = name.partition("@")
        contestants.append(Contestant(name, catalog.get(Bot, bot).id, BPM.parse(pace) if marked else usual))
    terms = Terms(
        mode, stacker_mode(catalog, mode).resolve_options(catalog, options), _LIMIT, not session.safe_mode
    )
    seed = fresh_seed() if seed is None else seed
    schedule = list(duels(len(contestants), games, seed))
    jobs = min(jobs or os.cpu_count() or 1, len(schedule))
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with bar, redirect_stdout(sys.stderr):
        task = bar.add_task("Duels", total=len(schedule))
        standings = hold_tournament(
            catalog, terms, contestants, schedule, jobs, scheduler, lambda: bar.advance(task)
        )
    if as_json:
        print_json({"seed": seed, "standings": standings})
    else:
        rows = (
            (s.bot, s.wins, s.draws, s.games, f"{s.rate:.1%}", f"{s.low:.1%} to {s.high:.1%}")
            for s in standings
        )
        print_table(("Bot", "Wins", "Draws", "Games", "Rate", "95 % interval"), rows)
        print(f"Seed {seed}.")

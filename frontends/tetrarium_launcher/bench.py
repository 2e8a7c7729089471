"""The `bench` command: how fast a mode, its rules and a bot run, and where the time goes."""

from __future__ import annotations

import statistics
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tetrarium.core.game import Mode, fresh_seed
from tetrarium.core.machine import machine_of

from .session import Session, engine_options, mode_options, pass_session, seed_option
from .tables import print_table

if TYPE_CHECKING:
    from tetrarium.tools.timing import Lap


@click.command()
@click.argument("mode")
@click.option("--bot", metavar="NAME", help="Who plays; by default the game's usual bot, such as greedy.")
@seed_option
@mode_options
@click.option(
    "--profile", type=Path, metavar="FILE", help="Also write a flame graph (.svg) or cProfile's statistics."
)
@engine_options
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
    from tetrarium.tools.timing import time_games

    from .profiling import write_profile

    catalog = session.catalog
    session.preferences()
    spec, seed = catalog.get(Mode, mode), fresh_seed() if seed is None else seed
    machine = machine_of(catalog, spec)
    player = bot or machine.default_bot

    def laps() -> list[Lap]:
        with redirect_stdout(sys.stderr):  # what plugins print
            return time_games(catalog, spec, options, seed, player)

    _report(f"{spec.id} by {player}, seed {seed}", machine.step, laps())
    if profile is not None:
        again = ["--safe-mode"] * session.safe_mode + ["bench", spec.id, "--bot", player, "--seed", str(seed)]
        again += [
            f"--engine-time={session.engine_time}",
            *(f"--engine={each}" for each in session.engine_flags),
        ]
        write_profile(profile, laps, again + [f"--option={key}={value}" for key, value in options.items()])


def _report(title: str, step: str, laps: list[Lap]) -> None:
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

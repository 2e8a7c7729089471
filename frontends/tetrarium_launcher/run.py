"""`tetrarium run`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from tetrarium.core.errors import TetrariumError, os_reason
from tetrarium.core.game import Mode
from tetrarium.core.machine import BPM, Player, blaming, machine_of
from tetrarium.core.options import Number, Whole

from .session import Session, engine_options, json_option, mode_options, pass_session, seed_option, warn
from .tables import print_result

_USUAL_SECONDS = 1200
_USUAL_TURNS = 200_000


@click.command()
@click.argument("mode")
@click.option("--bot", metavar="NAME", help="Who takes the player's seat; by default the game's usual bot.")
@click.option(
    "--bpm",
    default=str(BPM.default),
    metavar="N",
    help=f"Its pace, {BPM.low} to {BPM.high} pieces a minute; {BPM.default} by default.",
)
@seed_option
@mode_options
@click.option(
    "--limit",
    metavar="N",
    help=f"Stop after N seconds of game time ({_USUAL_SECONDS}), or N turns in a game of turns.",
)
@click.option("--record", type=Path, metavar="FILE", help="Write the replay to this file.")
@engine_options
@json_option
@pass_session
def run(
    session: Session,
    mode: str,
    bot: str | None,
    bpm: str,
    seed: int | None,
    options: dict[str, str],
    limit: str | None,
    record: Path | None,
    as_json: bool,
) -> None:
    """Let a bot play a mode at full speed."""
    from tetrarium.files.errorlog import logged
    from tetrarium.storage.replays import MOST_TURNS, write_replay

    catalog, pace = session.catalog, BPM.parse(bpm)
    session.preferences()
    spec = catalog.get(Mode, mode)
    machine = machine_of(catalog, spec)
    player = Player(bot or machine.default_bot, bot or machine.default_bot, pace)
    with redirect_stdout(sys.stderr), blaming(catalog, machine):  # what plugins print
        game = machine.start(catalog, spec, options, seed, player)
        if game.real_time:
            until = int(Number("limit", 1, 0, 24 * 60 * 60).parse(limit or _USUAL_SECONDS) * 1000)
        else:
            until = Whole("limit", 1, 0, MOST_TURNS).parse(limit or _USUAL_TURNS)
        for failure in machine.autoplay(game, player, until):
            warn(logged(failure))
    if record is not None:
        try:
            write_replay(record, game)
        except OSError as error:
            raise TetrariumError(f"cannot write {record}: {os_reason(error)}") from error
    print_result(game, as_json)

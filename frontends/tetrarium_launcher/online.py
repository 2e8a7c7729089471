"""`tetrarium serve` and `tetrarium join`."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tetrarium.core.errors import InputError, quoted
from tetrarium.core.options import Whole
from tetrarium.files.folders import server_database

from .session import Session, engine_options, frontend_option, json_option, mode_options, pass_session

if TYPE_CHECKING:
    from tetrarium.online.protocol.messages import RoomForm

_USUAL_MODE = "free-for-all"
_USUAL_ROOM = "main"


@click.command()
@click.option(
    "--host", default="127.0.0.1", metavar="H", help="Where to listen; 0.0.0.0 lets other machines in."
)
@click.option("--port", metavar="P", help="4744 by default; 0 takes a free one.")
@click.option("--database", type=Path, metavar="FILE", help="Where names, results and ratings are kept.")
@click.option(
    "--worker", default="", metavar="NAME", help="Be one of several workers that share the database."
)
@click.option(
    "--trust-proxy",
    "proxies",
    multiple=True,
    metavar="ADDRESS",
    help="Believe the X-Forwarded-For header of the proxy at this address or network.",
)
@pass_session
def serve(
    session: Session,
    host: str,
    port: str | None,
    database: Path | None,
    worker: str,
    proxies: tuple[str, ...],
) -> None:
    """Run a server for online play."""
    import logging
    import signal

    from tetrarium.online.protocol.limits import DEFAULT_PORT
    from tetrarium.online.protocol.messages import WORKER_NAME
    from tetrarium.online.server.hosting import urls_to_join
    from tetrarium.online.server.listener import Server
    from tetrarium.online.server.origins import parse_proxy

    number = DEFAULT_PORT if port is None else Whole("port", 0, 0, 65535).parse(port)
    if not host.strip():
        raise InputError("host must be an address of this machine, such as 127.0.0.1 or 0.0.0.0")
    if not re.match(WORKER_NAME, worker):
        raise InputError(f"worker must be up to 32 small letters, digits and hyphens, not {quoted(worker)}")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    server = Server(session.catalog, database or server_database(), worker, list(map(parse_proxy, proxies)))
    for name in (signal.SIGTERM, signal.SIGINT):
        signal.signal(name, lambda *_: server.stop())
    sys.setswitchinterval(0.001)  # a bot that is thinking would otherwise hold up messages for 5 ms at a time
    server.run(host, number, lambda port: print(*urls_to_join(host, port), sep="\n", flush=True))


@click.command()
@click.argument("url")
@click.option("--room", metavar="NAME", help="Go straight into this room, and make it if there is none.")
@click.option("--name", metavar="NAME", help="What you are called.")
@click.option("--password", default="", metavar="TEXT", help="The room's password.")
@frontend_option
@click.option("--mode", metavar="MODE", help=f"The mode of a room that you make; {_USUAL_MODE} by default.")
@mode_options
@click.option("--players", metavar="N", help="How many a round waits for; 2 by default.")
@click.option("--first-to", metavar="N", help="The room plays a match to this many wins.")
@click.option("--bot", metavar="NAME", help="Let this bot play, with no screen.")
@click.option("--bpm", metavar="N", help="Its pace, 10 to 600 pieces a minute; 100 by default.")
@click.option("--rounds", metavar="N", help="How many rounds it plays; by default 1, or a whole match.")
@engine_options
@json_option
@pass_session
def join(
    session: Session,
    url: str,
    room: str | None,
    name: str | None,
    password: str,
    mode: str | None,
    options: dict[str, str],
    players: str | None,
    first_to: str | None,
    bot: str | None,
    bpm: str | None,
    rounds: str | None,
    as_json: bool,
) -> None:
    """Play online, or let a bot."""
    from tetrarium.online.protocol.address import parse_address
    from tetrarium.online.protocol.names import checked_name, checked_new_name

    session.preferences()
    address = parse_address(url)
    room_form = _room_form(session, mode or _USUAL_MODE, options, players, first_to)
    if bot is None and (bpm or rounds or as_json):
        raise InputError("--bpm, --rounds and --json are for a bot; name one with --bot")
    if room is None and (bot or mode or options or players or first_to or password):
        room = _USUAL_ROOM
    room, name = room and checked_new_name(room, "room"), name if name is None else checked_name(name)
    if bot is not None:
        from .bot_guest import BotGuest

        guest = BotGuest(session, address, name, bot, bpm or "100")
        guest.play(room or _USUAL_ROOM, password, room_form, mode and mode.lower(), rounds, as_json)
        return
    from tetrarium_shell.online.entrance import Invitation

    from .play import open_shell

    open_shell(session, None, start=Invitation(address, name, room, password, room_form).accept)


def _room_form(
    session: Session, mode: str, options: dict[str, str], players: str | None, first_to: str | None
) -> RoomForm:
    from tetrarium.online.protocol.limits import MOST_MEMBERS
    from tetrarium.online.protocol.messages import RoomForm
    from tetrarium.online.server.rules import FIRST_TO, RoomRules

    least = 0 if players is None else Whole("players", 2, 1, MOST_MEMBERS).parse(players)
    wins = 0 if first_to is None else Whole("first-to", 1, 1, FIRST_TO.high).parse(first_to)
    room_form = RoomForm(mode, options, least=least, first_to=wins)
    return RoomRules(session.catalog, room_form).carried(room_form)

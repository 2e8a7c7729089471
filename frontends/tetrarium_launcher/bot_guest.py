"""A bot that plays in an online room."""

import sys
import threading
from contextlib import redirect_stdout

from tetrarium.errors import InputError, TetrariumError
from tetrarium.names import bare_id
from tetrarium.online.address import Address
from tetrarium.online.client import Client
from tetrarium.online.identity import token_for
from tetrarium.online.link import SocketLink
from tetrarium.online.messages import Charter, Stance
from tetrarium.online.mirror import Mirror
from tetrarium.online.names import passing_name
from tetrarium.options import Whole
from tetrarium.stacker.bot import BPM, Bot
from tetrarium.stacker.setup import SeatSetup
from tetrarium.storage.archive import Archive
from tetrarium.storage.folders import data_folder
from tetrarium_shell.keys import now

from .session import Session, warn
from .tables import print_result

_ROUNDS = Whole("rounds", 1, 1, 1_000_000)
_NAP = 0.01  # seconds


class BotGuest:
    def __init__(self, session: Session, address: Address, name: str | None, bot: str, bpm: str) -> None:
        bot = session.catalog.get(Bot, bot).id
        session.preferences()
        player = SeatSetup(name or passing_name(bot), bot=bot, bpm=BPM.parse(bpm))
        self._client = Client(session.catalog, address, token_for(address, data_folder()), player, self._dial)
        self._catalog = session.catalog
        self._arrived = threading.Event()
        self._link: SocketLink | None = None

    def _dial(self, url: str) -> SocketLink:
        self._link = SocketLink(url, self._arrived)
        return self._link

    def play(
        self, room: str, password: str, charter: Charter, asked_mode: str | None, rounds: str, as_json: bool
    ) -> None:
        count, archive = _ROUNDS.parse(rounds), Archive(data_folder(), self._catalog)
        self._client.enter(room, password, charter)
        try:
            for number in range(count):
                with redirect_stdout(sys.stderr):  # what plugins print
                    round = self._play_round(charter.least)
                played = round.match.mode.id
                if number == 0 and asked_mode and bare_id(asked_mode) != bare_id(played):
                    warn(f"the room was there already, and plays {played}, not {asked_mode}")
                for warning in archive.keep(round.catalog, round.match)[1]:
                    warn(warning)
                print_result(round.match.result(), as_json)
                sys.stdout.flush()
        finally:
            self._client.close()
            if self._link is not None:
                self._link.wait_until_closed()

    def _play_round(self, least: int) -> Mirror:
        client, answered = self._client, None
        while True:
            self._arrived.clear()
            watching = client.round is not None and client.round.seat is None
            client.tick(now())
            if client.halted and not watching:
                raise TetrariumError(client.halted)
            client.halted = ""
            if client.refusal:
                raise InputError(client.refusal)
            while client.ended:
                if (round := client.ended.popleft()).seat is not None:
                    return round
            roster, me = client.roster, client.me
            if roster and me and roster is not answered:
                answered = roster
                players = sum(each.present and not each.stance.watching for each in roster.attendees)
                if players < least and sys.stderr.isatty():
                    warn(f"waiting for {least - players} more to join")
                if me.stance.ready != (ready := players >= least and not me.seated):
                    client.send(Stance(ready))
            self._arrived.wait(_NAP)

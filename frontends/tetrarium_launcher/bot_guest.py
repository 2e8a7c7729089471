"""A bot that plays in an online room."""

import sys
import threading
from contextlib import redirect_stdout
from itertools import count

from tetrarium.core.errors import InputError, TetrariumError
from tetrarium.core.machine import BPM
from tetrarium.core.names import bare_id
from tetrarium.core.options import Whole
from tetrarium.files.folders import data_folder
from tetrarium.online.client.identity import token_for
from tetrarium.online.client.link import SocketLink
from tetrarium.online.client.round import ClientRound
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.address import Address
from tetrarium.online.protocol.messages import Readiness, RoomForm
from tetrarium.online.protocol.names import passing_name
from tetrarium.stacker.rules.bot import Bot
from tetrarium.stacker.rules.setup import SeatSetup
from tetrarium.storage.archive import Archive
from tetrarium.views.frames import now

from .session import Session, warn
from .tables import print_result

_ROUNDS = Whole("rounds", 1, 1, 1_000_000)
_NAP = 0.01  # seconds


class BotGuest:
    def __init__(self, session: Session, address: Address, name: str | None, bot: str, bpm: str) -> None:
        bot = session.catalog.get(Bot, bot).id
        player = SeatSetup(name or passing_name(bot), bot=bot, bpm=BPM.parse(bpm))
        self._client = Client(session.catalog, address, token_for(address, data_folder()), player, self._dial)
        self._catalog = session.catalog
        self._arrived = threading.Event()
        self._link: SocketLink | None = None

    def _dial(self, url: str) -> SocketLink:
        self._link = SocketLink(url, self._arrived)
        return self._link

    def play(
        self,
        room: str,
        password: str,
        room_form: RoomForm,
        asked_mode: str | None,
        rounds: str | None,
        as_json: bool,
    ) -> None:
        """It leaves when a match is decided, or after so many `rounds`: by default one, where there is no match."""
        most = None if rounds is None else _ROUNDS.parse(rounds)
        archive = Archive(data_folder(), self._catalog)
        self._client.enter(room, password, room_form)
        try:
            for number in count(1):
                with redirect_stdout(sys.stderr):  # what plugins print
                    round = self._play_round(room_form.least)
                if number == 1:
                    _warn_of_other_rules(round, asked_mode, room_form.first_to)
                for warning in archive.keep(round.match)[1]:
                    warn(warning)
                print_result(round.match, as_json)
                sys.stdout.flush()
                if number == most or (round.series.winners if round.series else most is None):
                    break
        finally:
            self._client.close()
            if self._link is not None:
                self._link.wait_until_closed()

    def _play_round(self, least: int) -> ClientRound:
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
                players = len(roster.players)
                if players < least and sys.stderr.isatty():
                    warn(f"waiting for {least - players} more to join")
                if me.readiness.ready != (ready := players >= least and not me.seated):
                    client.send(Readiness(ready))
            self._arrived.wait(_NAP)


def _warn_of_other_rules(round: ClientRound, asked_mode: str | None, asked_wins: int) -> None:
    mode, wins = round.match.mode.id, round.series.first_to if round.series else 0
    if asked_mode and bare_id(asked_mode) != bare_id(mode):
        warn(f"the room was there already, and plays {mode}, not {asked_mode}")
    if asked_wins and asked_wins != wins:
        played = f"first to {wins}" if wins else "single rounds"
        warn(f"the room was there already, and plays {played}, not first to {asked_wins}")

"""A stay on one server. It keeps the client running, and the scenes above it in step with what it hears."""

from contextlib import suppress

from msgspec.structs import replace

from tetrarium.core.errors import PluginError, TetrariumError
from tetrarium.files.errorlog import logged
from tetrarium.files.folders import data_folder
from tetrarium.online.client.identity import token_for
from tetrarium.online.client.link import SocketLink
from tetrarium.online.client.round import ClientRound
from tetrarium.online.client.session import Client
from tetrarium.online.protocol.address import Address
from tetrarium.online.server.hosting import Host

from ..context import Context
from ..games.stacker.settings import seats_of
from ..scene import Scene, ScreenScene
from ..screens.message import MessageScreen
from .lobby import LobbyScreen
from .outcome import OutcomeScreen
from .room import RoomScene
from .round import RoundScene
from .words import sentence

_IDLE_BEAT = 100  # ms between looks at the network outside a round
_ROUND_BEAT = 16
_LINGER = 1500  # ms between a round's end and its results


class ServerScene(ScreenScene):
    def __init__(self, context: Context, address: Address, name: str, host: Host | None = None) -> None:
        player = replace(seats_of(context.preferences, 1)[0], name=name)
        self.client = Client(context.catalog, address, token_for(address, data_folder()), player, self._dial)
        super().__init__(LobbyScreen(context, self.client, host))
        self._context = context
        self._host = host
        self._link: SocketLink | None = None
        self._room: RoomScene | None = None
        self._round: ClientRound | None = None  # the latest that was put on the screen
        self._outcome: tuple[int, OutcomeScreen] | None = None  # and when to show it
        self._remembered = False

    def _dial(self, url: str) -> SocketLink:
        self._link = SocketLink(url)
        return self._link

    def close(self) -> None:
        self.client.close()
        if self._link is not None:
            self._link.wait_until_closed()
        if self._host is not None:
            self._host.close()

    abandon = close

    def tick(self, now: int) -> int | None:
        client, scenes = self.client, self._context.scenes
        if not (client.round and client.round.playing):  # the settings may be open
            client.adjust(seats_of(self._context.preferences, 1)[0])
        try:
            client.tick(now)
        except TetrariumError as error:
            self._uncover(self)
            scenes.pop().close()
            told = logged(error) if isinstance(error, PluginError) else str(error)
            scenes.append(ScreenScene(MessageScreen("Not connected", sentence(told))))
            if self._outcome is not None:
                scenes.append(ScreenScene(self._outcome[1]))
            return None
        self._remember()
        self._keep_rounds(now)
        self._follow(now)
        return now + (_ROUND_BEAT if client.round and not client.round.over else _IDLE_BEAT)

    def _remember(self) -> None:
        if self.client.modes is not None and not self._remembered:
            self._remembered, preferences = True, self._context.preferences
            used = {"online.name": self.client.name} | (
                {} if self._host else {"online.server": self.client.address.url}
            )
            for setting, value in used.items():
                if preferences[setting] != value:
                    with suppress(TetrariumError):  # it costs no more than typing it again
                        preferences.change(setting, value)

    def _keep_rounds(self, now: int) -> None:
        while self.client.ended:
            round = self.client.ended.popleft()
            warnings = [] if round.seat is None else self._context.archive.keep(round.match)[1]
            self._outcome = now + _LINGER, OutcomeScreen(self._context, self.client, round, warnings)

    def _follow(self, now: int) -> None:
        client, scenes = self.client, self._context.scenes
        if self._room is not None and (client.room is None or self._room not in scenes):
            self._uncover(self)
            self._room = self._round = self._outcome = None
        if client.refusal:
            scenes.append(ScreenScene(MessageScreen("Not in the room", sentence(client.refusal))))
            client.refusal = ""
        if client.room is not None and self._room is None:
            self._uncover(self)
            self._room = RoomScene(self._context, client, self._host.urls if self._host else [])
            scenes.append(self._room)
        if self._room is None:
            return
        if self._outcome is not None and (now >= self._outcome[0] or client.round is not self._round):
            self._room.screen.last_outcome = self._outcome[1]
            if any(isinstance(scene, RoundScene) for scene in scenes):
                self._uncover(self._room)
                scenes.append(ScreenScene(self._outcome[1]))
            self._outcome = None
        if client.round is not self._round:
            self._round = client.round
            if self._may_interrupt(client.round):
                self._uncover(self._room)
                if client.round is not None:
                    scenes.append(RoundScene(self._context, client, client.round))
        if client.halted:
            scenes.append(ScreenScene(MessageScreen("The round has stopped", sentence(client.halted))))
            client.halted = ""

    def _may_interrupt(self, round: ClientRound | None) -> bool:
        """A round that is only there to be watched takes nobody from a review, a warm-up or the settings."""
        top = self._context.scenes[-1]
        idle = top is self._room or isinstance(top, RoundScene) or isinstance(top.screen, OutcomeScreen)
        return idle or round is None or round.seat is not None

    def _uncover(self, scene: Scene) -> None:
        scenes = self._context.scenes
        while scenes[-1] is not scene:
            scenes.pop().close()

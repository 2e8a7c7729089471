"""A client's logic: what it knows of the server, and how it finds its way back after a drop."""

from collections import deque
from collections.abc import Callable
from itertools import cycle
from typing import Any, NamedTuple, Protocol

from msgspec.structs import replace

from ...core.catalog import Catalog
from ...core.errors import InputError, TetrariumError
from ...stacker.rules.setup import SeatSetup
from ...storage.replays import catalog_with
from ..protocol import limits
from ..protocol.address import Address
from ..protocol.messages import (
    PROTOCOL,
    Adjust,
    Attendee,
    Begin,
    Browse,
    Change,
    Correction,
    Elsewhere,
    Enter,
    Entered,
    Goodbye,
    Halt,
    Hello,
    Leave,
    Lobby,
    News,
    Notice,
    Outside,
    ProtocolError,
    Pulse,
    Readiness,
    Request,
    Resign,
    RoomForm,
    Roster,
    Said,
    Verdict,
    Welcome,
    encode,
    read_news,
)
from ..protocol.names import PASSWORD, checked_name, checked_new_name, key_of, look_of
from .round import ClientRound

_REDIAL = 500
_MOST_HOPS = 3
_BROWSE_EVERY = 1000
_CHAT_KEPT = 100
_MOST_AT_ONCE = 100  # messages a tick, so that a server cannot keep the keys waiting


class Dropped(NamedTuple):
    reason: str
    final: bool = False  # to try again would be no use


class Link(Protocol):
    """A connection that is being made, or is open. No method waits."""

    def send(self, data: bytes) -> None: ...

    def receive(self) -> bytes | Dropped | None: ...

    def close(self) -> None: ...


class ChatLine(NamedTuple):
    name: str  # empty for a notice
    text: str
    time: int


class Client:
    """Call `tick` every beat or sooner. Once it has raised a TetrariumError, the client is closed."""

    def __init__(
        self, catalog: Catalog, address: Address, token: bytes, player: SeatSetup, dial: Callable[[str], Link]
    ) -> None:
        self.address = address
        self.name = checked_name(player.name)
        self.modes: list[str] | None = None  # the server's, once it has answered
        self.lobby: Lobby | None = None
        self.room: Entered | None = None
        self.roster: Roster | None = None
        self.round: ClientRound | None = None  # the latest
        self.ended: deque[ClientRound] = deque(maxlen=8)  # for the caller to take
        self.refusal = ""  # why it is in no room, for the caller to clear
        self.halted = ""  # why a round has ended with no result, for the caller to clear
        self.muted: set[str] = set()
        self._pings: deque[int] = deque(maxlen=5)
        self._installed = self.catalog = catalog  # the latter has the room's rules
        self._hello = Hello(PROTOCOL, self.name, token, bool(player.bot))
        self._player = player
        self._dial = dial
        self._link: Link | None = None
        self._workers = cycle([""])  # to dial in turn; one with no name is whichever the proxy picks
        self._hops = 0
        self._own_failure = ""  # of the rules here; the server's word of the same one is not told again
        self._wish: Enter | None = None
        self._chat: deque[ChatLine] = deque(maxlen=_CHAT_KEPT)
        self._lost_at: int | None = None
        self._heard = self._pulsed = self._browsed = self._dial_at = -(2**60)

    @property
    def ping(self) -> int | None:
        """The least of the latest, as each includes the wait for a tick."""
        return min(self._pings, default=None)

    @property
    def entering(self) -> bool:
        return self._wish is not None and self.room is None

    @property
    def reconnecting(self) -> bool:
        return self._lost_at is not None

    @property
    def me(self) -> Attendee | None:
        attendees = self.roster.attendees if self.roster else ()
        return next((each for each in attendees if key_of(each.name) == key_of(self.name)), None)

    @property
    def hosts_room(self) -> bool:
        return self.roster is not None and key_of(self.roster.host) == key_of(self.name)

    def set_readiness(self, readiness: Readiness) -> None:
        """It shows at once, so that a second key press builds on the first whatever the ping."""
        self.send(readiness)
        if self.roster is not None and (me := self.me):
            attendees = [
                replace(me, readiness=readiness) if each is me else each for each in self.roster.attendees
            ]
            self.roster = replace(self.roster, attendees=attendees)

    def toggle_ready(self) -> None:
        """One who was only watching plays again."""
        if me := self.me:
            self.set_readiness(Readiness(not me.readiness.ready, False, me.readiness.team))

    def adjust(self, player: SeatSetup) -> None:
        """Takes the player's handling and spawn turns, for the rounds that have not begun."""
        own: dict[str, Any] = {"handling": player.handling, "spawn_turns": player.spawn_turns}
        if (adjusted := replace(self._player, **own)) != self._player:
            self._player = adjusted
            if self._wish is not None:
                self._wish = replace(self._wish, **own)
                self.send(Adjust(**own))

    def chat(self) -> list[ChatLine]:
        return [line for line in self._chat if line.name not in self.muted]

    def enter(
        self, room: str, password: str = "", room_form: RoomForm | None = None, fresh: bool = False
    ) -> None:
        player, name = self._player, checked_new_name(room, "room")
        self.leave()
        self._wish = Enter(
            name, PASSWORD.parse(password), room_form, fresh, player.handling, player.spawn_turns
        )
        self._hops, self.refusal = 0, ""
        self.send(self._wish)

    def change_room(self, room_form: RoomForm) -> None:
        if self._wish is not None:  # should the room have to be made again
            self._wish = replace(self._wish, room_form=room_form)
        self.send(Change(room_form))

    def leave(self) -> None:
        if self._wish is not None:
            self.send(Leave())
        self._wish = self.room = self.roster = self.round = None
        self._chat.clear()

    def send(self, request: Request) -> None:
        if self._link is not None:
            self._link.send(encode(request))

    def close(self) -> None:
        self.leave()
        self._hang_up()

    def tick(self, now: int) -> None:
        try:
            if self._link is None and now >= self._dial_at:
                self._connect(next(self._workers), now)
            self._listen(now)
            if self._link is not None and now > self._heard + limits.SILENCE:
                self._drop(Dropped(f"no answer in {limits.SILENCE // 1000} seconds"), now)
            if self.round is not None:
                self.round.tick(now)
                if self.round.failure:
                    self.send(Resign())  # in case the server's rules do not fail as well
                    self._own_failure = self.round.failure
                    self._halt(self._own_failure, now)
            self._keep_in_touch(now)
        except TetrariumError as error:
            self.close()
            if isinstance(error, ProtocolError):
                raise TetrariumError(f"{self.address.url} is not a sound Tetrarium server: {error}") from None
            raise

    def _listen(self, now: int) -> None:
        for _ in range(_MOST_AT_ONCE):
            if self._link is None or (arrival := self._link.receive()) is None:
                return
            self._heard = now
            if isinstance(arrival, Dropped):
                self._drop(arrival, now)
                return
            self._hear(news := read_news(arrival), now)
            if isinstance(news, Verdict):
                return  # the caller gets the result before a goodbye that may follow it

    def _connect(self, worker: str, now: int) -> None:
        self._link = self._dial(self.address.of_worker(worker))
        self._heard = self._pulsed = now
        self.send(self._hello)
        if self._wish is not None:
            unfinished = self.round is not None and not self.round.over
            self.send(replace(self._wish, resume=self.round.resume() if self.round and unfinished else None))

    def _keep_in_touch(self, now: int) -> None:
        if now >= self._pulsed + limits.PULSE:
            self._pulsed = now
            self.send(Pulse(now))
        if self._wish is None and now >= self._browsed + _BROWSE_EVERY:
            self._browsed = now
            self.send(Browse())

    def _hang_up(self) -> None:
        if self._link is not None:
            self._link.close()
            self._link = None

    def _drop(self, dropped: Dropped, now: int) -> None:
        self._hang_up()
        if self.modes is None:
            raise TetrariumError(f"cannot reach {self.address.url}: {dropped.reason}")
        self._lost_at = now if self._lost_at is None else self._lost_at
        if dropped.final or now > self._lost_at + limits.GRACE:
            raise TetrariumError(f"lost the connection to {self.address.url}: {dropped.reason}")
        self._dial_at, self._hops = now + _REDIAL, 0

    def _hear(self, news: News, now: int) -> None:
        match news:
            case Goodbye(reason, mistake):
                raise (
                    InputError(reason)
                    if mistake
                    else TetrariumError(f"the server closed the connection: {reason}")
                )
            case Welcome(modes, worker):
                self.modes, self._lost_at = modes, None
                # One that is stopping lets in only those who ask for it by name, and one that has died nobody.
                self._workers = cycle([worker, ""])
            case Pulse(sent):
                self._pings.append(max(0, min(now - sent, limits.SILENCE)))
            case Lobby():
                self.lobby = news
            case _ if self._wish is None:
                pass  # sent before the server knew that the client had left
            case Elsewhere(worker):
                self._hop(worker, now)
            case Outside(reason):
                self.leave()
                self.refusal = reason
            case Entered():
                self._come_in(news, self._wish, now)
            case _ if self.room is None:
                pass
            case Roster():
                self.roster = news
            case Said(name, text):
                self._chat.append(ChatLine(name, text, now))
            case Notice(text):
                self._chat.append(ChatLine("", text, now))
            case Halt(reason):
                if reason != self._own_failure:
                    self._halt(reason, now)
                self._own_failure = ""
            case Begin():
                self._own_failure = ""
                self.round = ClientRound(self.catalog, news, self._player, self.send, now)
            case _ if self.round is not None and not self.round.over:
                if isinstance(news, Correction):
                    self._chat.append(ChatLine("", f"the server moved your board on: {news.reason}", now))
                self.round.hear(news, now)
                if self.round.over:
                    self.ended.append(self.round)

    def _halt(self, reason: str, now: int) -> None:
        self.round, self.halted = None, f"the round has ended with no result: {reason}"
        self._chat.append(ChatLine("", self.halted, now))

    def _hop(self, worker: str, now: int) -> None:
        self._hops += 1
        if self._hops > _MOST_HOPS:
            raise ProtocolError("its workers send you round in circles")
        self._workers = cycle([""])  # not back to the one that has sent it away
        self._hang_up()
        self._connect(worker, now)

    def _come_in(self, entered: Entered, wish: Enter, now: int) -> None:
        if look_of(entered.room) != look_of(wish.room):
            return
        try:
            self.catalog = catalog_with(self._installed, entered.specs, entered.packs)
        except InputError as error:
            self.leave()
            self.refusal = f"you cannot play in {entered.room}: {error}"
            return
        if self.round is not None and not (self.round.over or entered.resumed):
            self.round = None
            self._chat.append(ChatLine("", "the server no longer has the round that you were in", now))
        self.room, self._wish, self._hops = entered, replace(wish, fresh=False), 0

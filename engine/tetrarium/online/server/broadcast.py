"""Tells a room of one round: live to most members, and in pieces to those who have some catching up to do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from ...core.catalog import Catalog
from ...stacker.bots.thinking import BotTask
from ...stacker.rules.setup import Setup
from ...stacker.sim.series import Series
from ..protocol import limits
from ..protocol.messages import Begin, Offer, ProtocolError, Verdict, encode
from .connection import Connection
from .round import ServerRound

_CATCH_UP = 100_000  # ms of one seat's play a beat, which a client can follow without stalling


@dataclass
class _Listener:
    connection: Connection
    known: list[int] | None  # how much of each log it has had; None while it follows live


class Broadcast:
    """Members are known by the keys of their names.

    `people` has the member at each seat, and whether that is a guest bot. The room's own bots sit after them.
    """

    def __init__(
        self,
        number: int,
        catalog: Catalog,
        setup: Setup,
        people: Mapping[str, bool],
        series: Series | None,
        thinker: Callable[[BotTask], None],
        now: int,
    ) -> None:
        self.number = number
        self.server_round = ServerRound(catalog, setup, self._offer, thinker)
        self.people, self.guest_bots = list(people), {key for key, bot in people.items() if bot}
        self.series = series
        self.seats = {key: seat for seat, key in enumerate(people)}
        self._zero = now + limits.COUNTDOWN
        self._listeners: dict[str, _Listener] = {}
        self._known = [0] * len(setup.seats)

    def clock(self, now: int) -> int:
        return min(now - self._zero, limits.LONGEST_ROUND)

    def reaches(self, key: str) -> bool:
        return key in self._listeners

    def begin(self, key: str, connection: Connection, now: int, late: bool) -> None:
        match, seat = self.server_round.match, self.seats.get(key)
        begin = Begin(self.number, match.setup, seat, self.clock(now), not late, match.revision, self.series)
        connection.tell(replace(begin, guest_bots=sorted(self.seats[bot] for bot in self.guest_bots)))
        self._listeners[key] = _Listener(connection, [0] * len(match.seats) if late else None)

    def resume(self, key: str, connection: Connection, known: list[int]) -> None:
        lengths = self.server_round.log_lengths()
        if len(known) != len(lengths) or any(map(int.__gt__, known, lengths)):
            raise ProtocolError("you claim to know more of the round than has happened")
        self._listeners[key] = _Listener(connection, known)

    def lose(self, key: str) -> None:
        self._listeners.pop(key, None)
        if key in self.seats:
            self.server_round.take_over(self.seats[key], "your connection dropped")

    def _offer(self, seat: int, offer: Offer) -> None:
        self._listeners[self.people[seat]].connection.tell(offer)

    def relay(self) -> None:
        if not self._listeners:
            return
        server_round = self.server_round
        live = encode(server_round.news(self._known))
        verdict = Verdict(server_round.match.digest()) if server_round.over else None
        for key, listener in list(self._listeners.items()):
            connection = listener.connection
            if listener.known is None:
                connection.tell(live)
            elif connection.peer.backlog < limits.LARGEST_BACKLOG // 4:
                connection.tell(server_round.backlog(listener.known, _CATCH_UP // len(self._known)))
                listener.known = None if listener.known == self._known else listener.known
            if listener.known is None and verdict:
                connection.tell(verdict)
                del self._listeners[key]
            elif (
                listener.known is None
                and key in self.seats
                and (back := server_round.hand_back(self.seats[key]))
            ):
                connection.tell(back)

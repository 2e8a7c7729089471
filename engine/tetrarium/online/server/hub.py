"""A server's logic: it greets connections, keeps each within its limits, and leads them to rooms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ...core.catalog import Catalog
from ...core.errors import InputError, PluginError, TetrariumError, quoted
from ...core.game import Mode
from ...files.database import DatabaseError
from ...stacker.rules.mode import StackerMode
from ..protocol import limits
from ..protocol.messages import (
    PROTOCOL,
    Browse,
    Change,
    Elsewhere,
    Enter,
    Hello,
    Leave,
    Lobby,
    Moves,
    Notice,
    Outside,
    ProtocolError,
    Pulse,
    Request,
    Resign,
    RoomForm,
    Welcome,
    encode,
    line,
    read_request,
)
from ..protocol.names import checked_name, checked_new_name, key_of, look_of
from .connection import Connection, Peer, log
from .origins import OPERATOR
from .room import Room, Services
from .rules import RoomRules

_SHORTEST_TOKEN = 16
_BROWSING_COST = 10  # in messages
_BYTES_A_COST = 2000
_PUBLISH_EVERY = 1000
FLOODING = f"you sent too much, too fast; the limit is {limits.REQUEST_RATE} messages a second"
_CLOSING = "the server is shutting down"


def _count_try(connection: Connection, now: int) -> None:
    if not connection.entries.spend(now):
        raise InputError("you have tried too often; wait a moment")


class Hub:
    def __init__(self, catalog: Catalog, services: Services) -> None:
        self._catalog = catalog
        self._services = services
        self._connections: dict[Connection, Room | None] = {}
        self._rooms: dict[str, Room] = {}
        modes = [catalog.full_name(mode) for mode in catalog.all(Mode) if isinstance(mode, StackerMode)]
        self._welcome = encode(Welcome(modes, services.registry.worker))
        self._publish_at: int | None = None
        self._lobby: bytes | None = None
        self.closing = False

    @property
    def closed(self) -> bool:
        return (
            self.closing and not self._connections and not any(room.running for room in self._rooms.values())
        )

    @property
    def connections(self) -> int:
        return len(self._connections)

    def census(self) -> dict[str, int]:
        rounds = sum(room.running is not None for room in self._rooms.values())
        return {"connections": self.connections, "rooms": len(self._rooms), "rounds": rounds}

    def close(self, at_once: bool = False) -> None:
        """Lets the rounds that are running end, unless `at_once`."""
        self.closing = True
        for room in self._rooms.values():
            room.closing = True
        if at_once:
            for connection in self._connections:
                connection.dismiss(_CLOSING)
            self._rooms.clear()

    def connect(self, peer: Peer, origin: str, now: int) -> Connection:
        connection, used = Connection(peer, origin, now), len(self._connections) + 1
        held = 0 if origin == OPERATOR else sum(other.origin == origin for other in self._connections)
        if used > limits.MOST_CONNECTIONS:
            connection.dismiss(f"the server is full, with {limits.MOST_CONNECTIONS} connections")
        elif not limits.is_fair_share(held + 1, limits.ADDRESS_CONNECTIONS, used, limits.MOST_CONNECTIONS):
            connection.dismiss(f"the server is busy, and your address has {held} connections to it already")
        else:
            self._connections[connection] = None
        return connection

    def receive(self, connection: Connection, data: bytes, now: int) -> None:
        if connection.gone:
            return
        try:
            self._charge(connection, 1 + len(data) // _BYTES_A_COST, now)
            request = read_request(data)
            if connection.name:
                connection.heard = now
                self._serve(connection, request, now)
            else:
                self._greet(connection, request)
        except ProtocolError as error:
            connection.dismiss(str(error))
        except DatabaseError as error:
            log.error("%s", error)
            connection.dismiss("the server cannot use its database")

    def _charge(self, connection: Connection, cost: int, now: int) -> None:
        if not connection.requests.spend(now, cost):
            raise ProtocolError(FLOODING)

    def _greet(self, connection: Connection, hello: Request) -> None:
        if not isinstance(hello, Hello):
            raise ProtocolError("the first message must be a hello")
        if hello.protocol != PROTOCOL:
            older = "yours" if hello.protocol < PROTOCOL else "the server's"
            raise ProtocolError(
                f"the server speaks version {PROTOCOL} of the protocol, and you version {hello.protocol}; "
                f"of the two programs, {older} needs an upgrade"
            )
        if len(hello.token) < _SHORTEST_TOKEN:
            raise ProtocolError(f"a token has at least {_SHORTEST_TOKEN} bytes")
        try:
            name = checked_name(hello.name)
            self._services.registry.sign_in(name, hello.token, connection.origin)
        except InputError as error:
            connection.dismiss(str(error), mistake=True)
            return
        key = key_of(name)
        for other in self._connections:
            if other.key == key:
                other.dismiss("you have joined from somewhere else")
        connection.name, connection.key, connection.bot = name, key, hello.bot
        connection.tell(self._welcome)
        log.info("%s connected", name)

    def _serve(self, connection: Connection, request: Request, now: int) -> None:
        room = self._connections[connection]
        room = room if room and room.holds(connection) else None
        match request:
            case Moves():  # first, as nearly every message is one
                if room:
                    try:
                        room.report(connection, request, now)
                    except Exception as error:
                        self._halt(room, error)
            case Hello():
                raise ProtocolError("you said hello twice")
            case Pulse():
                connection.tell(request)
            case Browse():
                self._charge(connection, _BROWSING_COST, now)
                registry = self._services.registry
                self._lobby = self._lobby or encode(
                    Lobby(registry.rooms(), registry.leaders(), registry.leaders(bots=True))
                )
                connection.tell(self._lobby)
            case Enter():
                if room:
                    raise ProtocolError("you must leave one room before you enter another")
                try:
                    self._enter(connection, request, now)
                except (InputError, PluginError) as error:
                    connection.tell(Outside(line(str(error))))
            case Change(room_form):
                try:
                    if room:
                        self._change(connection, room, room_form, now)
                except (InputError, PluginError) as error:
                    connection.tell(Notice(line(f"the room stays as it was: {error}")))
            case _ if room:
                with self._contained(room):
                    try:
                        room.hear(connection, request, now)
                    except InputError as error:
                        if isinstance(request, Resign | Leave):  # never refused, so it is the rules'
                            raise
                        connection.tell(Notice(line(str(error))))

    def _change(self, connection: Connection, room: Room, room_form: RoomForm, now: int) -> None:
        room.vet_change(connection)
        _count_try(connection, now)
        rules = self._rules_for(room_form, room.rules.bots)
        if rules.bots > room.rules.bots:
            self._require_share_of_bots(connection.origin, room, rules.bots)
        room.change(rules)

    def _enter(self, connection: Connection, request: Enter, now: int) -> None:
        _count_try(connection, now)
        name, registry = checked_new_name(request.room, "room"), self._services.registry
        room = self._rooms.get(look_of(name))
        worker = registry.worker if room else registry.worker_of(name, claim=False)
        unmade = room is None and worker in (None, registry.worker)
        if unmade and self.closing and registry.worker:
            worker = ""  # another worker can make it
        elif unmade:
            room = self._new_room(name, request)
            self._require_fair_share(connection.origin, room)
            worker = registry.worker_of(name, claim=True)
        elif request.fresh:
            raise InputError(f"there is a room called {quoted(name)} already")
        elif room is not None:
            self._require_fair_share(connection.origin, room)
        if worker != registry.worker or room is None:
            connection.tell(Elsewhere(worker or ""))
            return
        room.vet(connection, request)
        self._connections[connection] = self._rooms[look_of(name)] = room
        with self._contained(room):
            room.admit(connection, request, now)
        log.info("%s entered %s", connection.name, room.name)

    def _new_room(self, name: str, request: Enter) -> Room:
        if request.room_form is None:
            raise InputError(f"there is no room called {quoted(name)}")
        if self.closing:
            raise InputError(_CLOSING)
        if len(self._rooms) >= limits.MOST_ROOMS:
            raise InputError(f"the server has its limit of {limits.MOST_ROOMS} rooms")
        return Room(name, request.password, self._rules_for(request.room_form), self._services)

    def _rules_for(self, room_form: RoomForm, freed_bots: int = 0) -> RoomRules:
        rules = RoomRules(self._catalog, room_form)
        if rules.bots - freed_bots + sum(room.rules.bots for room in self._rooms.values()) > limits.MOST_BOTS:
            raise InputError(f"the server runs at most {limits.MOST_BOTS} bots; make a room with fewer")
        return rules

    def _require_fair_share(self, origin: str, room: Room) -> None:
        """An address holds every room that it has a member in, since one member keeps a room and its bots."""
        if origin == OPERATOR or room.has_member_from(origin):
            return
        rooms = {room, *self._rooms.values()}
        held = [each for each in rooms if each is room or each.has_member_from(origin)]
        if not limits.is_fair_share(len(held), limits.ADDRESS_ROOMS, len(rooms), limits.MOST_ROOMS):
            raise InputError(f"the server is busy, and your address is in {len(held) - 1} rooms already")
        self._require_share_of_bots(origin, room, room.rules.bots)

    def _require_share_of_bots(self, origin: str, room: Room, bots: int) -> None:
        """For an address that would hold a room with so many."""
        others = [each for each in self._rooms.values() if each is not room and each.rules.bots]
        held = sum(each.rules.bots for each in others if each.has_member_from(origin))
        used = sum(each.rules.bots for each in others)
        fair = limits.is_fair_share(held + bots, limits.ADDRESS_BOTS, used + bots, limits.MOST_BOTS)
        if bots and origin != OPERATOR and not fair:
            raise InputError(f"the server is busy, and your address's rooms have {held} bots already")

    @contextmanager
    def _contained(self, room: Room) -> Iterator[None]:
        """Rules that fail end their own room's round, and nothing else."""
        try:
            yield
        except Exception as error:
            self._halt(room, error)

    def _halt(self, room: Room, error: Exception) -> None:
        """Raises an error again that is not the rules'."""
        if isinstance(error, ProtocolError | DatabaseError):
            raise error
        log.error("%s: the round failed", room.name, exc_info=error)
        room.halt(str(error) if isinstance(error, TetrariumError) else "the server's log has the cause")

    def beat(self) -> list[Callable[[int], None]]:
        """The jobs to do every BEAT ms, in order. Each takes the time, and messages may be received between them."""
        return [
            *(partial(self._tick_room, key) for key in self._rooms),
            self._mind_connections,
            self._publish,
        ]

    def _tick_room(self, key: str, now: int) -> None:
        room = self._rooms[key]
        if not room.empty:
            with self._contained(room):
                room.tick(now)
        if room.empty:
            with self._contained(room):
                room.tick(now)  # the last to leave has forfeited, which may decide a round
        if room.empty or (self.closing and room.idle):
            del self._rooms[key]
            if self.closing:
                self._publish_at = None  # so that its name is free for another worker at once

    def _mind_connections(self, now: int) -> None:
        for connection, entered in list(self._connections.items()):
            patience = limits.GRACE if connection.name else limits.LONGEST_HELLO
            if now > connection.heard + patience:
                connection.dismiss(
                    f"{'nothing' if connection.name else 'no hello'} came from you for {patience // 1000} seconds"
                )
            elif self.closing and not self._may_stay(connection, entered):
                connection.dismiss(_CLOSING)
            if connection.gone:
                del self._connections[connection]

    def _publish(self, now: int) -> None:
        if self._publish_at is None or now >= self._publish_at:
            self._publish_at, self._lobby = now + _PUBLISH_EVERY, None
            try:
                self._services.registry.publish([room.listing() for room in self._rooms.values()])
            except DatabaseError as error:
                log.error("%s", error)

    def _may_stay(self, connection: Connection, room: Room | None) -> bool:
        """While the server closes: those in a round, and those who may be on their way back to one."""
        if room is None:
            return any(each.running for each in self._rooms.values())
        return room.running is not None or room.owes(connection)

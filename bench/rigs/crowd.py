"""A server process, and a crowd of scripted players on loopback.

Each plays its own seat with the greedy bot and reports on every beat, as a real client does. It reads every relay but
simulates no other seat, and speaks WebSocket over a bare socket. That lets one core stand in for a thousand players.
"""

import selectors
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import psutil
from msgspec.structs import replace
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

from tetrarium.core.catalog import Catalog
from tetrarium.online.protocol import limits
from tetrarium.online.protocol.messages import (
    PROTOCOL,
    Begin,
    Correction,
    Enter,
    Goodbye,
    Hello,
    Moves,
    Offer,
    Outside,
    Pulse,
    Readiness,
    Relay,
    Request,
    Resign,
    RoomForm,
    Verdict,
    encode,
    read_news,
)
from tetrarium.online.protocol.seat_bot import SeatBot
from tetrarium.online.protocol.timelines import SeatTimeline
from tetrarium.online.server.listener import allow_sockets
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.bots.situation import SituationBuilder
from tetrarium.stacker.bots.thinking import BotTask
from tetrarium.stacker.rules.events import Lock
from tetrarium.stacker.rules.inputs import Incoming
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.seat import Seat

from ..samples import BenchError, require

_BPM = 120
_PATIENCE = 120  # seconds
_ROOMS_A_SECOND = 60  # that begin their first round
_RELAY_TAG = encode(Relay(0, 0, [], [], []))[:7]
_MASK = b"mask"
_HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def _now() -> float:
    return time.perf_counter() * 1000


class _Socket:
    """As much of a WebSocket as the server's own frames need."""

    def __init__(self, port: int) -> None:
        self.raw = socket.create_connection(("127.0.0.1", port))
        self.raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.raw.sendall(_HANDSHAKE)
        require(self.raw.recv(4096).startswith(b"HTTP/1.1 101"), "the server refused a connection")
        self._unread = b""

    def send(self, request: Request) -> None:
        data = encode(request)
        if len(data) < 126:
            self.raw.sendall(bytes((0x82, 0x80 | len(data))) + _MASK + apply_mask(data, _MASK))
        else:
            self.raw.sendall(Frame(Opcode.BINARY, data).serialize(mask=True))

    def receive(self) -> Iterator[bytes]:
        require(data := self.raw.recv(65_536), "the server closed a connection")
        data = self._unread + data
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            yield data[start:end]
            data = data[end:]
        self._unread = data


@dataclass
class Room:
    """Pairs each offer with the clear that caused it, through the order of attacks in the relays."""

    name: str
    size: int
    round: tuple[int, Match, SituationBuilder] | None = None
    # When each line was cleared, by sender.
    clears: dict[int, deque[float]] = field(default_factory=lambda: defaultdict(deque))
    offers: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    causes: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    delays: list[float] = field(default_factory=list)
    ended: int = 0

    def settle(self) -> None:
        for seat, causes in self.causes.items():
            self.delays += [offer - cause for cause, offer in zip(causes, self.offers[seat], strict=False)]
        for table in (self.clears, self.offers, self.causes):
            table.clear()


class Player:
    def __init__(self, catalog: Catalog, room: Room, link: _Socket, keeps_score: bool) -> None:
        self._catalog = catalog
        self._room = room
        self._link = link
        self._keeps_score = keeps_score
        self._playing: tuple[Begin, SeatTimeline, SeatBot] | None = None
        self._zero = self._hashed = 0
        self._pulsed = _now()
        self.ready_at: float | None = None  # for its first round
        self.resign_at = limits.LONGEST_ROUND

    @property
    def playing(self) -> bool:
        return self._playing is not None and self._playing[1].seat.playing and self._playing[1].clock >= 0

    def listen(self) -> None:
        room = self._room
        for data in self._link.receive():
            if not self._keeps_score and data.startswith(_RELAY_TAG):
                continue
            match news := read_news(data):
                case Relay():
                    for sender, target, lines in news.attacks:
                        room.causes[target].append(min(room.clears[sender].popleft() for _ in range(lines)))
                case Begin():
                    self._begin(news)
                case Offer(lines) if self._playing:
                    timeline = self._playing[1]
                    room.offers[timeline.seat.index].append(_now())
                    timeline.give(Incoming(lines))
                case Verdict():
                    self._playing = None
                    room.ended += self._keeps_score
                    self._link.send(Readiness(ready=True))
                case Goodbye() | Outside() | Correction():
                    raise BenchError(f"the server did not keep up, or refused: {news.reason}")

    def _begin(self, begin: Begin) -> None:
        room = self._room
        assert begin.seat is not None
        if room.round is None or room.round[0] != begin.round:
            room.settle()
            match = Match(self._catalog, begin.setup)
            room.round = begin.round, match, SituationBuilder(match)
        _, match, situations = room.round
        setup = replace(
            begin.setup, seats=tuple(replace(seat, bot="greedy", bpm=_BPM) for seat in begin.setup.seats)
        )
        timeline = SeatTimeline(Seat(match.tables, setup, begin.seat))
        self._playing = begin, timeline, SeatBot(self._catalog, timeline, setup.seed, situations, BotTask.run)
        self._zero, self._hashed = int(_now()) - begin.now, 0

    def beat(self) -> None:
        now = _now()
        if self._playing is not None and self._playing[1].seat.playing:
            self._report(now, *self._playing)
        elif self.ready_at is not None and now >= self.ready_at:
            self.ready_at = None
            self._link.send(Readiness(ready=True))
        if now >= self._pulsed + limits.PULSE:
            self._pulsed = now
            self._link.send(Pulse(0))

    def _report(self, now: float, begin: Begin, timeline: SeatTimeline, seat_bot: SeatBot) -> None:
        for event in seat_bot.play(int(now) - self._zero):
            if isinstance(event, Lock):
                self._room.clears[timeline.seat.index] += [now] * (event.attack - event.blocked)
        digest = ""
        if timeline.clock >= self._hashed + 1000:
            self._hashed, digest = timeline.clock, timeline.digest()
        inputs, timeline.log = [(when, int(code)) for when, code in timeline.log], []
        self._link.send(Moves(begin.round, 0, timeline.clock, inputs, digest))
        if timeline.clock >= self.resign_at:
            self._playing = None
            self._link.send(Resign())


@dataclass
class Crowd:
    server: psutil.Process
    selector: selectors.BaseSelector
    rooms: list[Room] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)
    beats: int = 0  # clients that are starved of CPU skip some

    @property
    def megabytes(self) -> float:
        return self.server.memory_info().rss / 1e6

    def play_until(self, condition: Callable[[], object]) -> None:
        """The players' reports are spread over each beat, a millisecond's worth at a time."""
        deadline, due = time.monotonic() + _PATIENCE, _now()
        turns = [self.players[first :: limits.BEAT] for first in range(limits.BEAT)]
        while not condition():
            require(time.monotonic() < deadline, "the rooms stood still")
            due = max(due, _now() - limits.BEAT)
            self.beats += 1
            for turn in turns:
                due += 1
                for player in turn:
                    player.beat()
                for key, _ in self.selector.select(0):
                    key.data.listen()
                # Waiting on the sockets would make the server pay for waking this process, which no real one does.
                time.sleep(max(0, due - _now()) / 1000)


@contextmanager
def crowd_of(players: int, room_size: int) -> Iterator[Crowd]:
    """They begin to get ready as it starts to play, and are ready again after each round."""
    catalog = load_plugins(third_party=False).catalog
    allow_sockets()
    with ExitStack() as stack:
        database = f"{stack.enter_context(tempfile.TemporaryDirectory())}/server.db"
        command = [sys.executable, "-P", "-m", "tetrarium_launcher", "serve", "--port", "0"]
        server = stack.enter_context(
            subprocess.Popen(
                [*command, "--database", database],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
        )
        stack.callback(server.kill)
        assert server.stdout is not None
        port = int(server.stdout.readline().rpartition(":")[2])
        crowd = Crowd(psutil.Process(server.pid), stack.enter_context(selectors.DefaultSelector()))
        for number in range(players):
            if first := number % room_size == 0:
                crowd.rooms.append(Room(f"room {number}", min(room_size, players - number)))
            room, link = crowd.rooms[-1], _Socket(port)
            stack.enter_context(link.raw)
            crowd.players.append(player := Player(catalog, room, link, first))
            crowd.selector.register(link.raw, selectors.EVENT_READ, player)
            link.send(Hello(PROTOCOL, f"player {number}", bytes(32)))
            link.send(Enter(room.name, room_form=RoomForm("free-for-all", least=room.size)))
        for number, player in enumerate(crowd.players):
            player.ready_at = _now() + 1000 * (number // room_size) / _ROOMS_A_SECOND
        yield crowd

"""One worker under scripted clients on loopback: its CPU, its memory, and how soon a target hears of a clear.

Each client plays its own seat with the greedy bot and reports as a real one does. It reads every relay but
simulates no other seat, which is what lets one process stand in for 200 players.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

import psutil
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect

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
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.bots.situation import SituationBuilder
from tetrarium.stacker.bots.thinking import BotTask
from tetrarium.stacker.rules.events import Event, Lock
from tetrarium.stacker.rules.inputs import Incoming
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.seat import Seat

from ..samples import BenchError, Sample, Terms, cost, require

_BPM = 120
_ROOM_SIZE = 8
_RELAY_TAG = encode(Relay(0, 0, [], [], []))[:7]


def _now() -> float:
    return time.perf_counter() * 1000


@dataclass
class _Room:
    """Pairs each offer with the clear that caused it, through the order of attacks in the relays."""

    name: str
    size: int
    round: tuple[int, Match, SituationBuilder] | None = None
    clears: dict[int, deque[float]] = field(
        default_factory=lambda: defaultdict(deque)
    )  # a time for each line
    offers: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    causes: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    delays: list[float] = field(default_factory=list)
    ended: int = 0

    def settle(self) -> None:
        for seat, causes in self.causes.items():
            self.delays += [offer - cause for cause, offer in zip(causes, self.offers[seat], strict=False)]
        for table in (self.clears, self.offers, self.causes):
            table.clear()


class _Player:
    def __init__(
        self, catalog: Catalog, room: _Room, connection: ClientConnection, keeps_score: bool
    ) -> None:
        self._catalog = catalog
        self._room = room
        self._connection = connection
        self._keeps_score = keeps_score
        self._playing: tuple[Begin, SeatTimeline, SeatBot] | None = None
        self._zero = self._hashed = 0
        self.resign_at = limits.LONGEST_ROUND

    @property
    def playing(self) -> bool:
        return self._playing is not None and self._playing[1].seat.playing and self._playing[1].clock >= 0

    async def send(self, request: Request) -> None:
        await self._connection.send(encode(request))

    async def listen(self) -> None:
        room = self._room
        while True:
            data = await self._connection.recv(decode=False)
            if data.startswith(_RELAY_TAG) and not self._keeps_score:
                continue
            match news := read_news(data):
                case Begin():
                    self._begin(news)
                case Offer(lines) if self._playing:
                    timeline = self._playing[1]
                    room.offers[timeline.seat.index].append(_now())
                    timeline.give(Incoming(lines))
                case Relay():
                    for sender, target, lines in news.attacks:
                        room.causes[target].append(min(room.clears[sender].popleft() for _ in range(lines)))
                case Verdict():
                    self._playing = None
                    room.ended += self._keeps_score
                    await self.send(Readiness(ready=True))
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

    async def play(self, phase: float) -> None:
        await asyncio.sleep(phase * limits.BEAT / 1000)
        due = pulsed = _now()
        while True:
            if self._playing is not None and self._playing[1].seat.playing:
                await self._report(*self._playing)
            if due >= pulsed + limits.PULSE:
                pulsed = due
                await self.send(Pulse(0))
            due = max(due + limits.BEAT, _now())
            await asyncio.sleep((due - _now()) / 1000)

    async def _report(self, begin: Begin, timeline: SeatTimeline, seat_bot: SeatBot) -> None:
        began = _now()
        events: list[Event] = seat_bot.play(int(began) - self._zero)
        lines = sum(event.attack - event.blocked for event in events if isinstance(event, Lock))
        self._room.clears[timeline.seat.index] += [began] * lines
        digest = ""
        if timeline.clock >= self._hashed + 1000:
            self._hashed, digest = timeline.clock, timeline.digest()
        inputs, timeline.log = [(when, int(code)) for when, code in timeline.log], []
        await self.send(Moves(begin.round, 0, timeline.clock, inputs, digest))
        if timeline.clock >= self.resign_at:
            self._playing = None
            await self.send(Resign())


@dataclass
class _Crowd:
    server: psutil.Process
    rooms: list[_Room]
    players: list[_Player]
    tasks: list[asyncio.Task[None]]

    async def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 600
        while not condition():
            require(time.monotonic() < deadline, "the rooms stood still")
            for task in (await asyncio.wait(self.tasks, timeout=0.1))[0]:
                task.result()

    @property
    def megabytes(self) -> float:
        return self.server.memory_info().rss / 1e6


@asynccontextmanager
async def _crowd(players: int, room_size: int) -> AsyncIterator[_Crowd]:
    catalog = load_plugins(third_party=False).catalog
    async with AsyncExitStack() as stack:
        database = f"{stack.enter_context(tempfile.TemporaryDirectory())}/server.db"
        command = [
            sys.executable,
            "-P",
            "-m",
            "tetrarium_launcher",
            "serve",
            "--port",
            "0",
            "--database",
            database,
        ]
        server = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        stack.callback(server.kill)
        assert server.stdout is not None
        url, crowd = server.stdout.readline().strip(), _Crowd(psutil.Process(server.pid), [], [], [])
        for number in range(players):
            if first := number % room_size == 0:
                crowd.rooms.append(_Room(f"room {number}", min(room_size, players - number)))
            room = crowd.rooms[-1]
            connection = await connect(url, proxy=None, compression=None, ping_interval=None)
            stack.callback(connection.transport.abort)
            crowd.players.append(player := _Player(catalog, room, connection, first))
            await player.send(Hello(PROTOCOL, f"player {number}", bytes(32)))
            await player.send(Enter(room.name, room_form=RoomForm("free-for-all", least=room.size)))
            await player.send(Readiness(ready=True))
            for task in map(asyncio.create_task, (player.listen(), player.play(number * 0.618 % 1))):
                crowd.tasks.append(task)
                stack.callback(task.cancel)
        yield crowd


async def _load(players: int, room_size: int, seconds: float) -> list[Sample]:
    async with _crowd(players, room_size) as crowd:
        await crowd.wait_until(lambda: all(player.playing for player in crowd.players))
        counts: list[int] = []
        end = time.monotonic() + seconds

        def over() -> bool:
            counts.append(sum(player.playing for player in crowd.players))
            return (
                time.monotonic() >= end
                and sum(len(room.causes) + len(room.delays) for room in crowd.rooms) > 1
            )

        crowd.server.cpu_percent()
        await crowd.wait_until(over)
        share, megabytes = crowd.server.cpu_percent(), crowd.megabytes
        for room in crowd.rooms:
            room.settle()
    delays = [delay for room in crowd.rooms for delay in room.delays]
    require(min(delays) > 0, "an offer was paired with a clear that came after it")
    require(
        statistics.mean(counts) > 0.8 * players,
        "too few seats played on for this to be the load that it names",
    )
    name = f"{players} players in {len(crowd.rooms)} room{'s' * (len(crowd.rooms) > 1)}"
    return [
        cost(f"{name}: the worker's load", share, "% CPU"),
        cost(f"{name}: its memory", megabytes, "MB"),
        cost(f"{name}: clear to notice, p50", statistics.median(delays), "ms"),
        cost(
            f"{name}: clear to notice, p99", statistics.quantiles(delays, n=100, method="inclusive")[-1], "ms"
        ),
    ]


async def _many_rounds(players: int, rounds: int) -> list[Sample]:
    """Rounds of three seconds' play, after which all resign."""
    samples = []
    async with _crowd(players, _ROOM_SIZE) as crowd:
        for player in crowd.players:
            player.resign_at = 3000
        for count in range(rounds, 5 * rounds + 1, rounds):
            await crowd.wait_until(lambda count=count: sum(room.ended for room in crowd.rooms) >= count)  # type: ignore[misc]
            samples.append(cost(f"memory after {count} short rounds", crowd.megabytes, "MB"))
    return samples


def measure(terms: Terms) -> Iterator[Sample]:
    if terms.quick:
        yield from asyncio.run(_load(16, _ROOM_SIZE, 1))
        return
    for players, room_size in (
        (20, _ROOM_SIZE),
        (56, _ROOM_SIZE),
        (104, _ROOM_SIZE),
        (200, _ROOM_SIZE),
        (66, 66),
    ):
        yield from asyncio.run(_load(players, room_size, 20))
    yield from asyncio.run(_many_rounds(200, 100))

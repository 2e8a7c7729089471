"""A server and its clients on a simulated network, with a clock of the test's own."""

import random
from collections import deque
from pathlib import Path

from tetrarium.core.errors import TetrariumError
from tetrarium.online.client.session import Client, Dropped
from tetrarium.online.protocol.address import parse_address
from tetrarium.online.protocol.limits import BEAT
from tetrarium.online.protocol.messages import Readiness, RoomForm
from tetrarium.online.server.hub import Hub
from tetrarium.online.server.origins import OPERATOR
from tetrarium.online.server.registry import Registry
from tetrarium.online.server.room import Services
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.bots.thinking import BotTask
from tetrarium.stacker.rules.setup import SeatSetup

ADDRESS = parse_address("ws://server.test")


class Pipe:
    """One direction of a connection. Things arrive late, but in order."""

    def __init__(self, wire):
        self._wire = wire
        self.waiting = deque()
        self.rewrite = None

    def put(self, thing):
        wire, network = self._wire, self._wire.network
        if not wire.broken:
            thing = self.rewrite(thing) if self.rewrite else thing
            self.waiting.append((network.now + wire.delay + network.random.randint(0, wire.jitter), thing))

    def take(self):
        now = self._wire.network.now
        if self.waiting and max(self.waiting[0][0], self._wire.stalled_until) <= now:
            return self.waiting.popleft()[1]
        return None


class ServerEnd:
    def __init__(self, pipe):
        self.send = pipe.put
        self._pipe = pipe

    @property
    def backlog(self):
        return sum(len(thing) for _, thing in self._pipe.waiting)

    def close(self):
        self.send(Dropped("closed"))


class Wire:
    """A connection, which is also the client's end of it."""

    def __init__(self, network, hub, delay, jitter, origin):
        self.network, self.hub, self.delay, self.jitter = network, hub, delay, jitter
        self.stalled_until, self.broken = 0, False
        self.up, self.down = Pipe(self), Pipe(self)
        self.send, self.receive = self.up.put, self.down.take
        self.guest = hub.connect(ServerEnd(self.down), origin, network.now)

    def close(self):
        self.up.put(Dropped("closed"))

    def cut(self, noticed=True):
        """What was on its way is lost. Unless it is `noticed`, the two ends only hear silence."""
        for pipe in (self.up, self.down):
            pipe.waiting.clear()
            if noticed:
                pipe.put(Dropped("reset"))
        self.broken = True

    def deliver(self):
        while (thing := self.up.take()) is not None:
            if isinstance(thing, Dropped):
                self.guest.gone = True
            else:
                self.hub.receive(self.guest, thing, self.network.now)


class Remote:
    """A client, with the state of its line and what it has been through."""

    def __init__(self, network, player, catalog, token, delay, jitter, origin):
        self._network, self._origin = network, origin
        self.delay, self.jitter, self.offline_until = delay, jitter, 0
        self.skew = network.random.randint(-(10**9), 10**9)
        self.client = Client(catalog, ADDRESS, token, player, self._dial)
        self.wire = self.failure = None
        self.rounds = []
        self.rewrite_up = self.rewrite_down = None  # functions that each message passes through

    @property
    def now(self):
        return self._network.now + self.skew

    def _dial(self, url):
        self.wire = self._network.connect(url, self.delay, self.jitter, self._origin)
        if self._network.now < self.offline_until:
            self.wire.cut()
        self.wire.up.rewrite, self.wire.down.rewrite = self.rewrite_up, self.rewrite_down
        return self.wire

    def tick(self):
        try:
            if self.failure is None:
                self.client.tick(self.now)
        except TetrariumError as error:
            self.failure = error
        self.rounds += self.client.ended
        self.client.ended.clear()

    @property
    def notices(self):
        return " ".join(line.text for line in self.client.chat() if not line.name)


class Network:
    def __init__(self, seed=0, workers=("",), catalog=None, step=10, database=None):
        self.random = random.Random(seed)
        self.now, self.step = 0, step
        self.catalog = catalog or load_plugins().catalog
        self.database = database or Path("server.db").absolute()
        self._registries = [Registry(self.database, worker) for worker in workers]
        self.hubs = {
            registry.worker: Hub(self.catalog, Services(registry, BotTask.run, self._seed))
            for registry in self._registries
        }
        self.hub = self.hubs[workers[0]]
        self.wires, self.remotes = [], []

    def close(self):
        for registry in self._registries:
            registry.close()

    def _seed(self):
        return self.random.getrandbits(64)

    def connect(self, url=ADDRESS.url, delay=0, jitter=0, origin=OPERATOR):
        hub = self.hubs.get(url.rpartition("/")[2], self.hub)
        self.wires.append(Wire(self, hub, delay, jitter, origin))
        return self.wires[-1]

    def join(
        self, name, bot="", bpm=120, delay=0, jitter=0, catalog=None, token=None, origin=OPERATOR, **seat
    ):
        player = SeatSetup(name, bot=bot, bpm=bpm * bool(bot), **seat)
        token = token or name.encode().ljust(32, b".")
        self.remotes.append(Remote(self, player, catalog or self.catalog, token, delay, jitter, origin))
        return self.remotes[-1]

    def gather(self, *remotes, room="den", mode="free-for-all", password="", **room_form):
        for remote in remotes:
            remote.client.enter(room, password, RoomForm(mode, **room_form))
            self.until(lambda remote=remote: remote.client.roster or remote.client.refusal or remote.failure)
        return remotes

    def start(self, *remotes):
        """Runs until the first pieces have spawned."""
        for remote in remotes:
            remote.client.set_readiness(Readiness(ready=True))
        self.until(
            lambda: all(
                (round := r.client.round) and round.playing and round.clock(r.now) > 0 for r in remotes
            )
        )

    def run(self, milliseconds):
        for _ in range(milliseconds // self.step):
            self.now += self.step
            for remote in self.remotes:
                remote.tick()
            for wire in self.wires:
                wire.deliver()
            if self.now % BEAT == 0:
                self.wires = [wire for wire in self.wires if not wire.guest.gone]
                for hub in self.hubs.values():
                    for job in hub.beat():
                        job(self.now)

    def until(self, condition, limit=300_000):
        end = self.now + limit
        while not condition():
            assert self.now < end, [remote.failure for remote in self.remotes]
            self.run(self.step)

"""A round on a client: every seat as the server tells it, and the player's own, which waits for nobody."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from ...core.catalog import Catalog
from ...core.errors import TetrariumError
from ...stacker.bots.situation import SituationBuilder
from ...stacker.bots.thinking import BotError, BotTask
from ...stacker.rules.events import Event, Lock
from ...stacker.rules.inputs import Incoming, Key
from ...stacker.rules.revisions import REVISIONS
from ...stacker.rules.setup import SeatSetup
from ...stacker.sim.match import Match
from ...stacker.sim.referee import Attack
from ...stacker.sim.seat import Seat
from ...stacker.sim.series import Series
from ..protocol import limits
from ..protocol.messages import (
    Begin,
    Correction,
    Moves,
    Offer,
    ProtocolError,
    Relay,
    Resume,
    RoundNews,
    Verdict,
    line,
)
from ..protocol.seat_bot import SeatBot
from ..protocol.timelines import OnlineMatch, SeatTimeline

_HASH_EVERY = 1000
_SLACK = 30  # ms that the clock may lag the server's word before it is put forward
_EVENTS_KEPT = 512


class ClientRound:
    """`now` is the caller's time. If `player` names a bot, that bot steers the player's seat."""

    def __init__(
        self, catalog: Catalog, begin: Begin, player: SeatSetup, send: Callable[[Moves], None], now: int
    ) -> None:
        if begin.revision not in REVISIONS:
            raise TetrariumError(
                f"the server plays revision {begin.revision} of the machine; you need an upgrade"
            )
        setup, seats = begin.setup, list(begin.setup.seats)
        if begin.seat is not None:
            seats[begin.seat] = replace(seats[begin.seat], bot=player.bot, bpm=player.bpm)
            setup = replace(setup, seats=tuple(seats), viewpoint=begin.seat)
        self.catalog = catalog
        self.number = begin.round
        self.seat = begin.seat
        self.over = False  # the verdict has come, and the match agrees with it
        self.failure = ""  # of the rules, after which the round goes no further
        self.corrections = 0
        self.guest_bots = begin.guest_bots  # their seats
        self.series: Series | None = begin.series  # this round counts in it once it is over
        self._online = OnlineMatch(catalog, setup, begin.revision)
        self._send = send
        self._zero = now - begin.now
        self._events: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self._attacks: deque[Attack] = deque(maxlen=_EVENTS_KEPT)
        self._own = None if begin.seat is None else SeatTimeline(Seat(self.match.tables, setup, begin.seat))
        self._steering = begin.steering
        self._epoch = 0
        self._reported = self._hashed = -limits.COUNTDOWN
        self._seat_bot = None
        if self._own and player.bot:
            self._seat_bot = SeatBot(
                catalog, self._own, setup.seed, SituationBuilder(self.match), BotTask.run
            )
        self._shown = [
            self._own if self._own and i == self.seat else t for i, t in enumerate(self._online.timelines)
        ]
        self.seats = [timeline.seat for timeline in self._shown]

    @property
    def match(self) -> Match:
        return self._online.match

    @property
    def playing(self) -> bool:
        return self._own is not None and self._own.seat.playing and not (self.over or self.failure)

    def clock(self, now: int) -> int:
        return min(now - self._zero, limits.LONGEST_ROUND)

    def clock_of(self, seat: Seat) -> int:
        """How far a seat is known."""
        return self._shown[seat.index].clock

    def due(self) -> int | None:
        """When the player's seat next changes by itself."""
        return self._zero + self._own.seat.deadline if self._own and self.playing and self._steering else None

    def resume(self) -> Resume:
        return Resume(self.number, [len(timeline.log) for timeline in self._online.timelines])

    def take_happenings(self) -> tuple[list[Event], list[Attack]]:
        happenings = list(self._events), list(self._attacks)
        self._events.clear()
        self._attacks.clear()
        return happenings

    def press(self, key: Key, now: int) -> None:
        if self._own and self.playing and self._steering:
            with self._contained():
                self._note(self._own.advance(self.clock(now)) + self._own.give(key))

    def tick(self, now: int) -> None:
        own = self._own
        if own and self.playing and self._steering:
            with self._contained():
                clock = self.clock(now)
                self._note(self._seat_bot.play(clock) if self._seat_bot else own.advance(clock))
                if own.clock >= self._reported + limits.BEAT:
                    self._report(own)

    @contextmanager
    def _contained(self) -> Iterator[None]:
        """Rules that fail end the round, and not the stay. The server gets the moves, to meet the same failure."""
        try:
            yield
        except (ProtocolError, BotError):
            raise
        except TetrariumError as error:
            if self._own and self._steering and not self.failure:
                self._send_moves(self._own, "")
            self.failure = self.failure or line(str(error))

    def _note(self, events: list[Event]) -> None:
        """An attack and an exit are reported at once."""
        assert self._own is not None
        self._events += events
        if not self._own.seat.playing or any(isinstance(e, Lock) and e.attack > e.blocked for e in events):
            self._report(self._own)

    def _report(self, own: SeatTimeline) -> None:
        digest = ""
        if own.clock >= self._hashed + _HASH_EVERY or not own.seat.playing:
            self._hashed, digest = own.clock, own.digest()
        self._send_moves(own, digest)

    def _send_moves(self, own: SeatTimeline, digest: str) -> None:
        inputs = [(time, int(code)) for time, code in own.log]
        own.log.clear()
        while len(inputs) > limits.INPUT_BURST:
            some, inputs = inputs[: limits.INPUT_BURST], inputs[limits.INPUT_BURST :]
            self._send(Moves(self.number, self._epoch, some[-1][0], some))
        self._reported = own.clock
        self._send(Moves(self.number, self._epoch, own.clock, inputs, digest))

    def hear(self, news: RoundNews, now: int) -> None:
        if not self.failure:
            with self._contained():
                self._hear(news, now)
        if isinstance(news, Verdict) and not self.failure:
            if news.hash != self.match.digest():
                raise TetrariumError(
                    "the round came out otherwise here than on the server; compare your plugins"
                )
            self.over = True
            self.series = self.series and self.series.after(self.match)
        if self._seat_bot and not self.playing:
            self._seat_bot.close()

    def _hear(self, news: RoundNews, now: int) -> None:
        own = self._own
        match news:
            case Relay():
                self._follow(news, now)
            case Offer(lines) if own and self.playing and self._steering:
                self.tick(now)
                if not self.failure:
                    self._note(own.give(Incoming(lines)))
            case Correction(epoch) if own:
                self._epoch, self._steering = epoch, True
                self._zero = max(self._zero, now - self._told(own).clock - limits.MOST_AHEAD // 2)
                self.corrections += 1
                self._fall_in(own)
            case Verdict():
                self.match.close()

    def _follow(self, relay: Relay, now: int) -> None:
        timelines, inputs = self._online.timelines, dict(relay.inputs)
        mentioned = [*inputs, *(seat for attack in relay.attacks for seat in attack[:2])]
        if len(relay.clocks) != len(timelines) or max(mentioned, default=0) >= len(timelines):
            raise ProtocolError("a relay names seats that the round does not have")
        had, coming = sum(len(timeline.log) for timeline in timelines), sum(map(len, inputs.values()))
        if coming > limits.MOST_SEAT_INPUTS or had > 2 * limits.MOST_ROUND_INPUTS:
            raise ProtocolError("the round has too many inputs")
        if now - relay.now < self._zero - _SLACK:
            self._zero = now - relay.now
        events = []
        for seat, (timeline, clock) in enumerate(zip(timelines, relay.clocks, strict=True)):
            events += timeline.follow(inputs.get(seat, ()), clock)
        events += self._online.settle(relay.settled)
        self.match.owed.clear()
        self._attacks += map(Attack._make, relay.attacks)
        own = self._own
        taken = own is not None and own.seat.playing and not (self._steering and self._told(own).seat.playing)
        if own and taken:
            self._fall_in(own)
        self._events += [event for event in events if taken or event.seat != self.seat]

    def _told(self, own: SeatTimeline) -> SeatTimeline:
        return self._online.timelines[own.seat.index]

    def _fall_in(self, own: SeatTimeline) -> None:
        """Makes the player's seat what the server has told."""
        told = self._told(own)
        own.seat.restore(told.seat.snapshot())
        own.clock = self._reported = self._hashed = told.clock
        own.log.clear()
        if self._seat_bot:
            self._seat_bot.look_again()

"""A round on the server: checks each seat's reports, deals garbage, and runs the seats that nobody steers."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from ...core.catalog import Catalog
from ...core.timers import NEVER
from ...stacker.bots.situation import SituationBuilder
from ...stacker.bots.thinking import BotError, BotTask
from ...stacker.rules.events import Event
from ...stacker.rules.inputs import Forfeit, Incoming, Key
from ...stacker.rules.revisions import MACHINE_REVISION
from ...stacker.rules.setup import Setup
from ...stacker.sim.referee import Referee
from ...views.strokes import Stroke
from ..protocol import limits
from ..protocol.limits import RateLimit
from ..protocol.messages import Correction, Moves, Offer, ProtocolError, Relay
from ..protocol.seat_bot import SeatBot
from ..protocol.timelines import OnlineMatch, SeatTimeline

_LONGEST_UNCHECKED = 5000  # ms of a seat's clock between hashes


@dataclass
class _Steering:
    """How a seat is being played. Unless it is `steered` by a client, the server runs it."""

    timeline: SeatTimeline
    seat_bot: SeatBot | None
    steered: bool
    epoch: int = 0
    reason: str = ""  # why the server took it over
    strikes: int = 0
    heard: int = -limits.COUNTDOWN  # when a report was last in order
    checked: int = 0  # its clock at the last hash
    offers: deque[tuple[int, int]] = field(default_factory=deque)  # when, and how many lines
    inputs: RateLimit = field(
        default_factory=lambda: RateLimit(limits.INPUT_RATE, limits.INPUT_BURST, -limits.COUNTDOWN)
    )


class ServerRound:
    """Times are on the round's clock. `offer` tells a seat's client of garbage."""

    def __init__(
        self,
        catalog: Catalog,
        setup: Setup,
        offer: Callable[[int, Offer], None],
        thinker: Callable[[BotTask], None],
    ) -> None:
        self._online = online = OnlineMatch(catalog, setup, MACHINE_REVISION)
        self.match = online.match
        self.over = False
        self._now = -limits.COUNTDOWN
        self._offer = offer
        # hears of events as they come, ahead of the match
        self._early_referee = Referee(setup, [timeline.seat for timeline in online.timelines])
        self._attacks: list[tuple[int, int, int]] = []
        self._most_inputs = min(limits.MOST_SEAT_INPUTS, limits.MOST_ROUND_INPUTS // len(setup.seats))
        situations = SituationBuilder(self.match)
        self._steerings = [
            _Steering(
                timeline,
                SeatBot(catalog, timeline, setup.seed, situations, thinker) if seat.bot else None,
                not seat.bot,
            )
            for timeline, seat in zip(online.timelines, setup.seats, strict=True)
        ]

    def report(self, seat: int, moves: Moves, now: int) -> None:
        steering = self._steerings[seat]
        if self.over or not (
            steering.steered and steering.timeline.seat.playing and moves.epoch == steering.epoch
        ):
            return
        self._now = min(now, limits.LONGEST_ROUND)
        try:
            self._follow(steering, moves)
        except ProtocolError as fault:
            steering.strikes += 1
            self.take_over(seat, str(fault))
            if steering.strikes >= limits.MOST_STRIKES:
                self.forfeit(seat, f"Put out: {fault}")
        else:
            steering.heard = now

    def _follow(self, steering: _Steering, moves: Moves) -> None:
        timeline = steering.timeline
        if moves.clock > self._now + limits.MOST_AHEAD:
            raise ProtocolError("your clock ran ahead of the server's")
        for time, code in moves.inputs:
            if not timeline.clock <= time <= moves.clock:
                raise ProtocolError("your inputs came out of order")
            if code >= 0 and not steering.inputs.spend(time):
                raise ProtocolError(f"you sent over {limits.INPUT_RATE} inputs a second")
            if code < 0:
                if not steering.offers or steering.offers[0][1] != -code:
                    raise ProtocolError("you accepted garbage that was not offered")
                steering.offers.popleft()
            self._deal(timeline.follow([(time, code)], time))
        self._deal(timeline.advance(moves.clock))
        if moves.hash and moves.hash != timeline.digest():
            raise ProtocolError("your board differs from the server's; compare your plugins")
        if moves.hash:
            steering.checked = timeline.clock
        elif timeline.clock > steering.checked + _LONGEST_UNCHECKED:
            raise ProtocolError("your board's hash did not come")

    def take_over(self, seat: int, reason: str) -> None:
        steering = self._steerings[seat]
        timeline = steering.timeline
        if not steering.steered:
            return
        steering.steered, steering.reason = False, reason
        if timeline.seat.playing and not self.over:
            for action in list(timeline.seat.pressed):
                self._deal(timeline.give(Key(action, Stroke.RELEASE)))
            while steering.offers:
                offered, lines = steering.offers.popleft()
                self._deal(timeline.advance(offered) + timeline.give(Incoming(lines)))

    def hand_back(self, seat: int) -> Correction | None:
        """Call it only when the seat's client has had every relay."""
        steering = self._steerings[seat]
        if steering.steered or self.over:
            return None
        steering.steered, steering.checked = True, steering.timeline.clock
        steering.epoch += 1
        return Correction(steering.epoch, steering.reason)

    def forfeit(self, seat: int, reason: str) -> None:
        timeline = self._steerings[seat].timeline
        if timeline.seat.playing and not self.over:
            self._deal(timeline.give(Forfeit(reason)))

    def tick(self, now: int) -> None:
        self._now = now = min(now, limits.LONGEST_ROUND)
        for seat, steering in enumerate(self._steerings):
            if steering.timeline.seat.playing:
                self._mind(seat, steering, now)
        horizon = min(
            [
                now,
                *(steering.timeline.clock for steering in self._steerings if steering.timeline.seat.playing),
            ]
        )
        self._deal(self._online.settle(horizon))
        self.over = self.match.over or horizon >= limits.LONGEST_ROUND
        owed, self.match.owed = self.match.owed, []
        if self.over:
            self.match.close()
        else:
            for seat, lines in owed:
                self._send(seat, lines)

    def _mind(self, seat: int, steering: _Steering, now: int) -> None:
        timeline = steering.timeline
        if len(timeline.log) > self._most_inputs:
            self.forfeit(seat, f"Put out: this round allows a seat {self._most_inputs:,} inputs")
        elif steering.seat_bot is not None:
            try:
                self._deal(steering.seat_bot.play(now))
            except BotError as error:
                self.forfeit(seat, f"Forfeit: {error}")
        elif now > steering.heard + limits.GRACE:
            self.forfeit(seat, f"Put out: nothing came for {limits.GRACE // 1000} seconds")
        else:
            if now > timeline.clock + limits.WINDOW or (now == limits.LONGEST_ROUND and now > timeline.clock):
                self.take_over(seat, "your moves came too late")
            elif steering.offers and now > steering.offers[0][0] + limits.WINDOW:
                self.take_over(seat, "garbage was not accepted in time")
            if not steering.steered:
                self._deal(timeline.advance(now))

    def _deal(self, events: list[Event]) -> None:
        for attack in self._early_referee.hear(events):
            self._attacks.append(attack)
            self._send(attack.target, attack.lines)

    def _send(self, seat: int, lines: int) -> None:
        steering = self._steerings[seat]
        if not steering.timeline.seat.playing:
            return
        if steering.steered:
            steering.offers.append((self._now, lines))
            self._offer(seat, Offer(lines))
        else:
            self._deal(steering.timeline.give(Incoming(lines)))

    def news(self, known: list[int]) -> Relay:
        """Everything past what is `known` of each log, which it moves on, with the latest attacks."""
        attacks, self._attacks = self._attacks, []
        return self._relay(known, NEVER, attacks)

    def backlog(self, known: list[int], span: int) -> Relay:
        """As `news`, but only the first `span` ms of it."""
        firsts = [
            c.timeline.log[count][0]
            for c, count in zip(self._steerings, known, strict=True)
            if count < len(c.timeline.log)
        ]
        return self._relay(known, min(firsts, default=0) + span, [])

    def log_lengths(self) -> list[int]:
        return [len(steering.timeline.log) for steering in self._steerings]

    def _relay(self, known: list[int], until: int, attacks: list[tuple[int, int, int]]) -> Relay:
        settled, clocks, inputs = self._online.settled, [], []
        for seat, steering in enumerate(self._steerings):
            log, first = steering.timeline.log, known[seat]
            end = len(log) if until == NEVER else bisect_left(log, until, first, key=lambda move: move[0])
            clocks.append(steering.timeline.clock if end == len(log) else log[end][0])
            if end < len(log):
                settled = min(settled, clocks[-1])
            if end > first:
                inputs.append((seat, log[first:end]))
                known[seat] = end
        return Relay(self._now, settled, clocks, inputs, attacks)

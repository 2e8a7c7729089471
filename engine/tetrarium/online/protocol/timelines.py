"""A round as it is known online: each seat on a clock of its own, and the match that trails them all."""

from collections.abc import Iterable
from operator import itemgetter

from ...core.catalog import Catalog
from ...core.game import digest_of
from ...stacker.rules.events import Event, Loss
from ...stacker.rules.inputs import CODED_KEYS, KEY_CODES, Forfeit, Incoming, Input, Key
from ...stacker.rules.setup import Setup
from ...stacker.sim.match import Match
from ...stacker.sim.seat import Seat
from .limits import COUNTDOWN
from .messages import ProtocolError, line

Move = tuple[int, int | str]  # a time, and an input as it is sent


def coded(given: Input) -> int | str:
    match given:
        case Key():
            return KEY_CODES[given]
        case Incoming(lines):
            return -lines
        case Forfeit(reason):
            return line(reason)
    raise ValueError(f"{given} is never sent")


def decoded(code: int | str) -> Input:
    if isinstance(code, str):
        return Forfeit(code)
    return Incoming(-code) if code < 0 else CODED_KEYS[code]


class SeatTimeline:
    """A seat on a clock of its own, with its log. No input will come that is earlier than `clock`."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.log: list[Move] = []
        self.clock = -COUNTDOWN

    def give(self, given: Input) -> list[Event]:
        """Applies an input at the present time."""
        return self.follow([(self.clock, coded(given))], self.clock)

    def follow(self, moves: Iterable[Move], clock: int) -> list[Event]:
        events = []
        for move in moves:
            time, code = move
            if not self.clock <= time <= clock:
                raise ProtocolError("inputs came out of order")
            self.clock = time
            self.log.append(move)
            events += self.seat.apply(time, decoded(code))
        return events + self.advance(clock)

    def advance(self, clock: int) -> list[Event]:
        if clock > self.clock:
            self.clock = clock
        return self.seat.advance(self.clock)

    def digest(self) -> str:
        return digest_of(self.seat.facts())


class OnlineMatch:
    """The timelines are for dealing attacks and for showing. The match decides, and becomes the replay."""

    def __init__(self, catalog: Catalog, setup: Setup, revision: int) -> None:
        self.match = Match(catalog, setup, revision)
        self.timelines = [
            SeatTimeline(Seat(self.match.tables, setup, index)) for index in range(len(setup.seats))
        ]
        self.settled = -COUNTDOWN
        self._played = [0] * len(self.timelines)  # how much of each log the match has had

    def settle(self, time: int) -> list[Event]:
        """Plays the match up to a time before which every input is known.

        A seat that the round's parts have put out is stopped on its timeline too. Returns what that gives.
        """
        match, entries = self.match, []
        for index, timeline in enumerate(self.timelines):
            log, played = timeline.log, self._played[index]
            while played < len(log) and log[played][0] < time:
                entries.append((log[played][0], index, decoded(log[played][1])))
                played += 1
            self._played[index] = played
        entries.sort(key=itemgetter(0))
        for when, index, given in entries:
            match.advance(when)
            match.apply(index, given)
        match.advance(time)
        self.settled = max(self.settled, time)
        events = []
        for judged, timeline in zip(match.seats, self.timelines, strict=True):
            if timeline.seat.playing and isinstance(loss := judged.exit, Loss):
                events += timeline.seat.apply(timeline.clock, Forfeit(loss.reason))
        return events

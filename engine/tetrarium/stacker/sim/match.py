"""A round on one clock: seats and their referee, jumping from one deadline to the next."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from msgspec.structs import asdict

from ...core.catalog import Catalog, Pin
from ...core.errors import InputError, unknown
from ...core.game import LogEntry, Mode, digest_of
from ...core.machine import BPM
from ...core.names import bare_id
from ...core.options import parse_options
from ...core.timers import Timers
from ...kernels.playfield import Field
from ...views.arena import SeatView
from ..rules.events import Event
from ..rules.handling import HANDLING_OPTIONS
from ..rules.inputs import Incoming, Input, Key
from ..rules.mode import MAX_SEATS, StackerMode
from ..rules.revisions import MACHINE_REVISION, REVISIONS
from ..rules.ruleset import RuleSet, resolve
from ..rules.setup import LONGEST_COUNTDOWN, Setup
from .referee import Order, Referee
from .result import MatchResult, result_of
from .seat import Seat
from .view import SeatViewer


def stacker_mode(catalog: Catalog, mode_id: str) -> StackerMode:
    mode = catalog.get(Mode, mode_id)
    if not isinstance(mode, StackerMode):
        raise InputError(f"{mode.id} is not a falling-block mode")
    return mode


class Match:
    """Within a millisecond every seat's timers run, then inputs as they come, then the referee judges."""

    real_time: ClassVar[bool] = True

    def __init__(self, catalog: Catalog, setup: Setup, revision: int = MACHINE_REVISION) -> None:
        self.catalog, self.setup, self.start = catalog, setup, setup.start
        self.revision = revision  # of the machine
        self.mode = stacker_mode(catalog, setup.mode)
        self.rules = resolve(catalog, self.mode, setup.options, REVISIONS[revision])
        _check_seats(self.rules, setup)
        self.time = setup.start - LONGEST_COUNTDOWN
        self.seats = [Seat(self.rules, setup, index) for index in range(len(setup.seats))]
        self.referee = Referee(self.rules, setup)
        self.log: list[LogEntry] = []  # the inputs from outside, in the order in which they were applied
        self.owed: list[tuple[int, int]] = []  # online: lines that the parts have sent, for a server to offer
        self._timers = Timers(len(self.seats))
        self._events: list[Event] = []
        self._report([event for seat in self.seats for event in self._step(seat)])

    @property
    def pins(self) -> Sequence[Pin]:
        return self.rules.pins

    @property
    def over(self) -> bool:
        return self.referee.over

    @property
    def deadline(self) -> int:
        """When a timer is next due."""
        return max(self.time + 1, min(self._timers.next_time(), self.referee.deadline))

    def advance(self, time: int) -> list[Event]:
        """Runs the clock on to `time`, whose timers run but which stays open for inputs."""
        while self.time < time:
            self._judge()
            if self.over:
                break
            self.time = min(time, self.deadline)
            events: list[Event] = []
            while (index := self._timers.pop(self.time)) is not None:
                events += self._step(self.seats[index])
            if events:
                self._report(events)
        return self._take_events()

    def apply(self, seat: int, given: Input) -> list[Event]:
        """Gives a seat an input at the present time."""
        if not self.over:
            self.log.append(LogEntry(self.time, seat, given))
            self._deliver([(seat, given)])
        return self._take_events()

    def play(self, entries: Iterable[LogEntry], until: int) -> list[Event]:
        """Applies logged inputs, each at its time, and stops after the millisecond `until`."""
        events: list[Event] = []
        for time, seat, given in entries:
            if time <= until:
                events += self.advance(time) + self.apply(seat, given)
        return events + self.advance(until) + self.close()

    def close(self) -> list[Event]:
        """Completes the present millisecond, for a match that is to stop there."""
        self._judge()
        for seat in self.seats:
            seat.advance(self.time)
        return self._take_events()

    def _step(self, seat: Seat) -> list[Event]:
        events = seat.advance(self.time)
        self._timers.set(seat.index, seat.deadline)
        return events

    def _judge(self) -> None:
        while orders := self.referee.judge(self.time):
            if self.setup.online:
                self.owed += [(seat, order.lines) for seat, order in orders if isinstance(order, Incoming)]
                orders = [(seat, order) for seat, order in orders if not isinstance(order, Incoming)]
            self._deliver(orders)

    def _deliver(self, orders: list[Order]) -> None:
        for index, given in orders:
            seat = self.seats[index]
            events = seat.apply(self.time, given)
            self._timers.set(index, seat.deadline)
            if events:
                self._report(events)

    def _report(self, events: list[Event]) -> None:
        self._events += events
        attacks = self.referee.hear(events)
        if not self.setup.online:
            self._deliver(attacks)

    def _take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def moves(self) -> Sequence[Key]:
        """The keys, tapped."""
        return [Key(action) for action in self.rules.actions]

    def view(self) -> SeatView:
        """That of the seat that the result speaks for."""
        return SeatViewer(self.seats[self.setup.viewpoint]).view(self.time)

    def digest(self) -> str:
        facts = [seat.facts() for seat in self.seats]
        return digest_of([self.revision, bare_id(self.setup.mode), self.setup.seed, self.time, facts])

    def result(self) -> MatchResult:
        return result_of(self.setup, self.seats, self.referee, self.digest(), self.time)

    def snapshot(self) -> Any:
        seats = [seat.snapshot() for seat in self.seats]
        log = self.log, len(self.log)  # a log only grows, so it can be shared
        return {"time": self.time, "seats": seats, "referee": self.referee.snapshot(), "log": log}

    def restore(self, snapshot: Any) -> None:
        self.time, (log, length) = snapshot["time"], snapshot["log"]
        self.log = log[:length]
        self.referee.restore(snapshot["referee"])
        for seat, plain in zip(self.seats, snapshot["seats"], strict=True):
            seat.restore(plain)
            self._timers.set(seat.index, seat.deadline)


def _check_seats(rules: RuleSet, setup: Setup) -> None:
    if not 1 <= len(setup.seats) <= MAX_SEATS:
        raise InputError(f"seats: a round has 1 to {MAX_SEATS} seats, not {len(setup.seats)}")
    if setup.viewpoint >= len(setup.seats):
        raise InputError(f"viewpoint: there is no seat {setup.viewpoint}")
    for index, seat in enumerate(setup.seats):
        parse_options(HANDLING_OPTIONS, asdict(seat.handling), f"seats[{index}].handling")
        if seat.bot:
            BPM.parse(seat.bpm)
        for name in seat.queue:
            if name not in rules.pieces:
                raise InputError(f"seats[{index}].queue: {unknown('piece', name, rules.pieces)}")
        try:
            Field(rules.width).load(seat.board)
        except ValueError as error:
            raise InputError(f"seats[{index}].board: {error}") from None

"""A seat's state, and the changes to it that both its own loop and its parts make."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from ...core.timers import NEVER
from ...kernels.playfield import Field
from ...kernels.random import Random
from ..rules.control import SeatControl
from ..rules.events import Event, Exit, Lock, Loss, TopOut, Win
from ..rules.inputs import Action
from ..rules.ruleset import BoundPart, RuleSet
from ..rules.setup import LONGEST_COUNTDOWN, Setup
from ..rules.stats import Stats
from .combo import Combo
from .pending import Batch, Pending
from .piece_controller import PieceController
from .piece_queue import PieceQueue
from .workload import MOST_WAITING_ATTACKS, STOPPED, Workload

_LINES_A_LEVEL = 10


class PartState(Struct):
    random: Random
    memory: dict[str, Any] = {}
    alarm: int = NEVER


class SeatState(Struct):
    now: int
    spawn_at: int
    piece_queue: PieceQueue
    pending: Pending
    stats: Stats
    parts: list[PartState]
    combo: Combo = msgspec.field(default_factory=Combo)
    workload: Workload = msgspec.field(default_factory=Workload)
    pressed: dict[Action, Action] = {}
    guard_until: int = -NEVER
    gravity: int | None = None  # set by a part, in place of the rule's
    level: int | None = None
    spawn_drop: int = 0
    last_clear: Lock | None = None
    exit: TopOut | Loss | Win | None = None
    ended_at: int | None = None


class SeatBase:
    def __init__(self, rules: RuleSet, setup: Setup, index: int, parts: int) -> None:
        self.rules = rules
        self.index = index
        self.start = setup.start
        self.setup = own = setup.seats[index]
        self.field = Field(rules.width)
        self.field.load(own.board)
        self.state = SeatState(
            now=setup.start - LONGEST_COUNTDOWN,
            spawn_at=setup.start,
            piece_queue=PieceQueue(Random(setup.seed, "pieces"), own.queue),
            pending=Pending(Random(setup.seed, "holes")),
            stats=Stats(recent=(setup.start,)),
            parts=[PartState(Random(setup.seed, f"part {number}")) for number in range(parts)],
        )
        self.controller = PieceController(self.field, own.handling, rules, self.gravity)
        self._events: list[Event] = []
        self._parts: list[tuple[BoundPart, SeatControl]] = []

    @property
    def playing(self) -> bool:
        return self.state.ended_at is None

    @property
    def level(self) -> int:
        state = self.state
        return state.stats.lines // _LINES_A_LEVEL if state.level is None else state.level

    def gravity(self) -> int:
        state = self.state
        return self.rules.gravity.interval(state.now, self.level) if state.gravity is None else state.gravity

    def part_methods(self, name: str) -> list[tuple[Callable[..., Any], SeatControl]]:
        return [(part.methods[name], control) for part, control in self._parts if name in part.methods]

    def receive(self, lines: int, solid: bool = False, delay: int | None = None) -> None:
        if lines > 0:
            ready_at = max(self.state.now, self.start) + (
                self.rules.garbage.delay if delay is None else delay
            )
            self.state.pending.batches.append(Batch(ready_at, lines, solid))
            self.state.stats.received += lines
            if len(self.state.pending.batches) > MOST_WAITING_ATTACKS * self.rules.revision.leeway:
                self.leave(Loss, f"{STOPPED}{self.rules.culprits['garbage']} keeps too many attacks waiting")

    def raise_row(self, holes: list[int]) -> bool:
        if not self.field.rise(holes):
            self.leave(TopOut, "Buried in garbage")
            return False
        self.controller.lifted()
        return True

    def leave(self, how: type[TopOut | Loss | Win], reason: str) -> None:
        if self.playing:
            state = self.state
            state.ended_at = max(state.now, self.start)
            state.exit = how(t=state.ended_at, seat=self.index, reason=reason)
            self.field.remove_piece()
            self.emit(state.exit)

    def emit(self, event: Event) -> None:
        self._events.append(event)
        for react, control in self.part_methods("react"):
            if self.playing or isinstance(event, Exit):
                react(control, event)

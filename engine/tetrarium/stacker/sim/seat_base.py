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
from ..rules.tables import GravityTable
from .clearing import Clearing
from .clock import Clock
from .combo import Combo
from .levels import Progression
from .pending import Batch, Pending
from .piece_controller import PieceController, Speed, handling_in_force
from .piece_queue import PieceQueue
from .workload import MOST_WAITING_ATTACKS, STOPPED, Workload


class PartState(Struct):
    random: Random
    memory: dict[str, Any] = {}
    alarm: int = NEVER


class SeatState(Struct):
    now: int
    spawn_at: int  # of the first piece
    piece_queue: PieceQueue
    pending: Pending
    stats: Stats
    parts: list[PartState]
    progression: Progression
    combo: Combo = msgspec.field(default_factory=Combo)
    workload: Workload = msgspec.field(default_factory=Workload)
    pressed: dict[Action, Action] = {}
    guard_until: int = -NEVER
    gravity: int | None = None  # set by a part, in place of the rule's
    level: int | None = None
    spawn_drop: int = 0
    entry_at: int = NEVER  # of the next piece, after its delays
    clearing: Clearing | None = None
    tapped_turn: int = 0  # the quarters of a turn that was tapped with no piece to turn
    tapped_hold: bool = False
    blocked: str = ""  # a piece that has spawned in the stack
    blocked_until: int = NEVER
    hard_run: int = 0  # hard clears since the last that was not one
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
            progression=Progression(rules.start_level),
        )
        self.handling = handling_in_force(rules, own.handling)
        self.spawn_turns = own.spawn_turns if rules.handling.das is None else {}
        self._ms, self._frames = (Clock.of(rules, self.start, frames) for frames in (False, True))
        self.controller = PieceController(
            self.field, self.handling, rules, self.start, self._speed, lambda: self.level
        )
        self._events: list[Event] = []
        self._parts: list[tuple[BoundPart, SeatControl]] = []

    @property
    def playing(self) -> bool:
        return self.state.ended_at is None

    @property
    def level(self) -> int:
        state = self.state
        return state.progression.level if state.level is None else state.level

    @property
    def instant(self) -> bool:
        """Whether gravity keeps the piece on the stack."""
        return self.controller.motion.instant

    def gravity(self) -> int:
        """About how many ms the piece takes to fall a row; 0 if it does not fall."""
        rows, every, clock = self._speed()
        return max(1, (clock.time(every) - self.start) // rows) if rows and every else 0

    def _speed(self) -> Speed:
        state, interval = self.state, self.rules.gravity.interval
        if state.gravity is not None:
            return 1, state.gravity, self._ms
        if isinstance(interval, GravityTable):
            return *interval.speed(state.now, self.level), self._clock(interval.frames)
        return 1, interval(state.now, self.level), self._ms

    def _clock(self, frames: bool) -> Clock:
        return self._frames if frames else self._ms

    def part_methods(self, name: str) -> list[tuple[Callable[..., Any], SeatControl]]:
        return [(part.methods[name], control) for part, control in self._parts if name in part.methods]

    def receive(self, lines: int, solid: bool = False, delay: int | None = None) -> None:
        if lines > 0:
            rule, now = self.rules.garbage, max(self.state.now, self.start)
            ready_at = self._clock(rule.frames).after(now, rule.delay) if delay is None else now + delay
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
        for part, control in self._parts:
            hears = "react" in part.methods and isinstance(event, part.reacts_to)
            if hears and (self.playing or isinstance(event, Exit)):
                part.methods["react"](control, event)

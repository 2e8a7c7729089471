"""One board in a round: a function of rules, seed and its own inputs. It never reads another seat."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...core.timers import NEVER
from ...kernels.piece import Piece
from ...kernels.playfield import Field
from ...views.strokes import Stroke
from ..rules.control import SeatControl
from ..rules.events import Clear, ComboEnd, Event, Garbage, Lock, Loss, Spawn, TopOut
from ..rules.inputs import Action, Forfeit, Incoming, Input, Key, RoundOver
from ..rules.ruleset import BoundPart, RuleSet
from ..rules.setup import Setup
from ..rules.stats import plain_number
from .combo import Combo
from .control import PartControl
from .piece_controller import Motion
from .seat_base import SeatBase, SeatState
from .snapshots import plain_copy, random_from_plain
from .workload import PART_COST, SELF_LOCK_COST, STOPPED, WAKE_COST


class _Snapshot(Struct):
    state: SeatState
    motion: Motion
    rows: list[str]
    piece: tuple[str, int, int, int] | None


class Seat(SeatBase):
    def __init__(self, rules: RuleSet, setup: Setup, index: int) -> None:
        opponent = setup.seats[index].opponent
        parts = [part for part in rules.parts if (part.on_opponents if opponent else part.on_players)]
        super().__init__(rules, setup, index, len(parts))
        self.steps = 0  # grows whenever anything may have changed
        self._parts = [(part, PartControl(self, number)) for number, part in enumerate(parts)]
        for start, control in self.part_methods("start"):
            start(control)
        self.state.piece_queue.fill(rules, self.field, rules.previews)
        self.deadline = self._next_deadline()

    def advance(self, time: int) -> list[Event]:
        """Runs the timers up to and including `time`."""
        self._run_timers(time)
        return self._take_events()

    def apply(self, time: int, given: Input) -> list[Event]:
        """Runs the timers up to `time`, then the input."""
        self._run_timers(time)
        if isinstance(given, RoundOver):
            self._end_round(given)
        elif self.playing:
            match given:
                case Key():
                    self._key(given)
                case Incoming(lines):
                    self.receive(lines)
                case Forfeit(reason):
                    self.leave(Loss, reason)
        self.steps += 1
        self.deadline = self._next_deadline()
        return self.advance(time)

    def _take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def _run_timers(self, until: int) -> None:
        state = self.state
        while self.deadline <= until:
            state.now = max(state.now, self.deadline)
            self._fire(state.now)
            self.steps += 1
            self.deadline = self._next_deadline()
        state.now = max(state.now, until)

    def _next_deadline(self) -> int:
        state = self.state
        if state.ended_at is not None:
            return NEVER
        if state.spawn_at != NEVER:
            return state.spawn_at
        due = min(self._next_rise(), state.combo.ends, self.controller.deadline())
        for part in state.parts:
            due = min(due, part.alarm)
        return due

    def _next_rise(self) -> int:
        rule = self.rules.garbage
        return NEVER if rule.on_lock else self.state.pending.next_rise(rule)

    def _fire(self, now: int) -> None:
        """Runs the first timer that is due, in the order that the rules give them within a millisecond."""
        state = self.state
        if state.spawn_at <= now:
            state.spawn_at = NEVER
            self._spawn(state.piece_queue.take(self.rules, self.field))
        elif self._next_rise() <= now:
            self._raise_pending_line()
        elif state.combo.ends <= now:
            self._end_combo()
        else:
            for (part, control), own in zip(self._parts, state.parts, strict=True):
                if own.alarm <= now:
                    own.alarm = NEVER
                    self._wake(part, control)
                    return
            if self.controller.step(now):
                self._lock_by_itself()

    def _wake(self, part: BoundPart, control: SeatControl) -> None:
        if part.built_in and not self._afford(WAKE_COST):
            self.leave(Loss, f"{STOPPED}{part.culprit} wakes too often")
        elif "wake" in part.methods:
            part.methods["wake"](control)

    def _lock_by_itself(self) -> None:
        if self._afford(SELF_LOCK_COST + PART_COST * len(self._parts)):
            self.state.guard_until = self.state.now + self.setup.handling.drop_guard
            self._lock(hard_dropped=0)
        else:
            self.leave(Loss, f"{STOPPED}{self.rules.culprits['locking']} locks pieces too fast")

    def _afford(self, cost: int) -> bool:
        return self.state.workload.afford(cost, self.state.now, self.rules.revision.leeway)

    def rewritten(self, action: Action) -> Action | None:
        """What pressing a key would do now."""
        result: Action | None = action
        for rewrite, control in self.part_methods("rewrite"):
            result = result and rewrite(control, result)
        return result

    def _key(self, key: Key) -> None:
        state = self.state
        # A release undoes what its press did, even if a part would now rewrite it otherwise.
        action = state.pressed.pop(key.action, None) if key.stroke is not Stroke.TAP else None
        self.controller.skip_blocked_shifts(state.now)
        if action is not None:
            self.controller.key(state.now, action, Stroke.RELEASE)
        if key.stroke is Stroke.RELEASE or (action := self.rewritten(key.action)) is None:
            return
        if key.stroke is Stroke.PRESS:
            state.pressed[key.action] = action
        self.controller.key(state.now, action, key.stroke)
        if self.field.piece is None:
            return
        if action is Action.HARD_DROP and state.now >= state.guard_until:
            self._lock(self.controller.hard_drop())
        elif action is Action.HOLD and self.rules.hold and state.piece_queue.may_hold:
            piece_queue = state.piece_queue
            name, piece_queue.held, piece_queue.may_hold = piece_queue.held, self.field.piece.name, False
            self._spawn(name or piece_queue.take(self.rules, self.field))

    def _spawn(self, name: str) -> None:
        piece = self.rules.pieces[name]
        if not (
            self._place(piece, self.setup.spawn_turns.get(name, 0))
            or (self.rules.revision.spawn_turn_gives_way and self._place(piece, 0))
        ):
            self.leave(TopOut, "Topped out")
            return
        self.controller.spawned(self.state.now)
        self.emit(Spawn(t=self.state.now, seat=self.index, piece=name))

    def _place(self, piece: Piece, turns: int) -> bool:
        empty = Field(self.rules.width)
        if not empty.spawn(piece, turns):  # a preference that the walls rule out must not cost the game
            empty.spawn(piece)
        rotation, x, y = empty.position
        return self.field.place(piece, rotation, x, y - self.state.spawn_drop)

    def _lock(self, hard_dropped: int) -> None:
        state, rules = self.state, self.rules
        lock = self._settle_piece(hard_dropped)
        if lock.lines:
            attack = rules.attack.lines(lock)
            for amend, control in self.part_methods("attack"):
                attack = amend(control, attack)
            lock = state.last_clear = replace(lock, attack=attack, blocked=state.pending.cancel(attack))
        stats = state.stats
        stats.count_piece(state.now)
        stats.lines += lock.lines
        stats.sent += lock.attack - lock.blocked
        stats.blocked += lock.blocked
        stats.max_combo = max(stats.max_combo, lock.combo)
        if rules.scoring.points is not None:
            stats.add_score(rules.scoring.points(lock))
        self.emit(lock)
        if self.playing and state.combo.ends <= state.now:
            self._end_combo()
        if rules.garbage.on_lock and not lock.lines:
            while self.playing and state.pending.next_rise(rules.garbage) <= state.now:
                self._raise_pending_line()
        if self.playing:
            state.piece_queue.may_hold = True
            self._spawn(state.piece_queue.take(rules, self.field))

    def _settle_piece(self, hard_dropped: int) -> Lock:
        state, field, motion = self.state, self.field, self.controller.motion
        assert field.piece is not None
        name, cells, level, last = field.piece.name, field.cells, self.level, state.last_clear
        spin = "" if motion.kick is None else self.rules.spins.classify(field.copy(), motion.kick)
        rows = field.lock()
        combo_ends = state.combo.count_lock(self.rules.combo, state.now, len(rows))
        return Lock(
            t=state.now,
            seat=self.index,
            piece=name,
            cells=cells,
            lines=len(rows),
            rows=rows,
            combo=state.combo.counter if rows else 0,
            combo_ends=combo_ends,
            level=level,
            last_move=motion.last_move,
            kick=motion.kick,
            spin=spin,
            perfect=field.top == 0,
            previous=None if last is None else Clear(last.lines, last.spin),
            soft_dropped=motion.soft_dropped,
            hard_dropped=hard_dropped,
        )

    def _end_combo(self) -> None:
        counter, self.state.combo = self.state.combo.counter, Combo()
        self.emit(ComboEnd(t=self.state.now, seat=self.index, combo=counter))

    def _raise_pending_line(self) -> None:
        state = self.state
        hole = state.pending.take_line(self.rules.garbage, state.now, self.rules.width)
        if self.raise_row([] if hole is None else [hole]):
            self.emit(Garbage(t=state.now, seat=self.index, hole=hole))

    def _end_round(self, verdict: RoundOver) -> None:
        if self.playing:
            self.state.ended_at = self.state.now
        if self.rules.scoring.round_points is not None:
            self.state.stats.add_score(self.rules.scoring.round_points(verdict.place, verdict.seats))

    def facts(self) -> list[object]:
        """What the state hash covers. Stored replays depend on this list staying as it is."""
        state, field, stats = self.state, self.field, self.state.stats
        return [
            field.rows(),
            field.piece and [field.piece.name, *field.position],
            [
                state.piece_queue.queue[: self.rules.previews],
                state.piece_queue.held,
                state.piece_queue.random.state,
            ],
            [state.combo.counter, state.combo.ends, state.pending.lines, state.ended_at],
            [stats.pieces, stats.lines, stats.sent, stats.blocked, stats.received, stats.max_combo],
            str(plain_number(stats.score)),
        ]

    def snapshot(self) -> Any:
        field = self.field
        piece = field.piece and (field.piece.name, *field.position)
        snapshot = _Snapshot(self.state, self.controller.motion, field.rows(), piece)
        plain = plain_copy(snapshot)
        plain["state"]["stats"]["score"] = str(self.state.stats.score)  # so that JSON can hold it
        return plain

    def restore(self, plain: Any) -> None:
        # A copy, so that play does not go on to change the caller's snapshot.
        snapshot = msgspec.convert(plain_copy(plain), _Snapshot, dec_hook=random_from_plain)
        self.state, self.controller.motion = snapshot.state, snapshot.motion
        self.field.remove_piece()
        self.field.load(snapshot.rows)
        if snapshot.piece is not None:
            name, rotation, x, y = snapshot.piece
            self.field.place(self.rules.pieces[name], rotation, x, y)
        self._events = []
        self.steps += 1
        self.deadline = self._next_deadline()

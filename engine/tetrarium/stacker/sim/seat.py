"""One board in a round: a function of rules, seed and its own inputs. It never reads another seat."""

from decimal import Decimal
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...core.timers import NEVER
from ...kernels.playfield import Field
from ...views.strokes import Stroke
from ..rules.control import SeatControl
from ..rules.events import Clear, ComboEnd, Event, Garbage, Lock, Loss, Spawn, TopOut
from ..rules.inputs import Action, Forfeit, Incoming, Input, Key, RoundOver
from ..rules.ruleset import QUARTERS, BoundPart, RuleSet
from ..rules.setup import Setup
from ..rules.stats import plain_number
from ..rules.steps import entry
from .auto_shift import Charge
from .clearing import Clearing, lock_and_clear
from .combo import Combo
from .control import PartControl
from .levels import Progression
from .piece_controller import DIRECTIONS, Motion
from .seat_base import SeatBase, SeatState
from .snapshots import plain_copy, random_from_plain
from .workload import PART_COST, SELF_LOCK_COST, STOPPED, WAKE_COST


class _Snapshot(Struct):
    state: SeatState
    motion: Motion
    charge: Charge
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
        due = min(due, state.entry_at, state.blocked_until, state.clearing.until if state.clearing else NEVER)
        for part in state.parts:
            due = min(due, part.alarm)
        return due

    def _next_rise(self) -> int:
        return NEVER if self.rules.garbage.on_lock else self.state.pending.next_rise()

    def _fire(self, now: int) -> None:
        """Runs the first timer that is due, in the order that the rules give them within a millisecond."""
        state = self.state
        if state.spawn_at <= now:
            state.spawn_at = NEVER
            self._enter()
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
            self._step_piece(now)

    def _step_piece(self, now: int) -> None:
        state = self.state
        if state.clearing is not None and state.clearing.until <= now:
            state.clearing = None
            self.controller.wait(now, not self.rules.handling.charge_in_entry)
        elif state.entry_at <= now:
            state.entry_at = NEVER
            self.controller.wait(now, False)
            self._enter()
        elif state.blocked_until <= now:
            shifts = self.controller.shifts
            shifted = shifts.charge.shift_at <= now and self._move_out(0, shifts.direction, 0)
            if shifted:
                shifts.repeated(now)
            elif not self._move_out(0, 0, -1):
                self.leave(TopOut, "Topped out")
        elif self.controller.step(now):
            self._lock_by_itself()

    def _wake(self, part: BoundPart, control: SeatControl) -> None:
        if part.built_in and not self._afford(WAKE_COST):
            self.leave(Loss, f"{STOPPED}{part.culprit} wakes too often")
        elif "wake" in part.methods:
            part.methods["wake"](control)

    def _lock_by_itself(self) -> None:
        if self._afford(SELF_LOCK_COST + PART_COST * len(self._parts)):
            self.state.guard_until = self.state.now + self.handling.drop_guard
            self._lock()
        else:
            self.leave(Loss, f"{STOPPED}{self.rules.culprits['locking']} locks pieces too fast")

    def _afford(self, cost: int) -> bool:
        return self.state.workload.afford(cost, self.state.now, self.rules.revision.leeway)

    def rewritten(self, action: Action) -> Action | None:
        """What pressing a key would do now."""
        result: Action | None = action
        for rewrite, control in self.part_methods("rewrite"):
            result = result and rewrite(control, result)
        return result if result in self.rules.actions else None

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
        if self.controller.key(state.now, action, key.stroke):
            self._lock()
        elif state.blocked:
            if action in DIRECTIONS or action in QUARTERS:
                self._move_out(QUARTERS.get(action, 0), DIRECTIONS.get(action, 0), 0)
        elif self.field.piece is None:
            if key.stroke is Stroke.TAP:  # some terminals cannot hold a key
                state.tapped_turn = QUARTERS.get(action, state.tapped_turn)
                state.tapped_hold |= action is Action.HOLD
        elif action is Action.HARD_DROP and state.now >= state.guard_until:
            if self.controller.hard_drop(state.now):
                self._lock()
        elif action is Action.HOLD and state.piece_queue.may_hold:
            self._spawn(self._swapped(self.field.piece.name), 0)

    def _swapped(self, name: str) -> str:
        """Holds a piece, and gives the one that takes its place."""
        piece_queue = self.state.piece_queue
        other, piece_queue.held, piece_queue.may_hold = piece_queue.held, name, False
        return other or piece_queue.take(self.rules, self.field)

    def _enter(self) -> None:
        """Brings in the next piece, held or turned if its keys are down."""
        state, rules = self.state, self.rules
        if state.stats.pieces:
            state.progression.count_piece(rules)
        state.piece_queue.may_hold = True
        name, turns, down = state.piece_queue.take(rules, self.field), 0, state.pressed.values()
        if rules.handling.entry_hold and (state.tapped_hold or Action.HOLD in down):
            name = self._swapped(name)
        if rules.handling.entry_turn:
            turns = next((QUARTERS[action] for action in QUARTERS if action in down), state.tapped_turn)
        state.tapped_turn, state.tapped_hold = 0, False
        self._spawn(name, turns)

    def _spawn(self, name: str, entry_turns: int) -> None:
        state = self.state
        if self._bring_in(self.field, name, entry_turns):
            self._spawned(name)
        elif self.rules.locking.blocked_entry and (interval := self.gravity()):
            state.blocked, state.blocked_until = name, state.now + interval
        else:
            self.leave(TopOut, "Topped out")

    def _spawned(self, name: str) -> None:
        state, delays = self.state, self.rules.delays
        hang = 0 if state.stats.pieces else delays.first_fall
        self.controller.spawned(state.now, self._clock(delays.frames).after(self.start, hang))
        self.emit(Spawn(t=state.now, seat=self.index, piece=name))

    def field_with(self, name: str) -> Field | None:
        """A copy of the field in which a piece has just come from the hold; None if it would not fit."""
        field = self.field.copy()
        if not self._bring_in(field, name, 0):
            return None
        if self.instant:
            field.drop()
        return field

    def _bring_in(self, field: Field, name: str, entry_turns: int) -> bool:
        piece, preferred = self.rules.pieces[name], self.spawn_turns.get(name, 0)
        return (
            field.place(piece, *self.spawn_position(name, preferred + entry_turns))
            or (entry_turns > 0 and field.place(piece, *self.spawn_position(name, preferred)))
            or (
                self.rules.revision.spawn_turn_gives_way and field.place(piece, *self.spawn_position(name, 0))
            )
        )

    def spawn_position(self, name: str, turns: int) -> tuple[int, int, int]:
        empty, piece = Field(self.rules.width), self.rules.pieces[name]
        if not empty.spawn(piece, turns):  # a preference that the walls rule out must not cost the game
            empty.spawn(piece)
        rotation, x, y = empty.position
        return rotation, x, y - self.state.spawn_drop

    def _move_out(self, turns: int, dx: int, dy: int) -> bool:
        """Frees the piece that spawned in the stack, if one move takes it clear."""
        state, name = self.state, self.state.blocked
        rotation, x, y = self.spawn_position(name, turns)
        if not self.field.place(self.rules.pieces[name], rotation, x + dx, y + dy):
            return False
        state.blocked, state.blocked_until = "", NEVER
        self._spawned(name)
        return True

    def _lock(self) -> None:
        state, rules, stats = self.state, self.rules, self.state.stats
        before = self.field.copy()
        lock = self._settle_piece(before)
        if lock.lines:
            lock = state.last_clear = self._with_attack(lock)
            state.hard_run = state.hard_run + 1 if lock.hard else 0
        stats.count_piece(state.now)
        stats.lines += lock.lines
        state.progression = self._progressed(lock.lines)
        stats.max_combo = max(stats.max_combo, lock.combo)
        if rules.scoring.points is not None:
            stats.add_score(rules.scoring.points(lock))
            if rules.scoring.limit is not None:
                stats.score = min(stats.score, Decimal(rules.scoring.limit))
        self.emit(lock)
        if self.playing and state.combo.ends <= state.now:
            self._end_combo()
        if rules.garbage.on_lock and not lock.lines:
            room = rules.garbage.cap or NEVER
            while room and self.playing and state.pending.next_rise() <= state.now:
                self._raise_pending_line()
                room -= 1
        if self.playing:
            self._await_next_piece(lock, before)

    def _progressed(self, lines: int) -> Progression:
        progression = replace(self.state.progression)
        progression.count_lines(self.rules, lines)
        return progression

    def _with_attack(self, lock: Lock) -> Lock:
        """Each packet first cancels what is pending, and the rest is sent."""
        state, stats, rule = self.state, self.state.stats, self.rules.garbage
        packets = self.rules.packets(lock)
        attack, state.last_clear = sum(packets), lock
        for amend, control in self.part_methods("attack"):
            attack = amend(control, attack)
        sent = []
        for packet in packets if attack == sum(packets) else [attack]:
            doubled = stats.pieces < rule.opening and state.pending.lines >= stats.sent
            cancelled = state.pending.cancel(rule, packet * (1 + doubled))
            stats.blocked += cancelled
            if packet > cancelled:
                sent.append(packet - cancelled)
                stats.sent += packet - cancelled
        return replace(lock, attack=attack, blocked=attack - sum(sent), packets=tuple(sent))

    def _await_next_piece(self, lock: Lock, before: Field) -> None:
        state, delays, keys = self.state, self.rules.delays, self.rules.handling
        clock, cleared_at = self._clock(delays.frames), state.now
        if lock.lines and (each := entry(delays.clear, lock.level)):
            tick = clock.tick(state.now) + each * (1 + len(lock.chain))
            cleared_at = clock.time(tick + -tick % delays.clear_beat)
            state.clearing = Clearing(state.now, cleared_at, before.rows(), (lock.piece, *before.position))
        wait = entry(delays.entry, lock.level) + entry(delays.entry_by_row, before.centre[1])
        if wait or state.clearing:
            state.entry_at = clock.after(cleared_at, wait)
            self.controller.wait(
                state.now, not (keys.charge_in_clear if state.clearing else keys.charge_in_entry)
            )
        else:
            self._enter()

    def _settle_piece(self, before: Field) -> Lock:
        state, rules, field, motion = self.state, self.rules, self.field, self.controller.motion
        assert before.piece is not None
        last, width, kinds = state.last_clear, rules.width, before.to_bytes()
        spin = "" if motion.kick is None else rules.spins.classify(field.copy(), motion.kick)
        rows, chain = lock_and_clear(field, rules.clearing)
        lines, perfect = len(rows) + sum(chain), field.top == 0
        combo_ends = state.combo.count_lock(rules.combo, state.now, lines)
        hard = bool(spin) or len(rows) >= rules.combo.hard_lines or (perfect and rules.combo.hard_perfect)
        return Lock(
            t=state.now,
            seat=self.index,
            piece=before.piece.name,
            cells=before.cells,
            lines=lines,
            rows=rows,
            combo=state.combo.counter if rows else 0,
            combo_ends=combo_ends,
            level=self.level,
            last_move=motion.last_move,
            kick=motion.kick,
            spin=spin,
            perfect=perfect,
            previous=None if last is None else Clear(last.lines, last.spin),
            soft_dropped=motion.soft_dropped,
            hard_dropped=motion.hard_dropped,
            chain=chain,
            hard=hard and lines > 0,
            back_to_back=state.hard_run,
            combo_lines=state.combo.lines if rows else 0,
            garbage=sum(b"#" in kinds[y * width : (y + 1) * width] for y in rows),
            levels_gained=self._progressed(lines).level - self.level if state.level is None else 0,
            held_dropped=motion.held_dropped,
            soft_steps=motion.soft_steps,
        )

    def _end_combo(self) -> None:
        counter, self.state.combo = self.state.combo.counter, Combo()
        self.emit(ComboEnd(t=self.state.now, seat=self.index, combo=counter))

    def _raise_pending_line(self) -> None:
        state = self.state
        rule = self.rules.garbage
        hole = state.pending.take_line(rule, self.rules.width)
        state.pending.rests_until = self._clock(rule.frames).after(state.now, rule.interval)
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
        snapshot = _Snapshot(
            self.state, self.controller.motion, self.controller.shifts.charge, field.rows(), piece
        )
        plain = plain_copy(snapshot)
        plain["state"]["stats"]["score"] = str(self.state.stats.score)  # so that JSON can hold it
        return plain

    def restore(self, plain: Any) -> None:
        # A copy, so that play does not go on to change the caller's snapshot.
        snapshot = msgspec.convert(plain_copy(plain), _Snapshot, dec_hook=random_from_plain)
        self.state, self.controller.motion = snapshot.state, snapshot.motion
        self.controller.shifts.charge = snapshot.charge
        self.field.remove_piece()
        self.field.load(snapshot.rows)
        if snapshot.piece is not None:
            name, rotation, x, y = snapshot.piece
            self.field.place(self.rules.pieces[name], rotation, x, y)
        self._events = []
        self.steps += 1
        self.deadline = self._next_deadline()

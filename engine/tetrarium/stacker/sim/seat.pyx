"""One board in a round: a function of rules, seed and its own inputs. It never reads another seat.

With rules that are tables and nobody listening, nothing here takes the GIL. What is `with gil` calls a rule's
function or a part, or makes an event.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memmove, memset

from ...kernels.cells cimport EMPTY
from ...kernels.grid cimport MAX_HEIGHT, Position, fits, landing_row
from ...kernels.playfield cimport Field
from ...kernels.splitmix cimport stream_of
from .auto_shift cimport count_repeat
from .clock cimport LAST_TIME, NEVER, after
from .deals cimport declared_deal
from .falling cimport fall_interval, hard_drop, pass_idle_falls
from .locking cimport after_lines, count_new_piece, lock_and_clear, start_delays
from .log cimport code_of
from .news cimport ON_ANY, ON_CLEAR, ON_COMBO_END, ON_GARBAGE, ON_LOCK, ON_SPAWN, News
from .pending cimport NO_HOLE, cancel, declared_hole, packet_at, take_lines
from .piece_controller cimport hold_key, piece_deadline, skip_blocked_shifts, start_piece, steer, step_piece, wait
from .rewards cimport TURNED, Locked, Packets, add_packet, declared_attack, declared_points, packet_lines
from .rule_tables cimport (
    ABSENT,
    ACTION_COUNT,
    CCW,
    CW,
    HALF,
    HARD_DROP,
    HOLD,
    NO_ACTION,
    PRESS,
    RELEASE,
    TABLE,
    TAP,
    ComboRule,
    Rules,
    RuleTables,
    direction_of,
    quarters_of,
)
from .seat_base cimport SeatBase, alert_bot, is_heard, next_rise
from .spins cimport declared_spin
from .state cimport (
    LOSS,
    NO_ONE,
    RECENT_LOCKS,
    ROUND_OVER,
    TOPPED_OUT,
    Board,
    Combo,
    Progression,
    Queue,
    State,
    Totals,
    clock_of,
    level_of,
    pose_of,
)
from .steps cimport UNIT, entry

from ...kernels.random import Random
from ..rules.deals import Draw
from ..rules.events import ComboEnd, Garbage, Spawn
from ..rules.inputs import Action, Forfeit, Incoming, Key, RoundOver
from ..rules.setup import LONGEST_COUNTDOWN
from . import readings, seat_parts, workload


cdef tuple ACTIONS = tuple(Action)
cdef int ON_PRESS = seat_parts.ON_PRESS
cdef int64_t COUNTDOWN = LONGEST_COUNTDOWN, SELF_LOCK_COST = workload.SELF_LOCK_COST, PART_COST = workload.PART_COST


@cython.final
cdef class Seat(SeatBase):
    """Seat `index` of a setup, at the start of its countdown. `news` and `like` are for its match, and for `copy`."""

    def __cinit__(self, RuleTables tables not None, setup, int index, News news=None, Seat like=None):
        self.needs_setting_up = self.setup.board or self.setup.queue
        for part in self.roster:
            self.needs_setting_up |= "start" in part.methods
        if like is None:
            memset(self.board.cells.kinds, EMPTY, sizeof(self.board.cells.kinds))
            self.restart(self.seed)

    def advance(self, int64_t time, /):
        """Runs the timers up to and including `time`."""
        self.news.begin(ON_ANY)
        try:
            self.run_to(min(time, LAST_TIME))
        finally:
            events = self.news.end()
        return events

    def apply(self, int64_t time, given, /):
        """Runs the timers up to `time`, then the input."""
        self.news.begin(ON_ANY)
        try:
            self.give(min(time, LAST_TIME), given)
        finally:
            events = self.news.end()
        return events

    def rewritten(self, action, /):
        """What pressing a key would do now."""
        cdef int result = self.action_for(ACTIONS.index(action))
        return None if result == NO_ACTION else ACTIONS[result]

    def field_with(self, name, /):
        """A copy of the field in which a piece has just come from the hold; None if it would not fit."""
        return self.field_after_hold(self.number_of(name))

    def spawn_position(self, name, int turns, /):
        cdef Position at = spawn_position(&self.board, self.number_of(name), turns)
        return at.rotation, at.x, at.y

    def set_combo(self, int counter, int64_t ends, hard_run=None):
        """For the training room. `ends` counts only while a combo runs under a rule with a timer."""
        cdef State* state = &self.board.state
        if hard_run is not None:
            state.hard_run = max(0, <int>hard_run)
        state.combo.counter = max(0, counter)
        state.combo.ends = NEVER if counter <= 0 or ends > LAST_TIME else max(ends, state.now)
        if state.combo.ends != NEVER:
            state.combo.longest = max(state.combo.longest, state.combo.ends - state.now)
        self.deadline = next_deadline(self)

    def next_piece(self):
        """For the training room: throws the falling piece away, or cuts a delay short, and brings in the next."""
        cdef State* state = &self.board.state
        if state.ending:
            return
        self.news.begin(0)
        try:
            state.spawn_at = state.entry_at = state.cleared_at = state.blocked_until = NEVER
            state.blocked, state.queue.may_hold = NO_ONE, True
            wait(&self.board, False)
            spawn(self, take_piece(self), 0)
            finish_step(self)
        finally:
            self.news.end()

    def facts(self):
        """What the state hash covers."""
        return readings.facts_of(self)

    def snapshot(self):
        """A seat that stands as this one does, and can be played on by itself."""
        return Seat(self.tables, None, self.index, None, self)

    def restore(self, Seat snapshot not None, /):
        """Raises ValueError if the snapshot was taken under other rules."""
        self.news.begin(ON_ANY)
        try:
            self.take_state(snapshot)
            self.deadline = next_deadline(self)
        finally:
            self.news.end()

    cdef int restart(self, uint64_t seed) except -1 nogil:
        if self.has_objects:
            self.drop_objects()
        self.seed = seed
        self.garbage.first = self.garbage.count = self.garbage.lines = 0
        self.changes += 1
        clear_board(&self.board, seed)
        if self.needs_setting_up:
            set_up(self)
        fill_queue(self, self.board.rules.previews)
        return finish_step(self)

    cdef int run_to(self, int64_t time) except -1 nogil:
        while self.deadline <= time:
            if not pass_falls(self, self.deadline - 1):
                self.board.state.now = max(self.board.state.now, self.deadline)
                fire_timer(self)
            finish_step(self)
        if pass_falls(self, time):
            self.deadline = next_deadline(self)
        self.board.state.now = max(self.board.state.now, time)
        return 0

    cdef int press(self, int64_t time, int code) except -1 nogil:
        self.run_to(time)
        if not self.board.state.ending:
            take_key(self, code // 3, code % 3)
        finish_step(self)
        return self.run_to(time)

    cdef int give(self, int64_t time, given) except -1:
        if isinstance(given, Key):
            return self.press(time, code_of(given))
        if isinstance(given, RoundOver):
            return self.end_round(time, given.place, given.seats)
        self.run_to(time)
        if isinstance(given, Forfeit):
            self.stop_for(LOSS, given.reason)
        elif not isinstance(given, Incoming):
            raise TypeError(f"a seat cannot take {given!r}")
        elif not self.board.state.ending:
            self.receive(given.lines)
        finish_step(self)
        return self.run_to(time)

    cdef int end_round(self, int64_t time, int place, int seats) except -1 nogil:
        cdef const Rules* rules = self.board.rules
        self.run_to(time)
        if not self.board.state.ending:
            self.board.state.ending, self.board.state.ended_at = ROUND_OVER, self.board.state.now
        if rules.scoring.round_form == TABLE:
            self.add_points((entry(rules.scoring.places, place) + rules.scoring.per_seat * (seats - place)) * UNIT)
        elif rules.scoring.round_form != ABSENT:
            with gil:
                self.add_score(self.rules.scoring.round_points(place, seats))
        return finish_step(self)

    cdef int action_for(self, int key) except -2 nogil:
        cdef int action = call_rewrites(self, key) if self.rewrites else key
        return action if action != NO_ACTION and self.board.rules.actions >> action & 1 else NO_ACTION

    cdef Field field_after_hold(self, int piece):
        cdef Field field = self.new_field()
        if not find_entry(&self.board, piece, 0, &field.at):
            return None
        field.piece = self.tables.pieces[piece]
        if self.board.state.motion.instant:
            field.at.y = landing_row(&field.grid, field.pose(), field.at.x, field.at.y)
        return field


include "seat_timers.pxi"
include "seat_entry.pxi"
include "seat_lock.pxi"

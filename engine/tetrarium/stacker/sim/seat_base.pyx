"""A seat's state: what may be read of it, and the changes that both its own loop and its parts make."""

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from ...kernels.cells cimport push_row
from ...kernels.grid cimport MAX_HEIGHT
from ...kernels.playfield cimport Field
from .clock cimport LAST_TIME, NEVER, after
from .falling cimport check_ground, fall_interval, restart_gravity
from .news cimport MOST_SEATS, ON_LOSS, ON_PROGRESS, ON_TOP_OUT, ON_WIN, News
from .pending cimport NO_HOLE, Packet, add_pending, packet_at
from .piece_controller cimport skip_blocked_shifts
from .rewards cimport TURNED, Locked
from .rule_tables cimport ACTION_COUNT, GarbageRule, RuleTables
from .state cimport (
    BURIED,
    LOSS,
    NO_ONE,
    RECENT_LOCKS,
    ROUND_OVER,
    TOP_OUT,
    TOPPED_OUT,
    WIN,
    Combo,
    Ending,
    Handling,
    Queue,
    State,
    Totals,
    can_move,
    clock_of,
    level_of,
    pose_of,
)
from .steps cimport UNIT

from ..rules.events import Loss, Progress, TopOut, Win
from ..rules.inputs import Action
from ..rules.stats import EXACT, Stats
from . import readings, workload
from .seat_parts import SeatParts, kinds_heard
from .snapshots import plain_copy


cdef tuple ACTIONS = tuple(Action)
cdef int64_t MOST_AHEAD = workload.MOST_AHEAD, MOST_WAITING_ATTACKS = workload.MOST_WAITING_ATTACKS
cdef int64_t MOST_POINTS = <int64_t>1 << 61


cdef class SeatBase:
    def __cinit__(self, RuleTables tables not None, setup, int index, News news=None, SeatBase like=None):
        if not 0 <= index < MOST_SEATS:
            raise ValueError(f"there is no seat {index}")
        self.tables, self.index, self.news = tables, index, News() if news is None else news
        self.board.rules, self.board.seat, self.board.ask_gravity = &tables.c, <void*>self, ask_gravity
        self.board.state.at = tables.c.pieces[0].spawns[0]
        self.board.state.grid.width, self.board.state.grid.height = tables.c.width, MAX_HEIGHT
        if like is None:
            read_setup(self, setup)
            return
        self.setup, self.spawn_turns, self.roster = like.setup, like.spawn_turns, like.roster
        self.hears, self.rewrites, self.amends = like.hears, like.rewrites, like.amends
        self.part_count = like.part_count
        self.board.start, self.board.handling = like.board.start, like.board.handling
        self.board.spawn_turns = like.board.spawn_turns
        self.take_state(like)

    def __dealloc__(self):
        free(self.garbage.packets)

    cdef int take_state(self, SeatBase other) except -1:
        cdef Packet* packets
        if other is self:
            return 0
        if self.part_count != other.part_count or self.tables.outline != other.tables.outline:
            raise ValueError("that snapshot is of a game with other rules")
        # Whatever may fail or call Python comes first, so that the state is never half taken.
        kept_parts = other.kept_parts if other.parts is None else other.parts.kept()
        deal_memory = plain_copy(other.deal_memory) if other.deal_memory else None
        cdef int spin = self.tables.spin_number(other.tables.spin_names[other.board.state.last_clear.spin])
        cdef int previous = self.tables.spin_number(other.tables.spin_names[other.board.state.last_clear.previous_spin])
        if other.garbage.count > self.garbage.room:
            packets = <Packet*>realloc(self.garbage.packets, other.garbage.count * sizeof(Packet))
            if packets == NULL:
                raise MemoryError
            self.garbage.packets, self.garbage.room = packets, other.garbage.count
        if other.garbage.count:
            memcpy(self.garbage.packets, packet_at(&other.garbage, 0), other.garbage.count * sizeof(Packet))
        self.garbage.first, self.garbage.count, self.garbage.lines = 0, other.garbage.count, other.garbage.lines
        self.board.state, self.board.cells = other.board.state, other.board.cells
        self.board.state.last_clear.spin, self.board.state.last_clear.previous_spin = spin, previous
        self.use_script(other.script)
        self.seed, self.deadline = other.seed, other.deadline
        self.steps += 1
        self.changes += 1
        self.has_objects, self.has_other_points = other.has_objects, other.has_other_points
        self.other_points, self.reason = other.other_points, other.reason
        self.parts, self.kept_parts, self.deal_memory = None, kept_parts, deal_memory
        return 0

    cdef int drop_objects(self) except -1 with gil:
        self.use_script(None)
        self.has_objects = self.has_other_points = False
        self.parts = self.kept_parts = self.deal_memory = self.other_points = self.reason = None
        return 0

    cdef object live_parts(self):
        if self.parts is None:
            self.parts, self.has_objects = SeatParts(self, self.roster, self.seed, self.kept_parts), True
        return self.parts

    cdef int use_script(self, bytes script) except -1:
        self.script_pieces, self.script_length = NULL, 0
        self.script = script
        if script is not None:
            self.script_pieces, self.script_length, self.has_objects = <const uint8_t*>script, len(script), True
        return 0

    cdef Field new_field(self):
        cdef Field field = Field.__new__(Field, self.board.rules.width)
        field.grid, field.at, field.changes = self.board.state.grid, self.board.state.at, self.changes
        memcpy(field.kinds, self.board.cells.kinds, field.grid.top * field.grid.width)
        if self.board.state.falling and can_move(&self.board, 0, 0):
            field.piece = self.tables.pieces[self.board.state.piece]
        return field

    cdef int number_of(self, name) except -1:
        if name not in self.tables.numbers:
            raise ValueError(f"there is no piece {name!r} in this match")
        return self.tables.numbers[name]

    cdef int raise_failure(self) except -1 with gil:
        failure, self.failure, self.failed = self.failure, None, False
        raise failure

    # Events

    cdef int emit(self, event, int kind) except -1:
        if self.news.wanted:
            self.news.events.append(event)
        if self.hears & kind:
            self.live_parts().react(event, kind)
        return 0

    cdef int emit_exit(self) except -1 with gil:
        return self.emit(self.exit, kind_of(self.board.state.ending))

    cdef int stop(self, Ending ending) except -1 nogil:
        cdef State* state = &self.board.state
        if state.ending:
            return 0
        state.ending, state.ended_at, state.falling = ending, max(state.now, self.board.start), False
        self.news.stirred |= kind_of(ending)
        alert_bot(self)
        return self.emit_exit() if is_heard(self, kind_of(ending)) else 0

    cdef int stop_for(self, Ending ending, str reason) except -1:
        if not self.board.state.ending:
            self.reason, self.has_objects = reason, True
        return self.stop(ending)

    # Changes

    cdef int push_up(self, uint32_t holes) except -1 nogil:
        # Returns 0 if that has buried the seat.
        cdef State* state = &self.board.state
        if state.grid.top == MAX_HEIGHT or (state.falling and state.at.y + pose_of(&self.board).height == MAX_HEIGHT):
            return self.stop(BURIED)
        push_row(&state.grid, self.board.cells.kinds, holes)
        state.at.y += state.falling
        state.motion.lowest += 1  # to rise with the stack is no new ground
        self.changes += 1
        return 1

    cdef bint can_afford(self, int64_t cost) noexcept nogil:
        cdef State* state = &self.board.state
        state.paid_until = max(state.paid_until, state.now) + cost
        return state.paid_until <= state.now + MOST_AHEAD * self.board.rules.leeway

    cdef int add_points(self, int64_t points) except -1 nogil:
        # In UNITs, and under 2**62 either way.
        points += self.board.state.totals.points
        if -MOST_POINTS < points < MOST_POINTS:
            self.board.state.totals.points = points
            return 0
        with gil:
            self.board.state.totals.points = 0
            return self.add_other_points(readings.exact_score(points, None))

    cdef int add_other_points(self, points) except -1:
        self.other_points = EXACT.add(self.other_points or 0, points)
        self.has_objects = self.has_other_points = True
        return 0

    cdef int64_t fall_time(self) except -1:
        cdef int64_t interval = fall_interval(&self.board)
        return self.raise_failure() if self.failed else interval

    def afford(self, int cost, /):
        """Counts a cost of `workload`. False once the work has run too far ahead of the clock."""
        return self.can_afford(cost)

    def receive(self, int lines, bint solid=False, delay=None):
        """Adds pending garbage. `delay` is the ms before it may rise, in place of the garbage rule's."""
        cdef int64_t now = max(self.board.state.now, self.board.start), ready_at
        cdef const GarbageRule* rule = &self.board.rules.garbage
        if lines <= 0:
            return
        if delay is None:
            ready_at = after(clock_of(&self.board, rule.frames), now, rule.delay)
        else:
            ready_at = now + <int>delay
        if not add_pending(&self.garbage, Packet(ready_at, lines, NO_HOLE, solid)):
            raise MemoryError
        self.board.state.totals.received += lines
        if self.garbage.count > MOST_WAITING_ATTACKS * self.board.rules.leeway:
            self.stop_for(LOSS, f"{workload.STOPPED}{self.rules.culprits['garbage']} keeps too many attacks waiting")

    def raise_row(self, holes, /):
        """Pushes a row in from below. False if that has buried the seat."""
        cdef uint32_t gaps = 0
        cdef int x, width = self.board.rules.width
        for x in holes:
            if not 0 <= x < width:
                raise ValueError(f"a hole must be in a column from 0 to {width - 1}, not {x}")
            gaps |= <uint32_t>1 << x
        return self.push_up(gaps) == 1

    def set_board(self, rows, /):
        cdef Field field = Field.__new__(Field, self.board.rules.width)
        field.load(rows)
        skip_blocked_shifts(&self.board)
        self.board.state.grid = field.grid
        memcpy(self.board.cells.kinds, field.kinds, sizeof(field.kinds))
        self.changes += 1
        if self.board.state.falling and can_move(&self.board, 0, 0):
            check_ground(&self.board)
        elif self.board.state.falling:
            self.stop(TOPPED_OUT)

    def set_queue(self, names, /):
        cdef bytes script = bytes([self.number_of(name) for name in names])
        self.use_script(script)
        self.board.state.queue.scripted = self.board.state.queue.count = min(len(script), self.board.rules.previews)
        memcpy(self.board.state.queue.coming, self.script_pieces, self.board.state.queue.count)

    def set_hold(self, name, /):
        self.board.state.queue.held = self.number_of(name) if name else NO_ONE
        self.steps += 1

    def set_gravity(self, interval, /):
        self.board.state.set_gravity = NO_ONE if interval is None else max(0, <int>interval)
        if self.board.state.falling:
            restart_gravity(&self.board, 0)
            check_ground(&self.board)
        if self.failed:
            self.raise_failure()

    def set_level(self, int level, /):
        self.board.state.set_level = max(0, level)

    def lower_spawn(self, int rows, /):
        self.board.state.spawn_drop = <int>max(0, min(<int64_t>self.board.state.spawn_drop + rows, MAX_HEIGHT))

    def note_alarms(self):
        """A part has changed its alarm."""
        self.board.state.alarm = self.live_parts().first_alarm()

    def report(self, int progress, /):
        self.board.state.progress = progress
        self.news.stirred |= ON_PROGRESS
        time = max(self.board.state.now, self.board.start)
        self.emit(Progress(t=time, seat=self.index, progress=progress), ON_PROGRESS)

    def add_score(self, points, /):
        if type(points) is int and -1_000_000_000 <= points <= 1_000_000_000:
            self.add_points(<int64_t>points * UNIT)
        else:
            self.add_other_points(points)

    def leave(self, how, str reason not None):
        """Stops the seat, if it still plays. `how` is TopOut, Loss or Win."""
        self.stop_for(WIN if how is Win else LOSS if how is Loss else TOP_OUT, reason)

    def catch_up(self, int64_t time, /):
        """Moves the clock on for a part that is to read it, if nothing is due by then."""
        if self.board.state.now < time < self.deadline and not self.news.busy:
            self.board.state.now = min(time, LAST_TIME)

    # Readings. Each is a copy, so changing one changes nothing.

    def part_methods(self, name, /):
        """Each part's method of that name, if it has one, with the part's controls."""
        return self.live_parts().methods(name) if self.part_count else []

    def gravity(self):
        """About how many ms the piece takes to fall a row; 0 if it does not fall."""
        return self.fall_time()

    @property
    def rules(self):
        return self.tables.rules

    @property
    def start(self):
        return self.board.start

    @property
    def now(self):
        return self.board.state.now

    @property
    def playing(self):
        return not self.board.state.ending

    @property
    def field(self):
        return self.new_field()

    @property
    def has_piece(self):
        return self.board.state.falling

    @property
    def kick(self):
        cdef const State* state = &self.board.state
        return (state.motion.kick_x, state.motion.kick_y) if state.motion.last_move == TURNED else None

    @property
    def instant(self):
        return self.board.state.motion.instant

    @property
    def level(self):
        return level_of(&self.board.state)

    @property
    def level_is_set(self):
        return self.board.state.set_level != NO_ONE

    @property
    def spawn_drop(self):
        return self.board.state.spawn_drop

    @property
    def hard_run(self):
        return self.board.state.hard_run

    @property
    def progress(self):
        return self.board.state.progress

    @property
    def entry_at(self):
        return self.board.state.entry_at

    @property
    def ended_at(self):
        return self.board.state.ended_at if self.board.state.ending else None

    @property
    def pieces(self):
        return self.board.state.totals.pieces

    @property
    def lines(self):
        return self.board.state.totals.lines

    @property
    def sent(self):
        return self.board.state.totals.sent

    @property
    def score(self):
        return readings.exact_score(self.board.state.totals.points, self.other_points)

    @property
    def recent(self):
        cdef int64_t last = self.board.state.totals.pieces, lock
        locks = []
        for lock in range(max(0, last + 1 - RECENT_LOCKS), last + 1):
            locks.append(self.board.state.totals.recent[lock % RECENT_LOCKS])
        return tuple(locks)

    @property
    def stats(self):
        cdef const Totals* own = &self.board.state.totals
        return Stats(own.pieces, own.lines, own.sent, own.blocked, own.received, own.max_combo, self.score, self.recent)

    @property
    def piece_queue(self):
        cdef const Queue* queue = &self.board.state.queue
        cdef tuple names = self.tables.names
        coming = "".join([names[queue.coming[i]] for i in range(min(queue.count, self.board.rules.previews))])
        held = "" if queue.held == NO_ONE else names[queue.held]
        return readings.PieceQueue(coming, held, queue.may_hold, self.board.state.dealer.random)

    @property
    def combo(self):
        cdef const Combo* combo = &self.board.state.combo
        return readings.Combo(combo.counter, combo.ends, combo.longest)

    @property
    def pending(self):
        return self.garbage.lines

    @property
    def next_rise(self):
        return next_rise(self)

    @property
    def incoming(self):
        cdef Py_ssize_t i = 0
        packets = []
        while i < self.garbage.count:
            packets.append((packet_at(&self.garbage, i).ready_at, packet_at(&self.garbage, i).lines))
            i += 1
        return packets

    @property
    def pressed(self):
        cdef const uint8_t* pressed = self.board.state.pressed
        return {ACTIONS[key]: ACTIONS[pressed[key] - 1] for key in range(<int>ACTION_COUNT) if pressed[key]}

    @property
    def blocked(self):
        return "" if self.board.state.blocked == NO_ONE else self.tables.names[self.board.state.blocked]

    @property
    def last_clear(self):
        if not self.board.state.last_clear.lines:
            return None
        return self.tables.lock_event(&self.board.state.last_clear, self.index)

    @property
    def clearing(self):
        cdef const Locked* lock = &self.board.state.last_clear
        cdef int width = self.board.rules.width, y
        if self.board.state.cleared_at == NEVER:
            return None
        rows = [self.board.cells.before_clear[y * width:(y + 1) * width].decode() for y in range(MAX_HEIGHT)]
        # Left to infer this type, Cython never finishes.
        cdef tuple piece = (self.tables.names[lock.piece], lock.at.rotation, lock.at.x, lock.at.y)
        return readings.Clearing(lock.time, self.board.state.cleared_at, rows[::-1], piece)

    @property
    def exit(self):
        cdef Ending ending = self.board.state.ending
        if ending <= ROUND_OVER:
            return None
        reason = "Topped out" if ending == TOPPED_OUT else "Buried in garbage" if ending == BURIED else self.reason
        how = Win if ending == WIN else Loss if ending == LOSS else TopOut
        return how(t=self.board.state.ended_at, seat=self.index, reason=reason)


cdef int read_setup(SeatBase self, setup) except -1:
    own, rules = setup.seats[self.index], self.tables.rules
    self.setup, self.seed, self.board.start = own, setup.seed, max(0, min(<int64_t>setup.start, LAST_TIME))
    self.roster = tuple([part for part in rules.parts if (part.on_opponents if own.opponent else part.on_players)])
    self.part_count = len(self.roster)
    for part in self.roster:
        self.hears |= <int>kinds_heard(part)
        self.rewrites |= "rewrite" in part.methods
        self.amends |= "attack" in part.methods
    keys = readings.handling_in_force(rules, own.handling)
    self.board.handling = Handling(keys.das, keys.arr, keys.soft_drop, keys.dcd, keys.drop_guard, keys.recharge)
    if min(self.board.handling.das, self.board.handling.arr, self.board.handling.soft_drop) < 0:
        raise ValueError(f"no time can be negative in {keys}")
    self.spawn_turns = own.spawn_turns if rules.handling.das is None else {}
    for number, name in enumerate(self.tables.names):
        self.board.spawn_turns[number] = self.spawn_turns.get(name, 0) % 4
    return 0


cdef inline int kind_of(Ending ending) noexcept nogil:
    return ON_WIN if ending == WIN else ON_LOSS if ending == LOSS else ON_TOP_OUT


cdef int64_t ask_gravity(void* seat, int64_t time, int64_t level) noexcept nogil:
    return call_gravity(<SeatBase>seat, time, level)


cdef int64_t call_gravity(SeatBase seat, int64_t time, int64_t level) noexcept with gil:
    try:
        return 0 if seat.failed else max(0, <int>seat.tables.rules.gravity.interval(time, level))
    except BaseException as failure:
        seat.failure, seat.failed = failure, True
        return 0

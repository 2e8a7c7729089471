"""Takes a falling piece to a placement by pressing keys, and locks it on the beat."""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from ...kernels cimport route as way
from ...kernels.grid cimport Grid, Position, Shape
from ...kernels.route cimport Goal
from ..sim.clock cimport LAST_TIME, NEVER
from ..sim.rewards cimport TURNED
from ..sim.rule_tables cimport ACTION_COUNT, CCW, CW, HALF, HARD_DROP, HOLD, LEFT, NO_ACTION, RIGHT, SOFT_DROP
from ..sim.seat cimport Seat
from ..sim.state cimport State, is_grounded, level_of
from ..sim.steps cimport entry

from ..rules.inputs import CODED_KEYS, Action


cdef enum:
    MOST_KEYS_AT_ONCE = 200
    ELBOW_ROOM = 4  # rows above the stack in which a fall may shut the way

cdef int[6] ACTION_OF = [CW, CCW, HALF, LEFT, RIGHT, SOFT_DROP]  # each key of a route
cdef tuple ACTIONS = tuple(Action)


@cython.final
cdef class Steering:
    """Keys come a tap apart while nothing can get in the way, and all at once from then on.

    It checks the way afresh whenever time has passed, so gravity cannot throw it off.
    """

    def __cinit__(self, Seat seat not None, rules, Steering like=None):
        self.seat, self.rules = seat, rules
        self.due = self.beat = self.route_at = NEVER
        if like is not None:
            self.take_state(like)
            return
        self.idle_turns, self.frame_time, self.waits_for_lock = idle_turns_of(rules), rules.frame_time, rules.lock_waits
        for name in rules.spinners:
            self.spinners |= 1ULL << seat.number_of(name)

    cdef int take_state(self, Steering other) except -1:
        self.due, self.beat, self.tap_time, self.goal = other.due, other.beat, other.tap_time, other.goal
        self.keys_at_once, self.next = other.keys_at_once, other.next
        self.route_at, self.route.length = other.route_at, other.route.length
        if other is not self:
            memcpy(self.route.keys, other.route.keys, other.route.length)
        self.target = other.target
        return 0

    cpdef int begin(self, int64_t lock_at, int64_t tap_time) except -1:
        """For a new piece."""
        self.beat, self.tap_time = min(lock_at, LAST_TIME), min(tap_time, LAST_TIME)
        if self.waits_for_lock:
            self.beat -= <int>self.rules.lock_wait(level_of(&self.seat.board.state))
        self.try_again()
        return 0

    cpdef void try_again(self) noexcept:
        self.keys_at_once, self.route_at = 0, NEVER

    cpdef bint find_way(self, int64_t now, target) except -1:
        """False if the target cannot be reached."""
        cdef const State* state = &self.seat.board.state
        if self.route_at == now:
            return True
        if target is not self.target:
            self.goal, self.target = goal_of(target), target
        cdef int freedom = freedom_for(self.seat, self.idle_turns)
        cdef Goal goal = self.goal
        if goal.arrival != way.KICKED or is_turned_into(state, &goal):
            goal.arrival = way.UNTURNED if self.spinners >> state.piece & 1 else way.ANYHOW
        if not find_route(self, &state.grid, self.seat.board.rules.pieces[state.piece].shape, freedom, state.at, &goal):
            return False
        self.route_at = now
        return True

    def key(self, int64_t now, /):
        """The key to press now on the way that has been found, if any. Sets `due`."""
        cdef int code = self.next_key(now)
        return None if code == NO_KEY else CODED_KEYS[code]

    def hold_key(self):
        """None if no key holds."""
        cdef int code = self.code_for(HOLD)
        return None if code == NO_KEY else CODED_KEYS[code]

    cdef int next_key(self, int64_t now) except -2:
        cdef int64_t wait = wait_before_key(self, now) if now < self.beat else now
        cdef int key = <int>self.route.keys[self.next] if self.next < self.route.length else <int>NO_KEY
        if wait > now:
            self.due = wait
            return NO_KEY
        self.next += key != NO_KEY
        if self.next == self.route.length:
            self.route_at = NEVER  # so that the piece is seen to be in place before it is dropped
        if now >= self.beat or key == way.DOWN or self.must_hurry(now):
            self.keys_at_once += 1
            # Parts may be keeping the piece from its place.
            self.due = now if self.keys_at_once <= MOST_KEYS_AT_ONCE else NEVER
        else:
            self.due = min(self.beat, now + self.tap_time)
        return self.code_for(dropping_action(self.seat) if key == NO_KEY else ACTION_OF[key])

    cdef bint must_hurry(self, int64_t now) except -1:
        # Whether the piece might fall or lock short of its place before the next tap.
        cdef const State* state = &self.seat.board.state
        if self.keys_at_once or 0 < self.seat.fall_time() <= self.frame_time:  # it may fall many rows at once
            return True
        return self.seat.deadline <= now + self.tap_time and state.at.y < state.grid.top + ELBOW_ROOM

    cdef int code_for(self, int action) except -2:
        # That of a tap. NO_KEY, with nothing more due, if no key does that.
        cdef int key = NO_KEY if action == NO_ACTION else key_for(self.seat, action)
        if key == NO_KEY:
            self.due = NEVER
        return NO_KEY if key == NO_KEY else 3 * key


cdef Goal goal_of(target) except *:
    cdef int rotation = target[0]
    cdef Goal goal
    goal.at = Position(rotation & 3, target[1], target[2])
    goal.arrival, goal.kick_x, goal.kick_y = way.ANYHOW, 0, 0
    if target.kick is not None:
        goal.arrival, goal.kick_x, goal.kick_y = way.KICKED, target.kick[0], target.kick[1]
    return goal


cdef bint is_turned_into(const State* state, const Goal* goal) noexcept:
    # Whether the goal's turn has been made.
    return (
        state.motion.last_move == TURNED and state.motion.kick_x == goal.kick_x and state.motion.kick_y == goal.kick_y
        and state.at.rotation == goal.at.rotation and state.at.x == goal.at.x and state.at.y == goal.at.y
    )


cdef bint find_route(
    Steering self, const Grid* grid, const Shape* shape, int freedom, Position start, const Goal* goal
) noexcept:
    # A search takes hundreds of times as long as the direct route, so what is left of the last one is tried first.
    cdef way.Route direct
    if goal.arrival != way.KICKED and way.direct_route(grid, shape, freedom, start, goal, &direct):
        memcpy(self.route.keys, direct.keys, direct.length)
        self.next, self.route.length = 0, direct.length
        return True
    cdef Position at = start, old = start
    cdef int number = self.next, move = 0
    while number < self.route.length and move >= 0:
        old = at
        move = way.press(grid, shape, freedom, &at, self.route.keys[number])
        number += 1
    if number > self.next and move >= 0 and way.drops_onto(grid, shape, at, goal.at):
        if way.arrives_well(shape, goal, old, at, move):
            return True
    self.next = 0
    return way.shortest_route(grid, shape, freedom, start, goal, &self.route)


cdef int64_t wait_before_key(Steering self, int64_t now) except? -1:
    # Lowering waits for the beat, as a grounded piece would lock early, unless gravity is there first.
    cdef int rows = 0
    if self.next == self.route.length:
        return self.beat
    while self.next + rows < self.route.length and self.route.keys[self.next + rows] == way.DOWN:
        rows += 1
    if not rows or self.keys_at_once:
        return now
    cdef int64_t gravity = self.seat.fall_time()
    if not gravity:
        return self.beat
    return now if gravity <= self.frame_time else min(self.beat, now + (rows - 1) * gravity)


cdef int dropping_action(Seat seat) except -2:
    # What brings the piece down and locks it; NO_ACTION once only the lock delay can.
    if key_for(seat, HARD_DROP) != NO_KEY and not (seat.board.rules.keys.firm_drop and is_grounded(&seat.board)):
        return HARD_DROP
    return SOFT_DROP if seat.board.rules.locking.soft_drop_locks or not is_grounded(&seat.board) else NO_ACTION


cdef int key_for(Seat seat, int action) except -2:
    # A part may have swapped the keys about.
    cdef int key
    if seat.action_for(action) == action:
        return action
    for key in range(ACTION_COUNT - 1 if seat.rewrites else -1, -1, -1):
        if seat.action_for(key) == action:
            return key
    return NO_KEY


cdef int idle_turns_of(rules) except -1:
    cdef int key, turns = 0
    for key in range(3):
        turns |= <int>(ACTIONS[ACTION_OF[key]] in rules.idle_turns) << key
    return turns


cdef int freedom_for(Seat seat, int idle_turns) except -1:
    cdef int freedom = idle_turns | (way.SINKS if seat.board.state.motion.instant else 0), key
    for key in range(<int>way.KEY_COUNT):
        freedom |= (key_for(seat, ACTION_OF[key]) != NO_KEY) << key
    if seat.board.rules.locking.after_fall or entry(seat.board.rules.locking.delay, level_of(&seat.board.state)):
        return freedom
    return freedom | way.STICKS if seat.fall_time() else freedom


def freedom_of(Seat seat not None, rules):
    """What the seat's piece can do now, as the bits of route.pxd's Freedom."""
    return freedom_for(seat, idle_turns_of(rules))

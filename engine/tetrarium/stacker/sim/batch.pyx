"""Seats as arrays of numbers, and many one-seat matches stepped by keys in one call, for learning."""

cimport cython
from cpython.buffer cimport PyBuffer_IsContiguous
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from ...kernels.grid cimport MAX_CELLS, MAX_HEIGHT, MAX_WIDTH, Grid, Pose, Position
from ...kernels.splitmix cimport next_draw
from .clock cimport LAST_TIME
from .log cimport code_of
from .match_loop cimport MatchLoop
from .rule_tables cimport HOLD, RuleTables
from .seat cimport Seat
from .state cimport NO_ONE, ROUND_OVER, WIN, Queue, State, pose_of
from .steps cimport UNIT

import numpy as np


cdef extern from *:
    """
    #if defined(_MSC_VER)
    #define tetrarium_prefetch(address) ((void)(address))
    #else
    #define tetrarium_prefetch __builtin_prefetch
    #endif
    """
    void prefetch "tetrarium_prefetch"(const void* address) noexcept nogil

cdef enum:
    FIGURES = 6  # at the end of an observation
    MOST_KEYS = 32
    NO_KEY = -1
    CACHE_LINE = 64
    AHEAD = 2  # seats; each is fetched into the cache this long before it is played

ctypedef fused Number:
    uint8_t
    float

cdef struct Layout:
    int rows, width, kinds, previews, size
    bint hold
    short mirrored[MAX_HEIGHT * MAX_WIDTH]  # for each cell from the floor up, its place from the top; -1 if not shown

cdef struct Written:
    # What an observation has in it.
    uint64_t changes  # the seat's count of them
    int falling
    const Pose* pose
    Position at
    Queue queue

# Four cells for each four bits of a row.
cdef uint8_t BYTE_CELLS[16][4]
cdef float FLOAT_CELLS[16][4]
cdef int nibble, place
for nibble in range(16):
    for place in range(4):
        BYTE_CELLS[nibble][place] = nibble >> place & 1
        FLOAT_CELLS[nibble][place] = nibble >> place & 1

cdef object new_array = np.empty, BYTE = np.dtype(np.uint8)


@cython.final
cdef class Observer:
    """Writes what the player of a seat sees as `size` numbers, each from 0 to its entry in `high`.

    First come the shown cells, top row first: 0 is empty, 1 filled and 2 the falling piece. Then the falling piece,
    each preview and any hold have a 1 at their piece's place in the set. Last are the piece's rotation, column and
    row, whether it may be held, the combo, and the pending lines.
    """

    cdef Layout layout
    cdef RuleTables tables

    def __cinit__(self, MatchLoop match not None):
        cdef Layout* layout = &self.layout
        cdef int x, y
        self.tables = match.tables
        layout.rows = max(0, min(<int>self.tables.rules.shown_rows, MAX_HEIGHT))
        layout.width, layout.previews = self.tables.c.width, self.tables.c.previews
        layout.kinds, layout.hold = len(self.tables.names), self.tables.c.actions >> HOLD & 1
        layout.size = layout.rows * layout.width + (1 + layout.previews + layout.hold) * layout.kinds + FIGURES
        for y in range(MAX_HEIGHT):
            for x in range(layout.width):
                layout.mirrored[y * layout.width + x] = max(-1, (layout.rows - 1 - y) * layout.width + x)

    @property
    def size(self):
        return self.layout.size

    @property
    def high(self):
        cells = self.layout.rows * self.layout.width
        figures = [3, self.layout.width - 1, MAX_HEIGHT - 1, 1, 255, 255]
        return np.array([2] * cells + [1] * (self.layout.size - cells - FIGURES) + figures, BYTE)

    def observe(self, Seat seat not None, /):
        """A new array of bytes."""
        if seat.tables is not self.tables:
            raise ValueError("that seat plays by other rules")
        cdef Written nothing
        memset(&nothing, 0, sizeof(Written))
        nothing.changes = seat.changes + 1
        seen = new_array(self.layout.size, BYTE)
        view = memoryview(seen)
        write_seat(&self.layout, seat, <uint8_t*>items_of(view, self.layout.size, 1), &nothing)
        return seen


cdef inline void write_seat(const Layout* layout, Seat seat, Number* out, Written* written) noexcept nogil:
    # Most steps move only the piece, so the rest is left as it is in `out` until it changes.
    cdef const State* state = &seat.board.state
    cdef int falling = state.piece if state.falling else NO_ONE
    cdef bint afresh = written.changes != seat.changes
    if afresh:
        write_stack(layout, &state.grid, out)
    elif written.falling != NO_ONE:
        write_piece(layout, written.pose, written.at, out, 0)
    if afresh or written.falling != falling or memcmp(&written.queue, &state.queue, sizeof(Queue)):
        write_names(layout, state, out + layout.rows * layout.width)
        memcpy(&written.queue, &state.queue, sizeof(Queue))
    written.changes, written.falling, written.pose, written.at = seat.changes, falling, pose_of(&seat.board), state.at
    if state.falling:
        write_piece(layout, written.pose, state.at, out, 2)
    out += layout.size - FIGURES
    out[0], out[1], out[2] = state.at.rotation * state.falling, state.at.x * state.falling, state.at.y * state.falling
    out[3] = layout.hold and state.queue.may_hold
    out[4], out[5] = min(state.combo.counter, 255), min(seat.garbage.lines, 255)


cdef inline void write_stack(const Layout* layout, const Grid* grid, Number* out) noexcept nogil:
    # A row's last four may run on into the next row, or past the cells: with zeros, before those are written.
    cdef int rows = layout.rows, width = layout.width, top = min(grid.top, rows), x, y
    memset(out, 0, (rows - top) * width * sizeof(Number))
    for y in range(top - 1, -1, -1):
        for x in range(0, width, 4):
            if Number is float:
                memcpy(out + (rows - 1 - y) * width + x, FLOAT_CELLS[grid.rows[y] >> x & 15], 4 * sizeof(Number))
            else:
                memcpy(out + (rows - 1 - y) * width + x, BYTE_CELLS[grid.rows[y] >> x & 15], 4 * sizeof(Number))


cdef inline void write_piece(const Layout* layout, const Pose* pose, Position at, Number* out, int mark) noexcept nogil:
    cdef int i, cell
    for i in range(MAX_CELLS):
        cell = layout.mirrored[at.y * layout.width + at.x + pose.offsets[i]]
        if cell >= 0:
            out[cell] = mark


cdef inline void write_names(const Layout* layout, const State* state, Number* out) noexcept nogil:
    cdef int i
    memset(out, 0, (1 + layout.previews + layout.hold) * layout.kinds * sizeof(Number))
    out[state.piece] = state.falling
    for i in range(min(state.queue.count, layout.previews)):
        out[(1 + i) * layout.kinds + state.queue.coming[i]] = 1
    if layout.hold and state.queue.held != NO_ONE:
        out[(1 + layout.previews) * layout.kinds + state.queue.held] = 1


cdef void* items_of(view, Py_ssize_t count, Py_ssize_t size, bint to_write=True) except NULL:
    # The memory of a `memoryview`, which stays in place for as long as that is kept.
    cdef Py_buffer* buffer = PyMemoryView_GET_BUFFER(view)
    if buffer.len != count * size or buffer.itemsize != size or not count or not PyBuffer_IsContiguous(buffer, b"C"):
        raise ValueError(f"an array must be {count} numbers of {size} bytes, in one piece")
    if <size_t>buffer.buf % size or (to_write and buffer.readonly):
        raise ValueError("an array must be aligned and writable")
    return buffer.buf


def tap(MatchLoop match not None, key, int step_time, /):
    """A step of a `Batch`, but logged, for a match with no bot: the first seat's key or None, and then time."""
    match.news.begin(0)
    try:
        if key is not None:
            match.take_key(0, code_of(key))
        match.run_to(min(match.time + step_time, LAST_TIME))
    finally:
        match.news.end()


cdef struct Rewards:
    double lines, score, sent, pieces, won, lost

cdef struct Episode:
    double earned
    int64_t steps
    uint64_t next_seeds  # the stream that they are drawn from
    bint ended
    int64_t time
    void* seat
    Written written


cdef inline void fetch(Seat seat) noexcept nogil:
    # Thousands of seats do not fit the nearer caches, and waiting for each would take longer than its step.
    cdef const char* line = <const char*>&seat.deadline
    while line < <const char*>&seat.board.state.dealer:
        prefetch(line)
        line += CACHE_LINE


@cython.final
cdef class Batch:
    """Matches like this one, which has one seat, with a row of each of the `arrays` for each.

    Action i taps `keys[i]`, unless that is None, and then `step_time` ms pass. An episode is cut short after
    `step_limit` steps, if that is not 0, and the step after its last begins the next. `rewards` are the weights of
    lines, score, sent, pieces, won and lost. No log is kept. Only rules and parts written in Python take the GIL.

    The arrays are observations (uint8 or float32), rewards (float64), terminated and truncated (bool), and lines,
    pieces and seeds (64 bits). Only the numbers that change are written, so leave the observations as they are.
    """

    cdef Layout layout
    cdef Rewards weights
    cdef int codes[MOST_KEYS]
    cdef Py_ssize_t count, key_count
    cdef int64_t step_time, step_limit
    cdef bint floats, started, busy, backwards
    cdef bint judged  # some part judges the round; if none does, a seat needs its match only to begin and end
    cdef tuple matches, views
    cdef void** members  # the matches, for use without the GIL
    cdef Episode* episodes
    cdef void* observations
    cdef double* rewards
    cdef uint8_t* terminated
    cdef uint8_t* truncated
    cdef int64_t* lines
    cdef int64_t* pieces
    cdef uint64_t* seeds

    def __cinit__(self, MatchLoop match not None, keys, int step_time, int64_t step_limit, rewards, arrays):
        cdef MatchLoop each
        cdef Py_ssize_t number
        codes = [NO_KEY if key is None else code_of(key) for key in keys]
        if match.count != 1 or match.online or not 0 < len(codes) <= MOST_KEYS or step_time < 1:
            raise ValueError(f"a batch takes a match of one seat, 1 to {MOST_KEYS} keys, and steps of 1 ms or more")
        for number, code in enumerate(codes):
            self.codes[number] = code
        self.key_count, self.step_time, self.step_limit = len(codes), step_time, step_limit
        lines, score, sent, pieces, won, lost = rewards
        self.weights, self.layout = Rewards(lines, score, sent, pieces, won, lost), Observer(match).layout
        seen, earned, terminated, truncated, lines, pieces, seeds = [memoryview(array) for array in arrays]
        self.count, self.floats = len(earned), seen.format == "f"
        self.observations = items_of(seen, self.count * self.layout.size, sizeof(float) if self.floats else 1)
        self.rewards = <double*>items_of(earned, self.count, sizeof(double))
        self.terminated = <uint8_t*>items_of(terminated, self.count, 1)
        self.truncated = <uint8_t*>items_of(truncated, self.count, 1)
        self.lines, self.pieces = <int64_t*>items_of(lines, self.count, 8), <int64_t*>items_of(pieces, self.count, 8)
        self.seeds = <uint64_t*>items_of(seeds, self.count, 8)
        episodes = memoryview(np.zeros(self.count * sizeof(Episode) // 8, np.int64))
        self.episodes = <Episode*>items_of(episodes, self.count * sizeof(Episode) // 8, 8)
        self.views = seen, earned, terminated, truncated, lines, pieces, seeds, episodes
        self.judged = match.referee.minds != 0
        self.matches = tuple([MatchLoop(match.tables, match.setup, match) for _ in range(self.count)])
        self.members = <void**>PySequence_Fast_ITEMS(self.matches)
        for number, each in enumerate(self.matches):
            each.news.begin(0)  # for good, as nothing else may play them
            self.episodes[number].seat = each.members[0]

    def reset(self):
        """Begins an episode in each match, from its entry in the array of seeds."""
        cdef Py_ssize_t i
        self.claim()
        try:
            self.started = False
            with nogil:
                for i in range(self.count):
                    self.episodes[i].next_seeds = self.seeds[i]
                    self.begin(<MatchLoop>self.members[i], i)
            self.started = True
        finally:
            self.busy = False

    def step(self, actions, /):
        """`actions` is an array of 64-bit numbers. Raises ValueError, and changes nothing, if one has no key."""
        view = memoryview(actions)
        cdef const uint64_t* chosen = <const uint64_t*>items_of(view, self.count, 8, False)
        cdef Py_ssize_t i, turn, way
        if not self.started:
            raise ValueError("a batch must be reset before it is stepped")
        for i in range(self.count):
            if chosen[i] >= <uint64_t>self.key_count:
                raise ValueError(f"an action is a whole number from 0 to {self.key_count - 1}, not {view[i]}")
        self.claim()
        try:
            with nogil:
                # There and back, so that a step begins with the seats that are still in the cache.
                self.backwards = not self.backwards
                way = -1 if self.backwards else 1
                for turn in range(self.count):
                    i = self.count - 1 - turn if self.backwards else turn
                    if turn + AHEAD < self.count:
                        fetch(<Seat>self.episodes[i + way * AHEAD].seat)
                    if self.episodes[i].ended:
                        self.seeds[i] = next_draw(&self.episodes[i].next_seeds)
                        self.begin(<MatchLoop>self.members[i], i)
                    else:  # another thread may have changed the action since it was checked
                        self.play(<MatchLoop>self.members[i], i, self.codes[chosen[i] % MOST_KEYS])
        finally:
            self.busy = False

    cdef int claim(self) except -1:
        if self.busy:
            raise RuntimeError("a batch cannot be stepped by its own rules, or by two threads at once")
        self.busy = True
        return 0

    cdef int begin(self, MatchLoop match, Py_ssize_t i) except -1 nogil:
        match.restart(self.seeds[i])
        match.run_to(match.start)
        self.episodes[i].steps, self.episodes[i].ended, self.episodes[i].time = 0, False, match.time
        self.episodes[i].earned = self.earned_by(<Seat>match.members[0])
        self.rewards[i], self.terminated[i], self.truncated[i] = 0, False, False
        self.report(<Seat>match.members[0], i)
        return 0

    cdef inline int play(self, MatchLoop match, Py_ssize_t i, int code) except -1 nogil:
        cdef Episode* episode = &self.episodes[i]
        cdef const State* state = &(<Seat>episode.seat).board.state
        cdef double earned, bonus = 0
        if self.judged:
            if code != NO_KEY and not state.ending:
                match.press(0, code)
            match.run_to(match.time + self.step_time)
        else:
            if code != NO_KEY:
                (<Seat>episode.seat).press(episode.time, code)
            episode.time += self.step_time
            (<Seat>episode.seat).run_to(episode.time)
        if state.ending:
            match.time = max(match.time, state.ended_at)
            match.judge()
            bonus = self.weights.won if state.ending == WIN or state.ending == ROUND_OVER else self.weights.lost
        earned = self.earned_by(<Seat>episode.seat)
        self.rewards[i], episode.earned = bonus + earned - episode.earned, earned
        episode.steps += 1
        self.terminated[i], self.truncated[i] = state.ending != 0, episode.steps == self.step_limit
        episode.ended = state.ending != 0 or episode.steps == self.step_limit
        self.report(<Seat>episode.seat, i)
        return 0

    cdef inline double earned_by(self, Seat seat) except? -1 nogil:
        cdef const Rewards* weights = &self.weights
        cdef const State* state = &seat.board.state
        cdef double score = 0
        if weights.score and seat.has_other_points:
            with gil:
                score = seat.score
        elif weights.score:
            score = <double>state.totals.points / UNIT
        return (
            weights.lines * state.totals.lines
            + weights.sent * state.totals.sent
            + weights.pieces * state.totals.pieces
            + weights.score * score
        )

    cdef inline void report(self, Seat seat, Py_ssize_t i) noexcept nogil:
        cdef Written* written = &self.episodes[i].written
        self.lines[i], self.pieces[i] = seat.board.state.totals.lines, seat.board.state.totals.pieces
        if self.floats:
            write_seat(&self.layout, seat, <float*>self.observations + i * self.layout.size, written)
        else:
            write_seat(&self.layout, seat, <uint8_t*>self.observations + i * self.layout.size, written)

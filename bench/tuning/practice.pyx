"""Learns the weights of instinct.pxd's network by playing, with no Python in the loop.

After each piece, the board's value is moved towards the mean, over every piece that could come, of the best that
two more locks earn and leave. Under fire, garbage arrives as it would from a steady opponent.
"""

cimport cython
from libc.math cimport pow
from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset

from tetrarium.kernels.beam cimport Beam, Candidate, Node, Seen
from tetrarium.kernels.columns cimport TenWide, read_columns
from tetrarium.kernels.expansion cimport Expander, Model, Ply, begin_step, end_step, expand
from tetrarium.kernels.grid cimport MAX_HEIGHT, full_row
from tetrarium.kernels.instinct cimport HIDDEN, HIDDEN_BITS, NOTED, PATTERNS, Instinct, Sketch
from tetrarium.kernels.judgement cimport DEATH, board_worth
from tetrarium.kernels.lookahead cimport Planner
from tetrarium.kernels.packed cimport layout_for
from tetrarium.kernels.route cimport EVERY_KEY


cdef enum:
    BOARDS = 96  # played in turn, so that one lesson is not like the last
    MAX_PLANNERS = 12
    WIDTH = 3    # first locks that are tried with the second piece
    SEEN_BITS = 8
    MAX_PENDING = 30
    GAME_LENGTH = 200
    COMBOS = 20

cdef struct Board:
    Node node
    int model, coming, placed
    int pending
    int64_t time, last_rise
    int64_t ready[MAX_PENDING]
    double fire  # lines that arrive for each piece


@cython.final
cdef class Practice:
    """`planners` have one style and set of rules, at the paces to learn. `fire` is the range of lines that arrive for
    each piece, `garbage` their delay and interval, and `death` the lines that a top-out costs."""

    cdef tuple planners
    cdef Model models[MAX_PLANNERS]
    cdef Instinct instinct
    cdef float rows[PATTERNS][HIDDEN]
    cdef float output[HIDDEN]
    cdef int64_t visits[PATTERNS]
    cdef Board boards[BOARDS]
    cdef Expander expander
    cdef Candidate heap[WIDTH]
    cdef Seen seen[1 << SEEN_BITS]
    cdef Node firsts[WIDTH]
    cdef int64_t root_best
    cdef uint64_t random
    cdef double least_fire, most_fire, death, discount, usual_earning, level
    cdef int delay, interval, model_count
    cdef double error, earned
    cdef int64_t deaths
    cdef int64_t combos[COMBOS]

    def __init__(self, planners, fire, garbage, death, discount, seed, bytes start=None):
        cdef int i, j
        self.planners = tuple(planners)[:MAX_PLANNERS]
        self.model_count = len(self.planners)
        for i in range(self.model_count):
            self.models[i] = (<Planner?>self.planners[i]).model
            self.models[i].taste.instinct = &self.instinct
        (self.least_fire, self.most_fire), (self.delay, self.interval) = fire, garbage
        self.death, self.discount, self.random = death, discount, seed
        if start is not None:
            if len(start) != sizeof(Instinct):
                raise ValueError(f"weights to start from must be {sizeof(Instinct)} bytes long")
            self.instinct = (<const Instinct*><const char*>start)[0]
        for j in range(HIDDEN):
            self.output[j] = j % 2 - 0.5 if start is None else self.instinct.output[j] / 1000.0
            for i in range(PATTERNS):
                if start is None:
                    self.rows[i][j] = (self.chance() - 0.49) / 10
                else:
                    self.rows[i][j] = self.instinct.rows[i][j] / <float>(1 << HIDDEN_BITS)
        for i in range(PATTERNS):
            self.round_off(i)
        self.expander.layout, self.expander.freedom = layout_for(10, MAX_HEIGHT), EVERY_KEY
        self.expander.shortlist.heap, self.expander.root_best = self.heap, &self.root_best
        self.expander.shortlist.seen, self.expander.shortlist.seen_bits = self.seen, SEEN_BITS
        for i in range(BOARDS):
            self.begin(&self.boards[i], i % self.model_count)

    def weights(self):
        """As a Planner takes them."""
        return (<const char*>&self.instinct)[:sizeof(Instinct)]

    def play(self, int pieces, double rate):
        """Learns from so many pieces. Returns the error, earnings and deaths for each, and combos by length."""
        cdef int i
        self.error = self.earned = self.deaths = 0
        memset(self.combos, 0, sizeof(self.combos))
        with nogil:
            for i in range(pieces):
                self.step(&self.boards[i % BOARDS], rate)
        return self.error / pieces, self.earned / pieces, self.deaths / <double>pieces, list(self.combos)

    cdef double chance(self) noexcept nogil:
        self.random = self.random * 6364136223846793005ULL + 1442695040888963407ULL
        return (self.random >> 40) / <double>(1 << 24)

    cdef void begin(self, Board* board, int model) noexcept nogil:
        memset(board, 0, sizeof(Board))
        board.node.grid.width, board.node.grid.height, board.node.standing.reserve = 10, MAX_HEIGHT, -1
        board.model, board.coming = model, self.piece_after(&self.models[model], -1)
        board.fire = self.least_fire + self.chance() * (self.most_fire - self.least_fire)

    cdef int piece_after(self, const Model* model, int last) noexcept nogil:
        cdef int piece = last
        while piece == last:
            piece = <int>(self.chance() * model.kind_count)
            if self.chance() * 100 < model.repeats[0]:
                break
        return piece

    cdef int arrivals(self, const Board* board) noexcept nogil:
        # Mostly single lines, and now and then several: 1.6 on average.
        cdef int lines = self.chance() < board.fire / 1.6
        while lines and self.chance() < 0.375:
            lines += 1
        return lines

    cdef void pass_time(self, Board* board) noexcept nogil:
        # On to the next lock.
        cdef const Model* model = &self.models[board.model]
        cdef Node* node = &board.node
        cdef int late = <int>((self.chance() - 0.5) * model.combos.beat / 5), _
        cdef int64_t ready = board.time + <int>(self.chance() * model.combos.beat) + self.delay
        for _ in range(min(self.arrivals(board), MAX_PENDING - board.pending)):
            board.ready[board.pending] = ready
            board.pending += 1
        board.time += model.combos.beat + late
        node.standing.combo_time -= late
        if node.standing.combo_time <= 0:
            self.combos[min(<int>node.standing.combo, COMBOS - 1)] += 1
            node.standing.combo = node.standing.combo_time = 0
        while board.pending and max(board.ready[0], board.last_rise + self.interval) <= board.time:
            board.last_rise = max(board.ready[0], board.last_rise + self.interval)
            board.pending -= 1
            memmove(board.ready, &board.ready[1], board.pending * sizeof(int64_t))
            memmove(&node.grid.rows[1], node.grid.rows, (MAX_HEIGHT - 1) * sizeof(uint32_t))
            node.grid.rows[0] = full_row(&node.grid) ^ 1 << <int>(self.chance() * 10)
            node.grid.top = min(node.grid.top + 1, MAX_HEIGHT)
            read_columns(&node.grid, &node.columns)

    cdef int due_next(self, const Board* board) noexcept nogil:
        cdef int64_t rise = board.last_rise
        cdef int i
        for i in range(board.pending):
            rise = max(board.ready[i], rise + self.interval)
            if rise > board.time + self.models[board.model].combos.beat:
                return i
        return board.pending

    cdef void step(self, Board* board, double rate) noexcept nogil:
        cdef const Model* model = &self.models[board.model]
        cdef Node* node = &board.node
        cdef TenWide columns
        memcpy(&columns, &node.columns, sizeof(columns))
        cdef Sketch sketch
        cdef Node chosen
        cdef int piece, second, coming = -1
        cdef double target = 0
        node.value = board_worth(&model.taste, &columns, &node.standing, 0, 0, &sketch)
        self.pass_time(board)
        node.standing.pending = board.pending + self.arrivals(board)  # and those before the second lock
        self.expander.model = model
        for piece in range(model.kind_count):
            second = self.piece_after(model, piece)
            target += self.two_locks(board, piece, second) / model.kind_count
            if piece == board.coming and self.expander.shortlist.count:
                chosen, coming = self.heap[0].parent[0], second
        if node.value > -DEATH // 10:  # the spawn is not blocked
            self.level += (node.value / 1000.0 - self.level) / 2000
            self.learn(&sketch, target - node.value / 1000.0, rate)
        board.placed += 1
        if coming < 0 or board.placed == GAME_LENGTH:
            self.deaths += coming < 0
            self.begin(board, board.model)
            return
        self.earned += chosen.standing.earned / 1000.0
        self.usual_earning += (chosen.standing.earned / 1000.0 - self.usual_earning) / 5000
        if not chosen.standing.combo:
            self.combos[min(node.standing.combo + (chosen.standing.earned > 0), COMBOS - 1)] += 1
        board.pending = max(0, board.pending - (node.standing.pending - chosen.standing.pending))
        chosen.standing.earned, chosen.standing.pending = 0, board.pending
        board.node, board.coming = chosen, coming

    cdef double two_locks(self, const Board* board, int piece, int second) noexcept nogil:
        # In lines. The best second lock is left on the shortlist, if there is one.
        cdef Beam beam = Beam(0, &self.firsts[0])
        cdef Ply ply = Ply(1, piece, 0, 0, 0)
        cdef int i
        begin_step(&self.expander, WIDTH)
        expand(&self.expander, &ply, &board.node)
        end_step(&self.expander, &ply, &beam)
        ply = Ply(2, second, self.due_next(board), 0, 0)
        begin_step(&self.expander, 1)
        for i in range(beam.count):
            expand(&self.expander, &ply, &beam.nodes[i])
        if not self.expander.shortlist.count:
            return -self.death
        # Values are kept near 0, as what a board earns beyond the usual.
        cdef double earned = self.heap[0].standing.earned / 1000.0, left = self.heap[0].value / 1000.0 - earned
        return max(-self.death, earned - 2 * self.usual_earning + self.discount**2 * left - self.level / 20)

    cdef void learn(self, const Sketch* sketch, double error, double rate) noexcept nogil:
        cdef float sums[HIDDEN]
        cdef float slopes[HIDDEN]
        cdef float pace
        cdef int i, j, pattern
        self.error += max(error, -error)
        error = max(-8.0, min(error, 8.0))
        memset(sums, 0, sizeof(sums))
        for i in range(NOTED):
            for j in range(HIDDEN):
                sums[j] += self.rows[sketch.patterns[i]][j]
        for j in range(HIDDEN):
            slopes[j] = error * self.output[j] * (1 if sums[j] > 0 else 0.02)
            self.output[j] += rate / 100 * error * max(<float>0, sums[j])
            self.instinct.output[j] = <int16_t>(1000 * self.output[j])
        for i in range(NOTED):
            pattern = sketch.patterns[i]
            self.visits[pattern] += 1
            pace = rate * pow(1 + min(self.visits[pattern], 100000) / 200.0, -0.35)  # rare patterns learn faster
            for j in range(HIDDEN):
                self.rows[pattern][j] += pace * slopes[j]
            self.round_off(pattern)

    cdef void round_off(self, int pattern) noexcept nogil:
        cdef int j, raised
        for j in range(HIDDEN):
            raised = <int>(self.rows[pattern][j] * (1 << HIDDEN_BITS) + 32768.5)  # a cast rounds towards 0
            self.instinct.rows[pattern][j] = <int16_t>(raised - 32768)

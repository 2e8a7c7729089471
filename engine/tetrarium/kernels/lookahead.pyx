"""Looks ahead through hold, spins and combos: a beam through the known pieces, then through those that may come."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc

from .beam cimport Beam, Candidate, Move, Node, Seen
from .bits cimport popcount
from .columns cimport read_columns
from .expansion cimport (
    MAX_KINDS,
    MAX_PLIES,
    MAX_WAIT,
    SPIN_KINDS,
    STREAKS,
    Expander,
    Kind,
    Model,
    Ply,
    begin_step,
    end_step,
    expand,
    offer,
    places_for,
)
from .forecast cimport COUNTERS, fill_running, fill_waiting, scale_running
from .grid cimport MAX_CELLS, MAX_HEIGHT, MAX_POSITIONS, Position, Shape, fits
from .instinct cimport Instinct
from .judgement cimport DEATH, Standing, Style, fill_shape_tables
from .piece cimport Piece, spawn_position
from .playfield cimport Field
from .spins cimport KICK_RANGE, SPIN_TABLE_SIZE, box_kick

from .style import Style as GivenStyle


cdef enum:
    MAX_WEIGHT = 100000
    MAX_REWARD = 1000000000
    MAX_BUDGET = 100000000
    MAX_KNOWN = 9
    MAX_WIDE = 8192  # boards in a beam
    MAX_NARROW = 16  # in one that follows a piece that may come
    FINALISTS = 6    # first moves that are followed through two such pieces
    MAX_ROOTS = 4 * MAX_POSITIONS
    # With this many pieces known, the next one is too far off to be worth guessing at.
    FAR_SIGHTED = 4
    # The most that one unlucky piece is counted to cost, so that a slight risk does not outweigh all else.
    WORST_LUCK = 60000

cdef int64_t NOTHING = -(<int64_t>1 << 60)

# The sizes of the tables in `Rewards` and `Supply`.
TABLE_SHAPE = STREAKS, COUNTERS, SPIN_KINDS, MAX_CELLS
KICK_SPAN = KICK_RANGE

cdef struct Search:
    Expander expander
    Node start
    int known  # plies whose piece is known
    Ply plies[MAX_PLIES]
    int last, before  # the last known piece, and the one before; or -1
    bint has_roots  # the first moves were given
    int root_count
    Move roots[MAX_ROOTS]
    int64_t root_best[MAX_ROOTS]
    int64_t behind[MAX_ROOTS]  # how far each fell short of the best, at the last ply that it was followed to
    int order[MAX_ROOTS]
    int width
    Beam wide[2]
    Beam narrow[2]
    Node best
    int depth  # of the best's line


def turning_box(Piece piece not None):
    """The size of the box that a piece turns in, where its cells begin in it, and every kick that it has."""
    cdef const Shape* shape = &piece.shape
    cdef int rotation, quarters, number
    kicks = {}
    for rotation in range(4):
        for quarters in range(1, 4):
            for number in range(shape.poses[rotation].turns[quarters - 1].count):
                kicks[box_kick(shape, rotation, quarters, number)] = None
    return shape.box, shape.poses[0].left, shape.poses[0].bottom, list(kicks)


@cython.final
cdef class Planner:
    """A search for one style, set of rules and pace. It keeps nothing between calls, so threads may share it.

    `beat` is the ms that a piece takes, and `instinct` the weights of instinct.pxd's network, for a style that
    forecasts combos. Raises ValueError if a number or a table is out of range.
    """

    def __cinit__(self, style, rewards, supply, beat, bytes instinct=None):
        if not isinstance(style, GivenStyle):
            raise TypeError(f"the style must be a Style, not {type(style).__name__}")
        read_numbers(<int64_t*>&self.model.taste.style, sizeof(Style), style, MAX_WEIGHT)
        self.pieces, self.spin_tables = tuple(supply.pieces), tuple(supply.spins)
        self.spin_names = tuple(supply.spin_names)
        read_rewards(&self.model, rewards, beat)
        read_supply(self, supply)
        if instinct is not None:
            if len(instinct) != sizeof(Instinct) or self.model.taste.width != 10:
                raise ValueError(f"an instinct is {sizeof(Instinct)} bytes long, and for a field 10 wide")
            self.instinct = instinct
            self.model.taste.instinct = <const Instinct*><const char*>instinct
        with nogil:
            prepare(&self.model)

    def search(self, Field field not None, moves, turn, budget):
        """Weighs about `budget` placements, besides the `moves`, which are those to choose from.

        Returns each move's value; the number of the best; the line that it begins, as a (piece, rotation, x, y,
        spin, hold) for each known piece; and the number of placements weighed. Raises ValueError if there is no move,
        or one does not fit.
        """
        cdef int nodes = max(0, bounded(budget, MAX_BUDGET)), i
        cdef Search* search = <Search*>malloc(sizeof(Search))
        cdef void* room = NULL
        if search == NULL:
            raise MemoryError
        try:
            empty_hold = read_turn(self, search, field, turn)
            read_moves(self, search, field, moves, empty_hold)
            room = make_room(search, nodes)
            with nogil:
                run(search, nodes)
            values = [search.best.value - search.behind[i] for i in range(search.root_count)]
            return values, search.best.root, line_of(self, search, empty_hold), search.expander.nodes
        finally:
            free(room)
            free(search)

    def play(self, Field field not None, turn, budget):
        """The best move from the spawn, as `search` gives one of a line, or None if there is none.

        It finds the first moves as it does the later ones, which is quicker than listing them, though less exact.
        """
        cdef int nodes = max(0, bounded(budget, MAX_BUDGET))
        cdef Search* search = <Search*>malloc(sizeof(Search))
        cdef void* room = NULL
        if search == NULL:
            raise MemoryError
        try:
            empty_hold = read_turn(self, search, field, turn)
            search.has_roots, search.root_count = False, count_roots(search)
            if not search.root_count:
                return None
            room = make_room(search, nodes)
            with nogil:
                run(search, nodes)
            return line_of(self, search, empty_hold)[0]
        finally:
            free(room)
            free(search)


cdef void read_supply(Planner planner, supply) except *:
    cdef Model* model = &planner.model
    cdef Piece piece
    cdef bytes table
    cdef int i
    if not 1 <= len(planner.pieces) <= MAX_KINDS or not 1 <= len(planner.spin_names) <= SPIN_KINDS:
        raise ValueError(f"a search takes 1 to {MAX_KINDS} pieces, and at most {SPIN_KINDS - 1} kinds of spin")
    model.kind_count = len(planner.pieces)
    for i in range(model.kind_count):
        piece, table = planner.pieces[i], planner.spin_tables[i]
        if piece is None or (i and piece.shape.field_width != model.taste.width):
            raise ValueError(f"{piece} is not a piece for the same field as the others")
        if table and (len(table) != SPIN_TABLE_SIZE or max(table) >= len(planner.spin_names)):
            raise ValueError(f"the table of spins for {piece} is malformed")
        model.taste.width = piece.shape.field_width
        model.kinds[i].shape = &piece.shape
        model.kinds[i].odds = max(0, bounded(supply.odds[i], 1000))
        if table:
            model.kinds[i].spins = table
    for i in range(2):
        model.repeats[i] = max(1, bounded(supply.repeats[i], 1000))


cdef int kind_of(Planner planner, piece) except -1:
    if piece not in planner.pieces:
        raise ValueError(f"{piece} is not one of the rules' pieces")
    return planner.pieces.index(piece)


cdef bint read_turn(Planner planner, Search* search, Field field, turn) except -1:
    # An empty hold is searched as if it held the falling piece, with the first preview coming in: the same two
    # pieces can be played, and leave the same other. Returns whether that is so.
    cdef Standing* standing = &search.start.standing
    cdef int i, ply
    field.pose()
    if field.grid.width != planner.model.taste.width:
        raise ValueError(f"the field must be {planner.model.taste.width} wide, not {field.grid.width}")
    cdef list coming = [kind_of(planner, piece) for piece in [field.piece, *turn.queue][:MAX_KNOWN]]
    search.last, search.before = coming[-1], coming[-2] if len(coming) > 1 else -1
    cdef bint empty_hold = turn.hold and turn.held is None and len(coming) > 1
    cdef list rises = [bounded(rise, MAX_REWARD) for rise in turn.rises[:MAX_HEIGHT]]
    standing[0] = Standing(0, 0, 0, 2 * bool(turn.back_to_back), len(rises), 0, -1, 0)
    standing.reserve = coming.pop(0) if empty_hold else -1 if turn.held is None else kind_of(planner, turn.held)
    if planner.model.combos.penalty < 0 or turn.combo_time > 0:
        standing.combo = max(0, min(bounded(turn.combo, MAX_REWARD), COUNTERS))
    if planner.model.combos.penalty >= 0 and standing.combo:
        standing.combo_time = bounded(min(turn.combo_time, MAX_REWARD), MAX_REWARD)
    search.known = len(coming)
    for ply in range(MAX_PLIES):
        search.plies[ply] = Ply(ply, coming[ply] if ply < search.known else 0, 0, 0, MAX_WAIT)
        for rise in rises:
            search.plies[ply].due += <int64_t>rise <= ply * planner.model.combos.beat
    for ply in range(search.known):
        search.plies[ply].wait = min(MAX_WAIT, search.known - ply + 1)
        for i in range(search.known - 1, ply, -1):
            if planner.model.kinds[search.plies[i].piece].is_tee:
                search.plies[ply].tees += 1
                search.plies[ply].wait = min(MAX_WAIT, i - ply - 1)
    search.start.grid, search.start.value, search.start.root = field.grid, 0, 0
    read_columns(&field.grid, &search.start.columns)
    search.expander.model, search.expander.layout = &planner.model, field.layout
    search.expander.spawn_drop = bounded(turn.spawn_drop, MAX_HEIGHT)
    search.expander.freedom = bounded(turn.freedom, 1000)
    search.expander.salt = search.expander.nodes = 0
    search.expander.root_best = search.root_best
    return empty_hold


cdef void read_moves(Planner planner, Search* search, Field field, moves, bint empty_hold) except *:
    cdef tuple given = tuple(moves)
    cdef Position at
    cdef int i, piece, spin
    cdef bint from_reserve
    if not 1 <= len(given) <= MAX_ROOTS:
        raise ValueError(f"there must be 1 to {MAX_ROOTS} moves to choose from, not {len(given)}")
    search.has_roots, search.root_count = True, len(given)
    for i in range(search.root_count):
        move = given[i]
        at = Position(<int>move[0] & 3, move[1], move[2])
        from_reserve = bool(move.hold) != empty_hold
        piece = search.start.standing.reserve if from_reserve else search.plies[0].piece
        if piece < 0 or not fits(&field.grid, &planner.model.kinds[piece].shape.poses[at.rotation], at.x, at.y):
            raise ValueError(f"{move} is no place for the piece")
        name = move.spin
        spin = planner.spin_names.index(name) if name and name in planner.spin_names else 0
        search.roots[i] = Move(piece, at.rotation, at.x, at.y, spin, from_reserve)


cdef list line_of(Planner planner, const Search* search, bint empty_hold):
    cdef Move move
    cdef int ply
    cdef bint hold
    line = []
    for ply in range(search.depth):
        move = search.best.line[ply]
        hold = move.from_reserve != empty_hold
        empty_hold &= not hold
        line.append((planner.pieces[move.piece], move.rotation, move.x, move.y, planner.spin_names[move.spin], hold))
    return line


cdef int64_t bounded(object number, int64_t limit) except? -1:
    if not -limit <= number <= limit:
        raise ValueError(f"{number} is out of range: the limit is {limit}")
    return number


cdef void read_numbers(int64_t* table, size_t size, given, int64_t limit) except *:
    cdef tuple numbers = tuple(given)
    cdef size_t i
    if <size_t>len(numbers) != size // sizeof(int64_t):
        raise ValueError(f"a table must have {size // sizeof(int64_t)} entries, not {len(numbers)}")
    for i in range(size // sizeof(int64_t)):
        table[i] = bounded(numbers[i], limit)


cdef void read_rewards(Model* model, rewards, beat) except *:
    read_numbers(<int64_t*>model.worth, sizeof(model.worth), rewards.worth, MAX_REWARD)
    read_numbers(<int64_t*>model.attack, sizeof(model.attack), rewards.attack, MAX_REWARD)
    read_numbers(model.perfect_worth, sizeof(model.perfect_worth), rewards.perfect_worth, MAX_REWARD)
    read_numbers(model.perfect_attack, sizeof(model.perfect_attack), rewards.perfect_attack, MAX_REWARD)
    read_numbers(<int64_t*>model.hard, sizeof(model.hard), rewards.hard, 1)
    read_numbers(<int64_t*>model.combos.gains, sizeof(model.combos.gains), rewards.gains, MAX_REWARD)
    model.combos.beat = max(1, bounded(beat, MAX_REWARD))
    model.combos.penalty = -1 if rewards.penalty is None else max(0, bounded(rewards.penalty, MAX_REWARD))
    model.garbage_waits = rewards.garbage_waits


cdef void prepare(Model* model) noexcept nogil:
    # Works out the tables that follow from the style and the rules together.
    cdef const Style* style = &model.taste.style
    cdef int64_t* worth = <int64_t*>model.worth
    cdef int i, lines, spin
    for i in range(STREAKS * COUNTERS * SPIN_KINDS * MAX_CELLS):
        worth[i] = worth[i] * style.reward // 100
    for lines in range(MAX_CELLS):
        model.perfect_worth[lines] = model.perfect_worth[lines] * style.reward // 100 + style.perfect
        for i in range(COUNTERS):
            model.combos.worth[i][lines] = model.worth[0][i][0][lines]
    for i in range(1, STREAKS):
        # The bonus for the next hard clear, and what breaking the run would pay.
        model.streak_worth[i] = (
            (model.worth[i][0][0][3] - model.worth[0][0][0][3]) * style.back_to_back // 100
            + model.worth[i][0][0][0] - model.worth[0][0][0][0]
        )
    for lines in range(4):
        model.taste.slots[lines] = style.slot + style.slot_row * lines if lines < 2 else NOTHING
        for spin in range(SPIN_KINDS if lines >= 2 else 0):
            model.taste.slots[lines] = max(
                model.taste.slots[lines],
                model.worth[1][0][spin][lines - 1] * style.full_slot // 100 + style.line * lines,
            )
    model.taste.beat = model.combos.beat
    fill_shape_tables(&model.taste)
    survey_pieces(model)
    if style.hits:
        fill_running(&model.taste.forecast, &model.combos, percent(style.hits), percent(style.doubles))
        fill_waiting(&model.taste.forecast, &model.combos, style.waiting, percent(style.opening))
        scale_running(&model.taste.forecast, style.running)


cdef inline int percent(int64_t weight) noexcept nogil:
    return max(0, min(weight, 100))


cdef void survey_pieces(Model* model) noexcept nogil:
    cdef Kind* kind
    cdef const Shape* shape
    cdef Position spawn
    cdef int i, rotation, x, y, number, longest = 0, places = 0
    cdef bint spins_pay = False
    for i in range(1, SPIN_KINDS):
        spins_pay |= model.worth[0][0][i][1] > model.worth[0][0][0][1]
    model.taste.spawn_row, model.taste.spawn_left = MAX_HEIGHT, model.taste.width - 1
    for i in range(model.kind_count):
        kind = &model.kinds[i]
        shape = kind.shape
        spawn = spawn_position(shape, 0)
        model.taste.spawn_row = min(model.taste.spawn_row, spawn.y)
        model.taste.spawn_left = max(0, min(model.taste.spawn_left, spawn.x))
        x = min(spawn.x + shape.poses[0].width, model.taste.width)
        model.taste.spawn_right = max(model.taste.spawn_right, x - 1)
        longest = max(longest, shape.poses[0].width, shape.poses[0].height)
        for rotation in range(4):
            places += (rotation < shape.footprints) * max(0, model.taste.width + 1 - shape.poses[rotation].width)
            for y in range(shape.poses[rotation].height - 1, -1, -1):
                for x in range(shape.poses[rotation].width):
                    if shape.poses[rotation].rows[y] >> x & 1:
                        kind.columns[rotation][x] |= 1 << y
                        kind.feet[rotation][x] = y
            if spins_pay and kind.spins != NULL and is_tee_pointing_up(shape, rotation):
                kind.is_tee = model.has_tees = True
                for number in range(shape.poses[rotation].turns[0].count):
                    x, y = box_kick(shape, rotation, 1, number)
                    model.taste.twists |= x == -1 and y == -2
    for i in range(model.kind_count):
        shape = model.kinds[i].shape
        model.kinds[i].is_long = max(shape.poses[0].width, shape.poses[0].height) == longest
    model.usual_placements = max(1, places // model.kind_count)


cdef inline bint is_tee_pointing_up(const Shape* shape, int rotation) noexcept nogil:
    return shape.cell_count == 4 and shape.poses[rotation].rows[0] == 7 and shape.poses[rotation].rows[1] == 2


cdef inline int children_each(const Search* search) noexcept nogil:
    return search.expander.model.usual_placements * (2 if search.start.standing.reserve >= 0 else 1)


cdef int count_roots(Search* search) noexcept nogil:
    # No fewer than `expand` will find; 0 if it will find none.
    cdef Position places[MAX_POSITIONS]
    cdef const Model* model = search.expander.model
    cdef int piece = search.plies[0].piece, reserve = search.start.standing.reserve
    cdef int count = places_for(&search.expander, &search.start, model.kinds[piece].shape, places)
    if count and reserve >= 0:
        count += places_for(&search.expander, &search.start, model.kinds[reserve].shape, places)
    return count


cdef void* make_room(Search* search, int budget) except NULL:
    # Sizes the beams for the budget, and returns the one block that holds them.
    cdef int bits = 8, i
    search.width = max(1, min(budget // (children_each(search) * max(1, search.known - 1)), MAX_WIDE))
    if search.known < FAR_SIGHTED:
        search.width = max(1, min(search.width // 4, 8 * MAX_NARROW))
    while 1 << bits < 8 * search.width:
        bits += 1
    cdef int widest = max(search.width, MAX_NARROW)
    cdef size_t nodes = 2 * search.width + 2 * MAX_NARROW, seen_size = sizeof(Seen) << bits
    cdef char* room = <char*>malloc(nodes * sizeof(Node) + widest * sizeof(Candidate) + seen_size)
    if room == NULL:
        raise MemoryError
    for i in range(2):
        search.wide[i].nodes = <Node*>room + i * search.width
        search.narrow[i].nodes = <Node*>room + 2 * search.width + i * MAX_NARROW
    search.expander.shortlist.heap = <Candidate*>(<Node*>room + nodes)
    search.expander.shortlist.seen = <Seen*>(search.expander.shortlist.heap + widest)
    search.expander.shortlist.seen_bits = bits
    for i in range(1 << bits):
        search.expander.shortlist.seen[i] = Seen(0, NOTHING)
    return room


cdef void run(Search* search, int budget) noexcept nogil:
    cdef int plies = min(search.known, 1 + budget // children_each(search)), i
    if search.expander.model.taste.instinct != NULL:  # which doubles the cost of a board
        budget //= 2
    for i in range(search.root_count):
        search.behind[i] = DEATH
    cdef const Beam* beam = follow(search, plies, search.width, True)
    search.best = beam.nodes[0]
    if search.depth == search.known < FAR_SIGHTED:
        weigh_chances(search, beam, budget + search.root_count - search.expander.nodes)
    elif search.depth == plies:
        try_for_perfect(search, plies)
    for i in range(search.root_count):
        search.behind[i] = max(1, search.behind[i]) if i != search.best.root else 0


cdef const Beam* follow(Search* search, int plies, int width, bint keeps_score) noexcept nogil:
    # The beam after the known pieces. If it `keeps_score` that is the last that had a board, and the roots are rated.
    cdef Expander* expander = &search.expander
    cdef Beam* beam = &search.wide[1]
    cdef Candidate child
    cdef int ply, i
    for ply in range(plies):
        begin_step(expander, width)
        for i in range(search.root_count):
            search.root_best[i] = NOTHING
        if ply:
            for i in range(beam.count):
                expand(expander, &search.plies[ply], &beam.nodes[i])
        elif search.has_roots:
            expander.nodes += search.root_count
            for i in range(search.root_count):
                child.parent, child.root, child.move = &search.start, i, search.roots[i]
                offer(expander, &search.plies[0], &child, NULL, 0)
        else:
            expand(expander, &search.plies[0], &search.start)
        if not expander.shortlist.count:
            return beam if keeps_score else NULL
        beam = &search.wide[ply & 1]
        end_step(expander, &search.plies[ply], beam)
        if keeps_score:
            search.depth = ply + 1
            for i in range(search.root_count):
                if search.root_best[i] != NOTHING:
                    search.behind[i] = beam.nodes[0].value - search.root_best[i]
    return beam


cdef void try_for_perfect(Search* search, int plies) noexcept nogil:
    # The way to a perfect clear leads through ugly boards, so each height that allows one gets a beam to itself.
    cdef const Model* model = search.expander.model
    cdef const Beam* beam
    cdef int size = model.kinds[search.plies[0].piece].shape.cell_count, cells = 0, rows, room, i
    cdef int64_t gain
    if model.perfect_worth[1] <= 0 or search.start.grid.solid or search.start.standing.pending:
        return
    for i in range(model.taste.width):
        cells += popcount(search.start.columns.at[i])
    for rows in range(max(1, search.start.grid.top), 7):
        room = rows * model.taste.width - cells
        if room % size or room // size > plies:
            continue
        search.start.standing.ceiling = rows
        beam = follow(search, plies, (search.width + 1) // 2, False)
        if beam != NULL and beam.nodes[0].value > search.best.value:
            gain = beam.nodes[0].value - search.best.value
            search.best = beam.nodes[0]
            for i in range(search.root_count):
                search.behind[i] += gain


cdef void weigh_chances(Search* search, const Beam* beam, int64_t budget) noexcept nogil:
    # Plays the best first moves on through the pieces that may come: many through one, then a few through two.
    cdef int kinds = search.expander.model.kind_count, count = 0, i, j
    for i in range(beam.count):
        j = 0
        while j < count and search.order[j] != beam.nodes[i].root:
            j += 1
        if j == count:
            search.order[count] = beam.nodes[i].root
            count += 1
    # The budget, as boards that can be taken on through one piece, and through two.
    cdef int64_t near = budget // (children_each(search) * kinds), far = near * 3 // 4 // (1 + kinds)
    cdef int finalists = min(far // 2, <int64_t>FINALISTS)
    if finalists > 1:
        near //= 4
    cdef int width = max(1, min(near // 4, <int64_t>4))
    count = min(<int64_t>count, near // width)
    if count > 1:
        rank_roots(search, beam, count, width, 1)
    if count > 1 and finalists > 1:
        rank_roots(search, beam, min(count, finalists), min(far // finalists, <int64_t>MAX_NARROW), 2)


cdef void rank_roots(Search* search, const Beam* beam, int count, int width, int pieces) noexcept nogil:
    # Sorts the first `count` of `order` by what they can expect.
    cdef Beam* own = &search.narrow[0]
    cdef int root, place, i
    for place in range(count):
        root, own.count = search.order[place], 0
        for i in range(beam.count):
            if beam.nodes[i].root == root and own.count < width:
                own.nodes[own.count] = beam.nodes[i]
                own.count += 1
        search.behind[root] = -expected(search, own, search.known, width, pieces, search.last, search.before)
        while place and search.behind[search.order[place - 1]] > search.behind[root]:
            search.order[place] = search.order[place - 1]
            place -= 1
        search.order[place] = root
    for i in range(beam.count - 1, -1, -1):
        if beam.nodes[i].root == search.order[0]:
            search.best = beam.nodes[i]
    search.best.value = -search.behind[search.order[0]]
    for place in range(count):
        search.behind[search.order[place]] += search.best.value


cdef int64_t expected(
    Search* search, const Beam* beam, int ply, int width, int pieces, int last, int before
) noexcept nogil:
    # The mean of the best that the beam leads to, over so many unknown pieces. Two that came before sway their odds.
    cdef const Model* model = search.expander.model
    cdef int64_t worth = 0, total = 0, odds, best
    cdef int piece, i
    for piece in range(model.kind_count):
        odds = model.repeats[0] if piece == last else model.repeats[1] if piece == before else 100
        odds *= model.kinds[piece].odds
        if not odds:
            continue
        search.plies[ply].piece = piece
        begin_step(&search.expander, width if pieces > 1 else 1)
        for i in range(beam.count):
            expand(&search.expander, &search.plies[ply], &beam.nodes[i])
        if not search.expander.shortlist.count:
            best = NOTHING
        elif pieces > 1:
            end_step(&search.expander, &search.plies[ply], &search.narrow[pieces - 1])
            best = expected(search, &search.narrow[pieces - 1], ply + 1, width, pieces - 1, piece, last)
        else:
            best = search.expander.shortlist.heap[0].value
        worth += odds * max(best - beam.nodes[0].value, -WORST_LUCK)
        total += odds
    return beam.nodes[0].value + worth // max(1, total)

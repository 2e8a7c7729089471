"""The look-ahead search as Python calls it: checks what it is given, and reads out what it found."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc

from .beam cimport Move
from .columns cimport read_columns
from .deepening cimport MAX_ROOTS, Search, count_roots, make_room, run
from .expansion cimport MAX_KINDS, MAX_PLIES, MAX_WAIT, SPIN_KINDS, STREAKS, Model, Ply
from .forecast cimport COUNTERS
from .grid cimport MAX_CELLS, MAX_HEIGHT, Position, Shape, fits
from .instinct cimport Instinct
from .judgement cimport Standing, Style
from .piece cimport Piece
from .playfield cimport Field
from .preparation cimport prepare
from .spins cimport KICK_RANGE, SPIN_TABLE_SIZE, box_kick

from .style import Style as GivenStyle


cdef enum:
    MAX_WEIGHT = 100000
    MAX_REWARD = 1000000000
    MAX_BUDGET = 100000000
    MAX_KNOWN = 9

# The sizes of the tables in `Rewards` and `Supply`.
TABLE_SHAPE = STREAKS, COUNTERS, SPIN_KINDS, MAX_CELLS
KICK_SPAN = KICK_RANGE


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

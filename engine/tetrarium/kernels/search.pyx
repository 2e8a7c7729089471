"""Chooses a placement: a beam search through the known pieces, then an average over the unknown one."""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from .bits cimport low_bits, popcount
from .features cimport Weights, board_value
from .flood cimport resting_positions
from .grid cimport MAX_CELLS, MAX_POSITIONS, Grid, Pose, Position, Shape, fits, landing_row, stamp_and_clear
from .packed cimport Layout, Stack, pack
from .piece cimport Piece, spawn_position
from .playfield cimport Field
from .route cimport EVERY_KEY, SINKS, reachable_places

from .weights import Outlook, Verdict
from .weights import Weights as GivenWeights


cdef enum:
    MAX_QUEUE = 3
    MAX_KINDS = 64
    MAX_BEAM = 64
    MAX_COUNTER = 24
    MAX_WEIGHT = 1000000
    MAX_TIME = 1000000000
    USUAL_PLACEMENTS = 34

cdef int64_t DEATH = -(<int64_t>1 << 50)

cdef struct Node:
    Grid grid
    Position first      # the placement of the falling piece that leads here
    int combo, pending
    int64_t combo_time
    int64_t earned      # by the locks on the way
    int64_t value       # that, and the board's worth. Both are doubled: a piece's middle may lie between rows

cdef struct Beam:
    int count, width
    Node nodes[MAX_BEAM]  # best first

cdef struct Search:
    Weights weights
    Layout layout
    int64_t gains[MAX_COUNTER][MAX_CELLS]
    int64_t attacks[MAX_COUNTER][MAX_CELLS]
    int64_t beat, penalty, nodes
    int safe_height
    bint sinks
    uint32_t shaft
    const Shape* queue[MAX_QUEUE]
    const Shape* kinds[MAX_KINDS]
    int queue_length, kind_count
    Beam beams[3]


def best_placement(Field field not None, weights, outlook=Outlook(), int budget=0):
    """The best reachable placement for the falling piece, by these Weights; the first found on a tie.

    It follows a beam through up to three pieces of the Outlook's queue, then averages over the piece that is not
    known. It weighs about `budget` boards beyond the falling piece's own placements, so it is the same on every
    machine. The result has the `placement`, its `value`, and the number of boards weighed as `nodes`.

    Raises ValueError if no piece is falling, or if a number is out of range.

    >>> field = Field(width=4)
    >>> field.load(["##.."])
    >>> field.spawn(Piece("O", ["##", "##"], kicks={}, field_width=4, spawn_row=18))
    True
    >>> best_placement(field, Weights(clear=10, holes=-4)).placement.x
    2
    """
    cdef tuple queue = tuple(outlook.queue)[:MAX_QUEUE], kinds = tuple(outlook.pieces)[:MAX_KINDS]
    cdef Search* search = <Search*>malloc(sizeof(Search))
    cdef Node root
    cdef Piece piece
    cdef Position start
    if search == NULL:
        raise MemoryError
    try:
        read_weights(&search.weights, weights)
        read_outlook(search, &root, outlook, field.grid.width)
        search.queue_length = read_shapes(search.queue, queue, field.grid.width)
        search.kind_count = read_shapes(search.kinds, kinds, field.grid.width)
        field.pose()
        piece, start, root.grid = field.piece, field.at, field.grid
        search.layout, search.sinks = field.layout, field.sinks
        with nogil:
            root = run(search, &root, &piece.shape, start, max(0, budget))
        return Verdict(piece.placement_at(root.first), root.value // 2, search.nodes)
    finally:
        free(search)


cdef int64_t bounded(object number, int64_t limit) except? -1:
    cdef int64_t value = number
    if not -limit <= value <= limit:
        raise ValueError(f"{value} is out of range: the limit is {limit}")
    return value


cdef void read_weights(Weights* weights, given) except *:
    # The struct has the tuple's fields, in the same order.
    cdef size_t i
    if not isinstance(given, GivenWeights):
        raise TypeError(f"the weights must be Weights, not {type(given).__name__}")
    for i in range(sizeof(Weights) // sizeof(int64_t)):
        (<int64_t*>weights)[i] = bounded((<tuple>given)[i], MAX_WEIGHT)


cdef void read_outlook(Search* search, Node* root, outlook, int width) except *:
    root.combo = max(0, bounded(outlook.combo, MAX_TIME))
    root.combo_time = bounded(outlook.combo_time, 1000 * <int64_t>MAX_TIME)
    root.pending = max(0, min(bounded(outlook.pending, MAX_TIME), 40))
    root.earned = 0
    search.nodes = 0
    search.beat = bounded(outlook.beat, MAX_TIME)
    search.penalty = -1 if outlook.penalty is None else max(0, bounded(outlook.penalty, MAX_TIME))
    search.safe_height = bounded(outlook.safe_height, 100)
    search.shaft = <uint32_t>(low_bits(width) & ~low_bits(width - bounded(outlook.shaft, 100)))
    read_table(search.gains, outlook.gains, MAX_TIME)
    read_table(search.attacks, outlook.attacks, 1000)


cdef void read_table(int64_t table[MAX_COUNTER][MAX_CELLS], rows, int64_t limit) except *:
    # Past its end, a table's last row and a row's last entry repeat.
    cdef int counter, lines, length, given = min(len(rows), MAX_COUNTER)
    for counter in range(MAX_COUNTER):
        row = rows[counter] if counter < given else ()
        length = min(len(row), MAX_CELLS) if counter < given else 0
        for lines in range(MAX_CELLS):
            if lines < length:
                table[counter][lines] = bounded(row[lines], limit)
            elif length:
                table[counter][lines] = table[counter][lines - 1]
            else:
                table[counter][lines] = table[counter - 1][lines] if counter else 0


cdef int read_shapes(const Shape** shapes, tuple pieces, int width) except -1:
    cdef Piece piece
    cdef int count = 0
    for piece in pieces:
        if piece is None or piece.shape.field_width != width:
            raise ValueError(f"{piece} is not a piece for a field {width} wide")
        shapes[count] = &piece.shape
        count += 1
    return count


cdef Node run(Search* search, const Node* root, const Shape* shape, Position start, int budget) noexcept nogil:
    # A quarter of the budget goes on the known pieces, and the rest on the unknown one.
    cdef Beam* beam = &search.beams[0]
    cdef Beam* deeper = &search.beams[1]
    cdef int width = budget // (4 * USUAL_PLACEMENTS * max(1, search.queue_length)), ply, i
    beam.count = 0
    beam.width = max(1, min(width, MAX_BEAM))
    expand(search, root, shape, start, beam, True)
    for ply in range(search.queue_length if width else 0):
        deeper.count = 0
        deeper.width = beam.width
        shape = search.queue[ply]
        for i in range(beam.count):
            expand(search, &beam.nodes[i], shape, spawn_position(shape, 0), deeper, False)
        if not deeper.count:
            break
        beam, deeper = deeper, beam
    cdef int finalists = min(beam.count, 3 * (budget // 4) // (USUAL_PLACEMENTS * max(1, search.kind_count)))
    cdef int best = 0
    for i in range(finalists if search.kind_count and finalists > 1 else 0):
        beam.nodes[i].value = expected_value(search, &beam.nodes[i])
        if beam.nodes[i].value > beam.nodes[best].value:
            best = i
    return beam.nodes[best]


cdef int64_t expected_value(Search* search, const Node* node) noexcept nogil:
    cdef Beam* best = &search.beams[2]
    cdef int64_t total = 0
    cdef int kind
    best.width = 1
    for kind in range(search.kind_count):
        best.count = 0
        expand(search, node, search.kinds[kind], spawn_position(search.kinds[kind], 0), best, False)
        total += best.nodes[0].value if best.count else DEATH
    return total // search.kind_count


cdef void expand(
    Search* search, const Node* parent, const Shape* shape, Position start, Beam* beam, bint is_first
) noexcept nogil:
    cdef Stack stack
    cdef Position found[MAX_POSITIONS]
    cdef Node child
    cdef int i, slot, count
    if not fits(&parent.grid, &shape.poses[start.rotation], start.x, start.y):
        return
    if search.sinks:
        start.y = landing_row(&parent.grid, &shape.poses[start.rotation], start.x, start.y)
        count = reachable_places(&parent.grid, shape, EVERY_KEY | SINKS, start, found)
    else:
        pack(&search.layout, &parent.grid, &stack)
        count = resting_positions(&search.layout, shape, &stack, start, found)
    for i in range(count):
        child = parent[0]
        if is_first:
            child.first = found[i]
        lock(search, &child, &shape.poses[found[i].rotation], found[i])
        search.nodes += 1
        slot = beam.count
        beam.count = min(beam.count + 1, beam.width)
        while slot and beam.nodes[slot - 1].value < child.value:
            if slot < beam.count:
                beam.nodes[slot] = beam.nodes[slot - 1]
            slot -= 1
        if slot < beam.count:
            beam.nodes[slot] = child


cdef inline void lock(const Search* search, Node* node, const Pose* pose, Position at) noexcept nogil:
    cdef const Weights* weights = &search.weights
    cdef uint64_t cleared = stamp_and_clear(&node.grid, pose, at.x, at.y)
    cdef int lines = min(popcount(cleared), MAX_CELLS), eroded = 0, in_shaft = 0, ready_rows, i
    for i in range(pose.height):
        if cleared >> at.y + i & 1:
            eroded += popcount(pose.rows[i])
        elif search.shaft:
            in_shaft += popcount(pose.rows[i] << at.x & search.shaft)
    cdef int64_t attack = count_combo(search, node, lines)
    node.pending = max(0, node.pending - max(0, attack))
    node.earned += weights.landing_height * (2 * at.y + pose.height - 1) + 2 * (
        weights.eroded_cells * eroded * lines
        + weights.shaft_cells * in_shaft
        + weights.clear * (lines > 0)
        + weights.quad * (lines >= 4)
        + weights.perfect * (node.grid.top == 0)
        + weights.attack * attack
    )
    cdef int64_t worth = board_value(&node.grid, weights, &ready_rows)
    cdef int excess = max(0, node.grid.top + node.pending - search.safe_height)
    worth += weights.danger * excess * excess + weights.prospect * prospect(search, node, ready_rows) // 8
    node.value = node.earned + 2 * worth


cdef inline int64_t count_combo(const Search* search, Node* node, int lines) noexcept nogil:
    # Moves the combo on by one beat and one lock, and returns the attack.
    cdef bint timed = search.penalty >= 0
    node.combo_time -= search.beat + (0 if lines else search.penalty)
    if (node.combo_time <= 0) if timed else (lines == 0):
        node.combo = 0
        node.combo_time = 0
    if not lines:
        return 0
    cdef int step = min(node.combo, MAX_COUNTER - 1)
    node.combo += 1
    node.combo_time += search.gains[step][lines - 1]
    return search.attacks[step][lines - 1]


cdef inline int64_t prospect(const Search* search, const Node* node, int ready_rows) noexcept nogil:
    # In eighths of a line: what singles would send while rows and time last, if one piece in four missed.
    cdef int64_t time = node.combo_time, total = 0, pace = max(1, (4 * search.beat + search.penalty) // 3)
    cdef int step
    if not node.combo:
        return 0
    for step in range(min(node.combo, MAX_COUNTER), min(node.combo + ready_rows, MAX_COUNTER)):
        if search.penalty >= 0 and time < pace:
            return total + 8 * search.attacks[step][0] * max(0, time) // pace
        total += 8 * search.attacks[step][0]
        time += search.gains[step][0] - pace
    return total

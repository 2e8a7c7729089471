"""One step of the look-ahead search: from a beam of boards, through every placement of a piece, to the next beam."""

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from .beam cimport Beam, Candidate, Move, Node, Shortlist, admit, is_news, makes_the_cut, take_worst
from .bits cimport low_bits, popcount
from .columns cimport AnyWidth, Columns, Skyline, TenWide, full_rows, read_skyline, remove_rows, width_of
from .flood cimport resting_positions
from .forecast cimport COUNTERS, ComboRules
from .grid cimport (
    MAX_CELLS,
    MAX_POSITIONS,
    Grid,
    Pose,
    Position,
    Shape,
    fits,
    full_row,
    landing_row,
    stamp_and_clear,
)
from .instinct cimport Sketch
from .judgement cimport DEATH, Standing, Style, Taste, board_worth
from .packed cimport Layout, Stack, pack
from .piece cimport spawn_position
from .route cimport SINKS, reachable_places
from .spins cimport spins_into


cdef enum:
    MAX_KINDS = 64
    MAX_PLIES = 16
    SPIN_KINDS = 4  # with none
    STREAKS = 3     # no back-to-back, one that began in the search, and the one that ran before it
    MAX_WAIT = 7

cdef struct Kind:
    const Shape* shape
    const unsigned char* spins  # NULL if it never spins
    uint64_t columns[4][MAX_CELLS]  # of each pose
    int feet[4][MAX_CELLS]  # the lowest cell of each of those
    bint is_tee   # a T whose spins pay
    bint is_long  # no other piece clears as many lines
    int odds

cdef struct Model:
    # The rules and the style. Nothing changes it during a search.
    Taste taste
    ComboRules combos
    int64_t worth[STREAKS][COUNTERS][SPIN_KINDS][MAX_CELLS]
    int64_t attack[STREAKS][COUNTERS][SPIN_KINDS][MAX_CELLS]
    int64_t perfect_worth[MAX_CELLS]
    int64_t perfect_attack[MAX_CELLS]
    int64_t hard[SPIN_KINDS][MAX_CELLS]
    int64_t streak_worth[STREAKS]
    bint garbage_waits, has_tees
    int repeats[2]
    int kind_count
    int usual_placements
    Kind kinds[MAX_KINDS]

cdef struct Ply:
    # What is the same for every board, at one piece of a line.
    int number
    int piece  # that comes in
    int due    # lines of garbage that may have risen by its lock
    int tees   # that are known to come after it
    int wait   # pieces until the first of those

cdef struct Expander:
    const Model* model
    Layout layout
    int spawn_drop, freedom
    Shortlist shortlist
    uint64_t salt  # tells this step's positions from earlier ones
    int64_t nodes
    int64_t* root_best  # by first move, the best value that this step has met


cdef inline void raise_garbage(Standing* standing, int due) noexcept nogil:
    cdef int lines = max(0, min(<int>standing.pending, due - standing.risen))
    standing.pending -= lines
    standing.risen += lines


cdef inline void count_lock(
    const Model* model, const Ply* ply, Standing* standing, int lines, int spin, bint perfect
) noexcept nogil:
    # Moves the combo, the back-to-back and the garbage on by one lock.
    cdef const Style* style = &model.taste.style
    cdef const ComboRules* combos = &model.combos
    cdef int counter = min(<int>standing.combo, COUNTERS - 1), streak = standing.back_to_back
    cdef int64_t time = standing.combo_time, worth, attack
    if not (model.garbage_waits and lines):
        raise_garbage(standing, ply.due)
    if lines:
        worth, attack = model.worth[streak][counter][spin][lines - 1], model.attack[streak][counter][spin][lines - 1]
        if perfect:
            worth += model.perfect_worth[lines - 1]
            attack += model.perfect_attack[lines - 1]
        standing.earned += worth * (100 - style.haste * ply.number) // 100
        standing.earned += style.line * lines + style.plain_clear * (lines < 4 and not spin)
        standing.earned += style.start * (not counter)
        standing.pending -= min(<int64_t>standing.pending, attack)
        standing.back_to_back = max(1, streak) if model.hard[spin][lines - 1] else 0
        standing.combo = counter + 1
        time += combos.gains[counter][lines - 1]
    else:
        standing.earned += style.miss * (counter > 0)
        time -= combos.penalty
    # The timer is kept as it will stand at the next lock.
    time -= combos.beat
    if (time <= 0) if combos.penalty >= 0 else (lines == 0):
        standing.combo = 0
    standing.combo_time = max(0, min(time, 1 << 30)) if standing.combo and combos.penalty >= 0 else 0


cdef inline bint may_be_filled(Columns* columns, int width, int ceiling, int cells) noexcept nogil:
    # False if the room below the ceiling is walled into parts that whole pieces cannot fill.
    cdef uint64_t room = low_bits(ceiling)
    cdef int x, empty = 0
    for x in range(width_of(columns, width) - 1):
        empty += popcount(room & ~columns.at[x])
        if not room & ~(columns.at[x] | columns.at[x + 1]) and empty % cells:
            return False
    return True


cdef inline uint64_t stamp(Columns* columns, int width, const Kind* kind, Move move, uint64_t solid) noexcept nogil:
    # Returns the rows that cleared.
    cdef const Pose* pose = &kind.shape.poses[move.rotation]
    cdef int i
    for i in range(pose.width):
        columns.at[move.x + i] |= kind.columns[move.rotation][i] << move.y
    cdef uint64_t cleared = full_rows(columns, width) & ~solid
    if cleared:
        remove_rows(columns, width, cleared)
    return cleared


cdef inline uint64_t key_of(Columns* columns, int width, const Standing* standing, uint64_t salt) noexcept nogil:
    cdef uint64_t key = salt << 24 | standing.combo << 16 | standing.back_to_back << 8 | standing.reserve + 1
    cdef int x
    for x in range(width_of(columns, width)):
        key = (key ^ key >> 29) * 0x9E3779B97F4A7C15ULL + columns.at[x]
    return (key ^ key >> 29) * 0x9E3779B97F4A7C15ULL


cdef inline int best_spin(const Model* model, int kinds, int lines) noexcept nogil:
    cdef int best = 0, spin
    for spin in range(1, SPIN_KINDS):
        if kinds >> spin & 1 and model.worth[0][0][spin][lines - 1] >= model.worth[0][0][best][lines - 1]:
            best = spin
    return best


cdef inline void weigh(
    Expander* expander, const Ply* ply, Candidate* child, const Position* places, int count, Columns* columns
) noexcept nogil:
    # Offers the shortlist the child's move from its parent. Given the piece's `places`, it looks for a spin.
    cdef const Model* model = expander.model
    cdef const Style* style = &model.taste.style
    cdef const Node* parent = child.parent
    cdef const Kind* kind = &model.kinds[child.move.piece]
    cdef Standing* standing = &child.standing
    cdef Sketch sketch
    cdef int width = width_of(columns, model.taste.width), tees = 0, wait = ply.wait
    cdef int top = max(parent.grid.top, child.move.y + kind.shape.poses[child.move.rotation].height)
    standing[0] = parent.standing
    if standing.ceiling and top > standing.ceiling:
        return
    memcpy(columns, &parent.columns, sizeof(Columns))
    cdef uint64_t cleared = stamp(columns, width, kind, child.move, parent.grid.solid)
    cdef int lines = min(popcount(cleared), MAX_CELLS) if cleared else 0
    if standing.ceiling:
        standing.ceiling = standing.ceiling - lines if lines < top else 0
        if not may_be_filled(columns, width, standing.ceiling, kind.shape.cell_count):
            return
    if lines and count and kind.spins != NULL:
        child.move.spin = best_spin(
            model,
            spins_into(
                &parent.grid, kind.shape, kind.spins, Position(child.move.rotation, child.move.x, child.move.y),
                places, count,
            ),
            lines,
        )
    if child.move.from_reserve:
        standing.reserve = ply.piece
    count_lock(model, ply, standing, lines, child.move.spin, lines == top)
    standing.earned += style.landing * child.move.y
    standing.earned += style.tee_wasted * (kind.is_tee and not (lines and child.move.spin))
    child.value = standing.earned + model.streak_worth[standing.back_to_back]
    if standing.reserve >= 0 and model.kinds[standing.reserve].is_tee:
        child.value += style.tee_held
        tees, wait = 1, 0
    elif standing.reserve >= 0 and model.kinds[standing.reserve].is_long:
        child.value += style.long_held
    tees = min(2, tees + ply.tees + 1) if model.has_tees else 0
    child.value += board_worth(&model.taste, columns, standing, tees, wait, &sketch)
    expander.root_best[child.root] = max(expander.root_best[child.root], child.value)
    if makes_the_cut(&expander.shortlist, child.value):
        memcpy(columns, &parent.columns, sizeof(Columns))
        stamp(columns, width, kind, child.move, parent.grid.solid)
        if is_news(&expander.shortlist, key_of(columns, width, standing, expander.salt), child.value):
            admit(&expander.shortlist, child)


cdef inline void offer(
    Expander* expander, const Ply* ply, Candidate* child, const Position* places, int count
) noexcept nogil:
    cdef TenWide ten
    cdef AnyWidth any_width
    if expander.model.taste.width == 10:
        weigh(expander, ply, child, places, count, &ten)
    else:
        weigh(expander, ply, child, places, count, &any_width)


cdef inline int places_for(Expander* expander, const Node* node, const Shape* shape, Position* found) noexcept nogil:
    # Garbage that has risen is not on the board, as its holes are unknown: the spawn is lowered instead.
    cdef Position start = spawn_position(shape, 0)
    cdef Stack stack
    cdef int count
    start.y -= expander.spawn_drop + node.standing.risen
    if not fits(&node.grid, &shape.poses[0], start.x, start.y):
        return 0
    if expander.freedom & <int>SINKS:
        start.y = landing_row(&node.grid, &shape.poses[0], start.x, start.y)
        count = reachable_places(&node.grid, shape, expander.freedom, start, found)
        expander.nodes += 2 * count  # what so slow a walk costs
        return count
    pack(&expander.layout, &node.grid, &stack)
    return resting_positions(&expander.layout, shape, &stack, start, found)


cdef inline bint only_spoils(
    const Model* model, const Kind* kind, const Grid* grid, const Skyline* sky, Position at
) noexcept nogil:
    # Whether the piece makes a hole, and neither clears a line nor roofs a slot.
    cdef const Pose* pose = &kind.shape.poses[at.rotation]
    cdef const int* heights = &sky.padded[at.x + 2]
    cdef const int* feet = kind.feet[at.rotation]
    cdef int gaps = 0, last = pose.width - 1, i
    cdef bint clears = False
    for i in range(pose.width):
        gaps |= at.y + feet[i] - heights[i]
    if gaps <= 0:  # it lies flush, or is tucked under something
        return False
    for i in range(pose.height):
        clears |= grid.rows[at.y + i] | pose.rows[i] << at.x == full_row(grid)
    return not clears and not (
        model.has_tees
        and (roofs_slot(heights, -1, at.y + feet[0]) or roofs_slot(heights + last, 1, at.y + feet[last]))
    )


cdef inline bint roofs_slot(const int* heights, int way, int roof) noexcept nogil:
    # `heights` points at the roof's column.
    return (
        (heights[0] == roof - 1) & (heights[2 * way] == roof - 1) & (heights[way] < roof - 1)
        | (heights[0] <= roof - 4) & (heights[way] == roof - 1)
    )


cdef inline void expand(Expander* expander, const Ply* ply, const Node* parent) noexcept nogil:
    cdef Position places[MAX_POSITIONS]
    cdef Candidate child
    cdef Skyline sky
    cdef const Style* style = &expander.model.taste.style
    cdef int from_reserve, piece, count, i
    read_skyline(<AnyWidth*>&parent.columns, parent.grid.width, &sky)
    child.parent, child.root = parent, parent.root
    for from_reserve in range(1 + (parent.standing.reserve >= 0 and parent.standing.reserve != ply.piece)):
        piece = parent.standing.reserve if from_reserve else ply.piece
        count = places_for(expander, parent, expander.model.kinds[piece].shape, places)
        if not count:
            expander.root_best[parent.root] = max(expander.root_best[parent.root], parent.value - DEATH)
            return
        expander.nodes += count
        for i in range(count):
            # Most placements cover an empty cell, and need not be weighed unless the parent can afford that.
            if (
                ply.number
                and not makes_the_cut(&expander.shortlist, parent.value + style.hole + style.roof)
                and only_spoils(expander.model, &expander.model.kinds[piece], &parent.grid, &sky, places[i])
            ):
                continue
            child.move = Move(piece, places[i].rotation, places[i].x, places[i].y, 0, from_reserve)
            offer(expander, ply, &child, places, count)
            child.root += ply.number == 0


cdef inline void lock_in(Node* node, const Kind* kind, Move move) noexcept nogil:
    stamp(&node.columns, node.grid.width, kind, move, node.grid.solid)
    stamp_and_clear(&node.grid, &kind.shape.poses[move.rotation], move.x, move.y)


cdef inline void begin_step(Expander* expander, int width) noexcept nogil:
    expander.shortlist.count, expander.shortlist.width = 0, width
    expander.salt += 1


cdef inline void end_step(Expander* expander, const Ply* ply, Beam* beam) noexcept nogil:
    # Builds the shortlist into the beam, which must not be the one that its parents are in.
    cdef Candidate child
    cdef Node* node
    beam.count = expander.shortlist.count
    while expander.shortlist.count:
        child = take_worst(&expander.shortlist)
        node = &beam.nodes[expander.shortlist.count]
        node[0] = child.parent[0]
        lock_in(node, &expander.model.kinds[child.move.piece], child.move)
        node.standing, node.value, node.root = child.standing, child.value, child.root
        node.line[ply.number] = child.move

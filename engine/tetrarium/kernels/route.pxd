"""Finds the keys that take a piece to a place, and the turns by which it can arrive."""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from .bits cimport lowest_bit
from .grid cimport MAX_HEIGHT, MAX_POSITIONS, MAX_WIDTH, Grid, Position, Shape, fits, landing_row, try_turn


# Among routes of equal length the search prefers this order, so a piece is steered before it is lowered.
cdef enum Key:
    CW
    CCW
    HALF
    LEFT
    RIGHT
    DOWN
    KEY_COUNT

# What a piece can do: a bit for each Key that works, and these.
cdef enum Freedom:
    EVERY_KEY = 63
    SINKS = 64    # gravity is instant, so it falls as far as it can after each key
    STICKS = 128  # it locks as soon as it rests

cdef enum Arrival:
    ANYHOW
    UNTURNED  # the last move is not a turn, unless there is no other way
    KICKED    # it is a turn with the goal's kick, unless there is no other way

cdef struct Goal:
    Position at
    Arrival arrival
    int kick_x, kick_y

cdef struct Step:
    Position at
    int parent
    int key

cdef struct Walk:
    # A breadth-first search. The last step is spare, for a second way into a position.
    int count
    Step steps[MAX_POSITIONS + 1]
    char seen[4][MAX_HEIGHT][MAX_WIDTH]

cdef struct Route:
    # The keys after which a drop brings the piece to rest on its goal.
    int length
    unsigned char keys[MAX_POSITIONS]


cdef inline bint rests(const Grid* grid, const Shape* shape, Position at) noexcept nogil:
    return not fits(grid, &shape.poses[at.rotation], at.x, at.y - 1)


cdef inline int press(const Grid* grid, const Shape* shape, int freedom, Position* at, int key) noexcept nogil:
    # Returns the move that the piece made last, which is DOWN if it sank; -1 if the key does nothing.
    if not freedom >> key & 1 or (freedom & STICKS and rests(grid, shape, at[0])):
        return -1
    if key <= HALF:
        if try_turn(grid, shape, at, 1 if key == CW else 3 if key == CCW else 2) < 0:
            return -1
    else:
        at.x += (key == RIGHT) - (key == LEFT)
        at.y -= key == DOWN
        if not fits(grid, &shape.poses[at.rotation], at.x, at.y):
            return -1
    if freedom & SINKS and not rests(grid, shape, at[0]):
        at.y = landing_row(grid, &shape.poses[at.rotation], at.x, at.y)
        return DOWN
    return key


cdef inline (int, int) kick_between(const Shape* shape, Position old, Position new) noexcept nogil:
    # As a kick table writes it: the move of the box that the piece turns in.
    return (
        new.x - shape.poses[new.rotation].left - old.x + shape.poses[old.rotation].left,
        new.y - shape.poses[new.rotation].bottom - old.y + shape.poses[old.rotation].bottom,
    )


cdef inline bint drops_onto(const Grid* grid, const Shape* shape, Position at, Position goal) noexcept nogil:
    return (
        at.x == goal.x
        and not (at.rotation ^ goal.rotation) & (shape.footprints - 1)
        and landing_row(grid, &shape.poses[at.rotation], at.x, at.y) == goal.y
    )


cdef inline bint arrives_well(
    const Shape* shape, const Goal* goal, Position old, Position new, int move
) noexcept nogil:
    # For a move after which the piece drops onto its goal.
    cdef bint turned = move <= HALF and new.y == goal.at.y
    cdef int dx, dy
    if goal.arrival != KICKED:
        return goal.arrival == ANYHOW or not turned
    dx, dy = kick_between(shape, old, new)
    return turned and new.rotation == goal.at.rotation and dx == goal.kick_x and dy == goal.kick_y


cdef inline void begin_walk(Walk* walk, Position start) noexcept nogil:
    memset(walk.seen, 0, sizeof(walk.seen))
    walk.count = 0
    visit(walk, start, 0, 0)


cdef inline void write_step(Walk* walk, Position at, int parent, int key) noexcept nogil:
    # By fields: `Step(at, ...)` makes Cython write a function that nothing calls, of which compilers warn.
    cdef Step* step = &walk.steps[walk.count]
    step.at, step.parent, step.key = at, parent, key


cdef inline void visit(Walk* walk, Position at, int parent, int key) noexcept nogil:
    if not walk.seen[at.rotation][at.y][at.x]:
        walk.seen[at.rotation][at.y][at.x] = 1
        write_step(walk, at, parent, key)
        walk.count += 1


cdef inline void trace_back(const Walk* walk, int last, Route* route) noexcept nogil:
    cdef int step = last, i
    route.length = 0
    while step:
        step = walk.steps[step].parent
        route.length += 1
    for i in range(route.length - 1, -1, -1):
        route.keys[i] = walk.steps[last].key
        last = walk.steps[last].parent


cdef inline bint shortest_route(
    const Grid* grid, const Shape* shape, int freedom, Position start, const Goal* goal, Route* route
) noexcept nogil:
    # False if there is none. `start` must fit, and counts as reached without a turn.
    cdef Walk walk
    cdef Position at
    cdef int current = 0, key, move
    begin_walk(&walk, start)
    route.length = 0
    if goal.arrival != KICKED and drops_onto(grid, shape, start, goal.at):
        return True
    while current < walk.count:
        for key in range(<int>KEY_COUNT):
            at = walk.steps[current].at
            move = press(grid, shape, freedom, &at, key)
            if move < 0:
                continue
            if drops_onto(grid, shape, at, goal.at) and arrives_well(shape, goal, walk.steps[current].at, at, move):
                write_step(&walk, at, current, key)
                trace_back(&walk, walk.count, route)
                return True
            visit(&walk, at, current, key)
        current += 1
    for current in range(walk.count):
        if drops_onto(grid, shape, walk.steps[current].at, goal.at):
            trace_back(&walk, current, route)
            return True
    return False


cdef inline bint direct_route(
    const Grid* grid, const Shape* shape, int freedom, Position start, const Goal* goal, Route* route
) noexcept nogil:
    # Turns, then shifts, then the drop: the way to nearly every place, found with no search.
    cdef Position at = start, old = start
    cdef int quarters = (goal.at.rotation - start.rotation) & (shape.footprints - 1), key, move = DOWN
    route.length = 0
    if quarters == 2 and press(grid, shape, freedom, &at, HALF) >= 0:
        route.keys[0], route.length, quarters, move = HALF, 1, 0, HALF
    key = CCW if quarters == 3 or (shape.footprints == 2 and goal.at.x < start.x) else CW
    while route.length < (quarters == 2) + (quarters > 0) or at.x != goal.at.x:
        if route.length >= (quarters == 2) + (quarters > 0):
            key = LEFT if goal.at.x < at.x else RIGHT
        old = at
        move = press(grid, shape, freedom, &at, key)
        if move < 0:
            return False
        route.keys[route.length] = key
        route.length += 1
    return drops_onto(grid, shape, at, goal.at) and arrives_well(shape, goal, old, at, move)


cdef inline bint find_route(
    const Grid* grid, const Shape* shape, int freedom, Position start, const Goal* goal, Route* route
) noexcept nogil:
    # A short route, though not always the shortest. False if there is none.
    return (
        (goal.arrival != KICKED and direct_route(grid, shape, freedom, start, goal, route))
        or shortest_route(grid, shape, freedom, start, goal, route)
    )


cdef inline int reachable_places(
    const Grid* grid, const Shape* shape, int freedom, Position start, Position* found
) noexcept nogil:
    # What the flood finds, for a piece that is not free: by rotation, row and column. Returns how many.
    cdef Walk walk
    cdef Position at
    cdef uint32_t columns[4][MAX_HEIGHT]
    cdef int current = 0, count = 0, key, rotation, y
    memset(columns, 0, sizeof(columns))
    begin_walk(&walk, start)
    while current < walk.count:
        at = walk.steps[current].at
        y = landing_row(grid, &shape.poses[at.rotation], at.x, at.y)
        columns[at.rotation & (shape.footprints - 1)][y] |= <uint32_t>1 << at.x
        for key in range(<int>KEY_COUNT):
            at = walk.steps[current].at
            if press(grid, shape, freedom, &at, key) >= 0:
                visit(&walk, at, current, key)
        current += 1
    for rotation in range(shape.footprints):
        for y in range(grid.height):
            while columns[rotation][y]:
                found[count] = Position(rotation, lowest_bit(columns[rotation][y]), y)
                columns[rotation][y] &= columns[rotation][y] - 1
                count += 1
    return count

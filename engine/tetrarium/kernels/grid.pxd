"""The plain data that all falling-block kernels share, and collision on it.

A piece's position is the bottom left corner of the tight box round its cells.
"""

from libc.stdint cimport uint32_t, uint64_t

from .bits cimport low_bits


cdef enum:
    MIN_WIDTH = 4
    MAX_WIDTH = 32
    MAX_HEIGHT = 40
    MAX_CELLS = 5
    MAX_KICKS = 16
    MAX_KICK_REACH = 5
    MAX_POSITIONS = 4 * MAX_WIDTH * MAX_HEIGHT

cdef struct Kick:
    int dx, dy          # between tight corners

cdef struct Turn:
    int count
    Kick kicks[MAX_KICKS]

cdef struct Pose:
    int width, height
    int left, bottom    # of the tight box, within the box that the piece turns in
    uint32_t rows[MAX_CELLS]
    uint32_t no_kick[MAX_CELLS]  # the cells of `rows` which, if the first to be blocked, rule out kicking
    int offsets[MAX_CELLS]  # of each cell in packed bits; a small piece repeats its last
    uint64_t stamp      # all the cells in packed bits, where they fit one word
    int dip, climb      # the rows below and above that it takes to turn from here into every other pose
    Turn turns[3]       # by one, two and three clockwise quarters

cdef struct Shift:
    # For each rotation, a move of a packed board towards the floor, by whole words and then by bits.
    uint64_t words[4]   # in two's complement: negative for a move up
    uint64_t bits[4]
    uint64_t rest[4]    # of a word, after those bits
    int fewest_words, most_words

cdef struct Kicks:
    # The nth kick of the same turn from each rotation.
    Shift forth, back
    uint64_t inside[4]  # the packed columns from which it stays between the walls; none if there is no nth

cdef struct Shape:
    int field_width
    int footprints      # 1, 2 or 4: pose r covers the same cells as pose r & (footprints - 1)
    int rotations       # 1 if no turn can ever move the piece, else 4
    int headroom        # no turn that starts this far above the stack ends below its top
    int kick_span       # the longest kick up plus the longest down
    bint compact        # ten wide, and no kick is as long as a packed word
    bint guarded        # some pose has `no_kick` cells
    int box             # the side of the box that it turns in
    int spawn_x, spawn_y  # of that box
    Pose poses[4]
    # The same again for the flood, which takes the four rotations at once.
    uint64_t columns[4]  # the packed columns where each pose is between the walls
    int cell_count
    int most_kicks[3]
    Shift cells[MAX_CELLS]
    Kicks kicks[3][MAX_KICKS]

cdef struct Position:
    int rotation, x, y

cdef struct Grid:
    int width, height
    int top             # every row from here up is empty
    uint64_t solid      # a bit for each row that never clears
    uint32_t rows[MAX_HEIGHT]


cdef inline uint32_t full_row(const Grid* grid) noexcept nogil:
    return <uint32_t>low_bits(grid.width)


cdef inline bint fits(const Grid* grid, const Pose* pose, int x, int y) noexcept nogil:
    cdef int i
    if x < 0 or y < 0 or x > grid.width - pose.width or y > grid.height - pose.height:
        return False
    for i in range(min(pose.height, grid.top - y)):
        if grid.rows[y + i] >> x & pose.rows[i]:
            return False
    return True


cdef inline int landing_row(const Grid* grid, const Pose* pose, int x, int y) noexcept nogil:
    y = min(y, grid.top)
    while fits(grid, pose, x, y - 1):
        y -= 1
    return y


cdef inline bint forbids_kicks(const Grid* grid, const Pose* pose, int x, int y) noexcept nogil:
    # Whether the first of a pose's cells to meet the stack, top row first and from the left, is a `no_kick` one.
    cdef uint64_t row, met
    cdef int i
    for i in range(pose.height - 1, -1, -1):
        if 0 <= y + i < grid.top:
            row = grid.rows[y + i]
            met = (row >> x if x >= 0 else row << -x) & pose.rows[i]
            if met:
                return met & -met & pose.no_kick[i] != 0
    return False


cdef inline int try_turn(const Grid* grid, const Shape* shape, Position* at, int quarters) noexcept nogil:
    # Moves `at` by the first kick that fits and returns that kick's index, or -1.
    cdef const Turn* turn = &shape.poses[at.rotation].turns[quarters - 1]
    cdef int rotation = (at.rotation + quarters) & 3, i
    for i in range(turn.count):
        if fits(grid, &shape.poses[rotation], at.x + turn.kicks[i].dx, at.y + turn.kicks[i].dy):
            at.rotation = rotation
            at.x += turn.kicks[i].dx
            at.y += turn.kicks[i].dy
            return i
        if shape.guarded and i == 0:
            if forbids_kicks(grid, &shape.poses[rotation], at.x + turn.kicks[0].dx, at.y + turn.kicks[0].dy):
                break
    return -1


cdef inline uint64_t stamp_and_clear(Grid* grid, const Pose* pose, int x, int y) noexcept nogil:
    # Returns a bit for each row that cleared, numbered as before they went.
    cdef uint64_t cleared = 0, solid = 0
    cdef uint32_t full = full_row(grid)
    cdef int i, kept = 0
    for i in range(pose.height):
        grid.rows[y + i] |= pose.rows[i] << x
    grid.top = max(grid.top, y + pose.height)
    for i in range(grid.top):
        cleared |= <uint64_t>(grid.rows[i] == full) << i
    cleared &= ~grid.solid
    if cleared:
        for i in range(grid.top):
            if not cleared >> i & 1:
                grid.rows[kept] = grid.rows[i]
                solid |= (grid.solid >> i & 1) << kept
                kept += 1
        for i in range(kept, grid.top):
            grid.rows[i] = 0
        grid.solid = solid
        grid.top = kept
        lower_top(grid)
    return cleared


cdef inline void lower_top(Grid* grid) noexcept nogil:
    while grid.top and not grid.rows[grid.top - 1]:
        grid.top -= 1

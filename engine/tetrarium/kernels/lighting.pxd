"""Casts a field of view. All 16 orthants mirror one ray graph, and are walked at once as the bits of a word.

Bits 0 to 7 of that word run forwards along the last axis, and bits 8 to 15 backwards. In each byte, bit s runs
backwards along the other axes whose bits are set in s. So the map is read, and the view written, by whole rows
along the last axis, many cells at a time.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset


cdef enum:
    MAX_RADIUS = 10
    ROW_BYTES = 32      # hold a row of the widest view, and are a whole number of vectors
    NO_CELLS = MAX_RADIUS + 1  # the first cells stay dark, and stand for the row that is nearer than the eye's
    MAX_STEPS = 4 * MAX_RADIUS
    EYE = 1             # node 0 stays dark, and stands for no parent
    EVERY_ORTHANT = 0xFFFF

cdef struct Row:
    int offset[3]
    int steps           # from the eye to its first cell
    int first, length   # its cells
    int nearer[3]       # the first cell of the row that is one step nearer along each axis

cdef struct Parents:
    uint16_t of[4]

cdef struct Link:
    uint16_t cell, parent

cdef struct Graph:
    int radius, row_count, cell_count, node_count
    Row* rows
    Parents* entries    # by cell: the nodes from which its own ray enters it
    Link* links         # by node
    Parents* parents    # of each node that has several, in order
    # The nodes so many steps from the eye end here; those before the fork have one parent.
    int forks[MAX_STEPS + 1]
    int ends[MAX_STEPS + 1]

cdef enum Mark:  # of a row
    READ = 1
    OPEN = 2            # some cell of it is open
    GLOWS = 4           # it has a lit cell, or is near enough to one to pass that on

cdef struct Light:
    uint16_t marks      # in a row's first cell
    uint16_t open       # clear, and joined to the eye by outward steps through clear cells, as every ray is
    uint16_t lit        # seen and clear
    uint16_t near[3]    # [k]: a lit cell is at most one step nearer along the last axis and each axis below k

cdef struct Nearer:
    const Light* a
    const Light* b
    const Light* c

cdef struct Mirrors:
    # Where each distance from the eye leads along the first three axes, forwards and backwards.
    Py_ssize_t steps[3][MAX_RADIUS + 1][2]

cdef struct Look:
    const Graph* graph
    const uint8_t* blocked
    uint8_t* view
    Mirrors in_map, in_view
    Py_ssize_t size, first  # of the map; and the index in it where the eye's row of the view would begin
    uint16_t outside[4][MAX_RADIUS + 1]  # the orthants that have left the map
    uint16_t* clear     # by cell
    Light* lights       # by cell
    uint16_t* reached   # by node


cdef inline void place_eye(Look* look, const Py_ssize_t* shape, const Py_ssize_t* eye) noexcept:
    cdef int radius = look.graph.radius, side = 2 * radius + 1, view_stride = side, axis, k
    cdef uint16_t backwards
    for axis in range(4):
        backwards = 0xAAAA if axis == 0 else 0xCCCC if axis == 1 else 0xF0F0 if axis == 2 else 0xFF00
        for k in range(radius + 1):
            look.outside[axis][k] = ~backwards * (eye[axis] + k >= shape[axis]) | backwards * (k > eye[axis])
    look.size, look.first = shape[3], eye[3] - radius
    for axis in range(2, -1, -1):
        for k in range(radius + 1):
            look.in_map.steps[axis][k] = [(eye[axis] + k) * look.size, (eye[axis] - k) * look.size]
            look.in_view.steps[axis][k] = [(radius + k) * view_stride, (radius - k) * view_stride]
        look.size *= shape[axis]
        view_stride *= side


cdef inline void mirror(const Mirrors* mirrors, const Row* row, Py_ssize_t* starts) noexcept nogil:
    cdef const Py_ssize_t* a = mirrors.steps[0][row.offset[0]]
    cdef const Py_ssize_t* b = mirrors.steps[1][row.offset[1]]
    cdef const Py_ssize_t* c = mirrors.steps[2][row.offset[2]]
    cdef int s
    for s in range(8):
        starts[s] = a[s & 1] + b[s >> 1 & 1] + c[s >> 2]


cdef inline void read_mirrors(const Look* look, const Row* row, uint8_t* shut) noexcept nogil:
    # What is read from outside the map, or past the ends of its row, is never used, but must be in the array.
    cdef uint8_t spare[8][ROW_BYTES]
    cdef const uint8_t* cells[8]
    cdef uint8_t outside = 0, found
    cdef Py_ssize_t starts[8]
    cdef int s, i
    mirror(&look.in_map, row, starts)
    for i in range(3):
        outside |= look.outside[i][row.offset[i]]
    if 0 <= look.first + starts[7] and look.first + starts[0] <= look.size - ROW_BYTES:  # the lowest and highest
        for s in range(8):
            cells[s] = look.blocked + look.first + starts[s]
    else:
        for s in range(8):
            cells[s] = padded(look, look.first + starts[s], spare[s])
    for i in range(ROW_BYTES):
        found = outside
        for s in range(8):
            found |= <uint8_t>(1 << s) & -<uint8_t>(cells[s][i] != 0)
        shut[i] = found


cdef inline const uint8_t* padded(const Look* look, Py_ssize_t start, uint8_t* spare) noexcept nogil:
    cdef Py_ssize_t n
    if 0 <= start <= look.size - ROW_BYTES:
        return look.blocked + start
    memset(spare, 0, ROW_BYTES)
    for n in range(max(0, start), min(start + ROW_BYTES, look.size)):
        spare[n - start] = look.blocked[n]
    return spare


cdef inline void read_row(const Look* look, const Row* row) noexcept nogil:
    cdef uint8_t shut[ROW_BYTES]
    cdef uint16_t* clear = look.clear + row.first
    cdef Light* lights = look.lights + row.first
    cdef Nearer nearer = nearer_rows(look, row)
    cdef unsigned joined = 0, anything = 0
    cdef int middle = look.graph.radius, i
    read_mirrors(look, row, shut)
    if row.steps == 0:  # whatever is in the eye's own cell
        shut[middle], joined = 0, EVERY_ORTHANT
    for i in range(row.length):
        clear[i] = ~(shut[middle + i] | shut[middle - i] << 8 | look.outside[3][i])
        joined |= nearer.a[i].open | nearer.b[i].open | nearer.c[i].open
        lights[i].open = joined = joined & clear[i]
        anything |= joined
    lights.marks = READ | (OPEN if anything else 0)


cdef inline Nearer nearer_rows(const Look* look, const Row* row) noexcept nogil:
    return Nearer(look.lights + row.nearer[0], look.lights + row.nearer[1], look.lights + row.nearer[2])


cdef inline int marks_of(Nearer nearer) noexcept nogil:
    return nearer.a.marks | nearer.b.marks | nearer.c.marks


cdef inline unsigned any_of(const Parents* parents, const uint16_t* reached) noexcept nogil:
    return reached[parents.of[0]] | reached[parents.of[1]] | reached[parents.of[2]] | reached[parents.of[3]]


cdef inline int cast_rays(Look* look) noexcept nogil:
    # Returns a number of steps from the eye beyond which no cell is seen. It reads the rows that rays may enter.
    cdef const Graph* graph = look.graph
    cdef const Parents* parents = graph.parents
    cdef const Link* links = graph.links
    cdef uint16_t* clear = look.clear
    cdef uint16_t* reached = look.reached
    cdef unsigned alive = EVERY_ORTHANT, orthants
    cdef int steps = 0, row = 1, node
    read_row(look, &graph.rows[0])
    reached[<int>EYE] = EVERY_ORTHANT
    while alive:
        steps, alive = steps + 1, 0
        while row < graph.row_count and graph.rows[row].steps <= steps:
            if marks_of(nearer_rows(look, &graph.rows[row])) & OPEN:
                read_row(look, &graph.rows[row])
            row += 1
        for node in range(graph.ends[steps - 1], graph.forks[steps]):
            reached[node] = orthants = reached[links[node].parent] & clear[links[node].cell]
            alive |= orthants
        for node in range(max(graph.ends[steps - 1], graph.forks[steps]), graph.ends[steps]):
            reached[node] = orthants = any_of(parents, reached) & clear[links[node].cell]
            parents += 1
            alive |= orthants
    return steps


cdef inline void show_row(const Look* look, const Row* row, int steps) noexcept nogil:
    cdef const Parents* entries = look.graph.entries + row.first
    cdef const uint16_t* clear = look.clear + row.first
    cdef const uint16_t* reached = look.reached
    cdef Light* lights = look.lights + row.first
    cdef Nearer nearer = nearer_rows(look, row)
    cdef uint8_t seen_bytes[ROW_BYTES]
    cdef uint8_t shown_bytes[ROW_BYTES]
    cdef unsigned seen, shown, beside, near, lit = 0, anything = 0, glow = 0
    cdef int middle = look.graph.radius, i
    if not lights.marks & READ:
        if not marks_of(nearer) & GLOWS:
            return
        read_row(look, row)
    memset(seen_bytes, 0, sizeof(seen_bytes))
    memset(shown_bytes, 0, sizeof(shown_bytes))
    for i in range(min(row.length, steps + 5 - row.steps)):  # a wall is glimpsed from its corner, four steps on
        seen = any_of(&entries[i], reached)
        beside = lit | nearer.a[i].lit | nearer.b[i].lit | nearer.c[i].lit
        lights[i].near[0] = near = lit | seen & clear[i]
        lights[i].near[1] = near = near | nearer.a[i].near[0]
        lights[i].near[2] = near = near | nearer.b[i].near[1]
        lights[i].lit = lit = seen & clear[i]
        glow |= near
        near |= nearer.c[i].near[2]
        # A clear cell is glimpsed from beside it; a wall also from its edges and corners.
        shown = seen | beside | near & ~clear[i]
        seen_bytes[middle + i], seen_bytes[middle - i] = <uint8_t>seen, seen >> 8
        shown_bytes[middle + i], shown_bytes[middle - i] = <uint8_t>shown, shown >> 8
        anything |= shown
    if glow:
        lights.marks |= GLOWS
    if anything:
        write_row(look, row, seen_bytes, shown_bytes)


cdef inline void write_row(
    const Look* look, const Row* row, const uint8_t* seen_bytes, const uint8_t* shown_bytes
) noexcept nogil:
    cdef int side = 2 * look.graph.radius + 1, first = look.graph.radius + 1 - row.length, at, s, i
    cdef uint64_t seen, shown, word, ones = ~<uint64_t>0 // 0xFF  # in every byte
    cdef uint8_t* view = look.view
    cdef Py_ssize_t starts[8]
    mirror(&look.in_view, row, starts)
    for i in range((2 * row.length + 6) // 8):
        at = max(0, min(first + 8 * i, side - 8))  # a word may overlap the one before, but not the next row
        memcpy(&seen, seen_bytes + at, 8)
        memcpy(&shown, shown_bytes + at, 8)
        for s in range(8):
            word = (seen >> s & ones) + (shown >> s & ones)
            if side < 8:
                memcpy(view + starts[s], &word, side)
            else:
                memcpy(view + starts[s] + at, &word, 8)

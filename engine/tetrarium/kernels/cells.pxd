"""Changes to a grid together with the kinds of its cells, which run row by row from the floor."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memmove, memset

from .grid cimport MAX_CELLS, Grid, Pose, Position, full_row, lower_top


cdef enum:
    EMPTY = 46    # .
    GARBAGE = 35  # #
    SOLID = 61    # =


cdef inline void stamp(Grid* grid, unsigned char* kinds, const Pose* pose, Position at, int kind) noexcept nogil:
    cdef int i
    for i in range(MAX_CELLS):
        kinds[at.y * grid.width + at.x + pose.offsets[i]] = <unsigned char>kind
    for i in range(pose.height):
        grid.rows[at.y + i] |= pose.rows[i] << at.x
    grid.top = max(grid.top, at.y + pose.height)


cdef inline uint64_t full_rows(const Grid* grid) noexcept nogil:
    # A bit for each row that is to clear.
    cdef uint64_t rows = 0
    cdef uint32_t full = full_row(grid)
    cdef int y
    for y in range(grid.top):
        if grid.rows[y] == full:
            rows |= <uint64_t>1 << y
    return rows & ~grid.solid


cdef inline void remove_rows(Grid* grid, unsigned char* kinds, uint64_t rows) noexcept nogil:
    # The rows above them move down.
    cdef int width = grid.width, kept = 0, y
    cdef uint64_t solid = 0
    for y in range(grid.top):
        if not rows >> y & 1:
            grid.rows[kept] = grid.rows[y]
            memmove(kinds + kept * width, kinds + y * width, width if kept < y else 0)
            solid |= (grid.solid >> y & 1) << kept
            kept += 1
    memset(kinds + kept * width, EMPTY, (grid.top - kept) * width)
    for y in range(kept, grid.top):
        grid.rows[y] = 0
    grid.solid = solid
    lower_top(grid)


cdef inline void push_row(Grid* grid, unsigned char* kinds, uint32_t holes) noexcept nogil:
    # Lifts the stack, which must be below the ceiling, onto a row of garbage. With no holes that is solid.
    cdef int x
    memmove(kinds + grid.width, kinds, grid.top * grid.width)
    for x in range(grid.width):
        kinds[x] = EMPTY if holes >> x & 1 else GARBAGE if holes else SOLID
    memmove(&grid.rows[1], grid.rows, grid.top * sizeof(uint32_t))
    grid.rows[0] = full_row(grid) & ~holes
    grid.solid = grid.solid << 1 | (holes == 0)
    grid.top += 1
    lower_top(grid)

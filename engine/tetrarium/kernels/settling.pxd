"""What happens to the cells when cleared rows leave gaps, on a grid and the kinds of its cells."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from .grid cimport MAX_HEIGHT, Grid, full_row, lower_top


cdef enum:
    EMPTY = 46  # .


cdef inline uint64_t empty_full_rows(Grid* grid, unsigned char* kinds) noexcept nogil:
    # Returns a bit for each row that it emptied.
    cdef uint64_t cleared = 0
    cdef int y
    for y in range(grid.top):
        if grid.rows[y] == full_row(grid) and not grid.solid >> y & 1:
            cleared |= <uint64_t>1 << y
            grid.rows[y] = 0
            memset(kinds + y * grid.width, EMPTY, grid.width)
    lower_top(grid)
    return cleared


cdef inline void bring_to_rest(const Grid* grid, uint32_t* falling, bint sticky) noexcept nogil:
    # Takes out of `falling` each cell that the floor or a resting cell holds up and, if sticky, all joined to it.
    cdef uint32_t joined[MAX_HEIGHT + 1]  # the cells that have come to rest in this call
    cdef uint32_t held
    cdef bint grew = True
    cdef int y
    memset(joined, 0, sizeof(joined))
    while grew:
        grew = False
        for y in range(grid.top):
            held = grid.rows[y - 1] & ~falling[y - 1] if y else full_row(grid)
            if sticky:
                held |= joined[y] << 1 | joined[y] >> 1 | joined[y + 1]
            held &= falling[y]
            falling[y] &= ~held
            joined[y] |= held
            grew |= held != 0


cdef inline bint settle(Grid* grid, unsigned char* kinds, bint sticky) noexcept nogil:
    # Lets cells fall until they rest: in connected groups if sticky, else one by one. True if any fell.
    cdef uint32_t falling[MAX_HEIGHT]
    cdef bint fell = False, moving = True
    cdef int x, y, width = grid.width
    for y in range(grid.top):
        falling[y] = 0 if grid.solid >> y & 1 else grid.rows[y]
    while moving:
        bring_to_rest(grid, falling, sticky)
        moving = False
        for y in range(1, grid.top):
            if falling[y]:
                fell = moving = True
                for x in range(width):
                    if falling[y] >> x & 1:
                        kinds[(y - 1) * width + x], kinds[y * width + x] = kinds[y * width + x], EMPTY
                grid.rows[y] &= ~falling[y]
                grid.rows[y - 1] |= falling[y]
                falling[y - 1], falling[y] = falling[y], 0
    lower_top(grid)
    return fell

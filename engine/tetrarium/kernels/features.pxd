"""Measures a board, for the placement search."""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from .bits cimport bit, low_bits, lowest_bit, popcount
from .grid cimport MAX_HEIGHT, MAX_WIDTH, Grid, full_row


cdef struct Weights:
    int64_t landing_height, eroded_cells, row_transitions, column_transitions, holes, wells
    int64_t holed_rows, cover, danger, shaft_cells, clear, quad, perfect, attack, prospect


cdef inline int64_t board_value(const Grid* grid, const Weights* weights, int* ready_rows) noexcept nogil:
    # A row is ready if a piece could fill it: it lacks at most four cells.
    cdef uint32_t full = full_row(grid), row, above = 0, covered = 0, well, well_above = 0, holed = 0
    cdef uint32_t holes_at[MAX_HEIGHT]
    cdef uint64_t walled
    cdef int depths[MAX_WIDTH]
    cdef int along = 2 * (grid.height - grid.top), up = 0, holes = 0, holed_rows = 0, wells = 0, cover = 0
    cdef int x, y
    ready_rows[0] = 0
    for y in range(grid.top - 1, -1, -1):
        row = grid.rows[y]
        walled = <uint64_t>row << 1 | 1 | bit(grid.width + 1)
        along += popcount((walled ^ walled >> 1) & low_bits(grid.width + 1))
        up += popcount(row ^ above)
        holes_at[y] = covered & ~row
        if holes_at[y]:
            holes += popcount(holes_at[y])
            holed_rows += 1
        if weights.prospect and row != full:
            ready_rows[0] += popcount(row) >= grid.width - 4
        well = <uint32_t>(walled & walled >> 2) & ~row & full
        walled = well
        while walled:
            x = lowest_bit(walled)
            walled &= walled - 1
            depths[x] = depths[x] + 1 if well_above >> x & 1 else 1
            wells += depths[x]
        covered |= row
        above = row
        well_above = well
    up += popcount(above ^ full)
    if holes and weights.cover:
        for y in range(grid.top):
            cover += popcount(grid.rows[y] & holed)
            holed |= holes_at[y]
    return (
        weights.row_transitions * along
        + weights.column_transitions * up
        + weights.holes * holes
        + weights.wells * wells
        + weights.holed_rows * holed_rows
        + weights.cover * cover
    )

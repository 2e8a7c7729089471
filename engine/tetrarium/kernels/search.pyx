"""Chooses a placement by weighing the board that it leaves."""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from .bits cimport bit, low_bits, lowest_bit, popcount
from .flood cimport resting_positions
from .grid cimport MAX_POSITIONS, MAX_WIDTH, Grid, Pose, Position, full_row, stamp_and_clear
from .packed cimport Layout, Stack, layout_for, pack
from .piece cimport Piece
from .playfield cimport Field


cdef struct Weights:
    int64_t landing_height, eroded_cells, row_transitions, column_transitions, holes, wells


def best_placement(
    Field field not None,
    *,
    int landing_height=0,
    int eroded_cells=0,
    int row_transitions=0,
    int column_transitions=0,
    int holes=0,
    int wells=0,
):
    """The first reachable placement with the highest weighted sum of Dellacherie's six features.

    landing_height      the row of the piece's middle
    eroded_cells        lines cleared, times the piece's own cells in them
    row_transitions     changes between filled and empty along rows, with the walls filled
    column_transitions  the same up columns, with the floor filled
    holes               empty cells with a filled one somewhere above
    wells               1 + 2 + ... + depth for each run of empty cells between filled neighbours
    """
    field.pose()
    cdef Weights weights = Weights(
        landing_height, eroded_cells, row_transitions, column_transitions, holes, wells
    )
    cdef Piece piece = field.piece
    cdef Layout layout = layout_for(field.grid.width, field.grid.height)
    cdef Stack stack
    cdef Position found[MAX_POSITIONS]
    pack(&layout, &field.grid, &stack)
    # A piece that fits can always drop, so there is at least one.
    cdef int count = resting_positions(&layout, &piece.shape, &stack, field.at, found), best = 0, i
    cdef int64_t value, best_value = 0
    for i in range(count):
        value = doubled_value(field.grid, &piece.shape.poses[found[i].rotation], found[i], &weights)
        if i == 0 or value > best_value:
            best, best_value = i, value
    return piece.placement_at(found[best])


cdef int64_t doubled_value(Grid grid, const Pose* pose, Position at, const Weights* weights) noexcept nogil:
    # Doubled, because a piece's middle may lie between two rows.
    cdef uint64_t cleared = stamp_and_clear(&grid, pose, at.x, at.y)
    cdef int eroded = 0, i
    for i in range(pose.height):
        if cleared >> at.y + i & 1:
            eroded += popcount(pose.rows[i])
    return weights.landing_height * (2 * at.y + pose.height - 1) + 2 * (
        weights.eroded_cells * eroded * popcount(cleared) + board_value(&grid, weights)
    )


cdef int64_t board_value(const Grid* grid, const Weights* weights) noexcept nogil:
    cdef uint32_t full = full_row(grid), row, above = 0, covered = 0, well, well_above = 0
    cdef uint64_t walled
    cdef int depths[MAX_WIDTH]
    cdef int along = 2 * (grid.height - grid.top), up = 0, holes = 0, wells = 0, x, y
    for y in range(grid.top - 1, -1, -1):
        row = grid.rows[y]
        walled = <uint64_t>row << 1 | 1 | bit(grid.width + 1)
        along += popcount((walled ^ walled >> 1) & low_bits(grid.width + 1))
        up += popcount(row ^ above)
        holes += popcount(covered & ~row)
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
    return (
        weights.row_transitions * along
        + weights.column_transitions * up
        + weights.holes * holes
        + weights.wells * wells
    )

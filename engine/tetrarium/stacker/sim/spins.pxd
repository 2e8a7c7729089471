"""Tells a spin by a `SpinTable`."""

from libc.stdint cimport uint64_t

from ...kernels.grid cimport Grid, Pose, Position, fits


cdef struct SpinTable:
    int full, mini, immobile  # each a spin's number, which is 0 for none
    uint64_t far_kicks        # bit 8 × |dx| + |dy|


cdef inline bint covers(const Pose* pose, int x, int y) noexcept nogil:
    return 0 <= x < pose.width and 0 <= y < pose.height and pose.rows[y] >> x & 1


cdef inline bint filled(const Grid* grid, int x, int y) noexcept nogil:
    return not (0 <= x < grid.width and 0 <= y < grid.height) or grid.rows[y] >> x & 1


cdef inline int spin_by_corners(
    const SpinTable* table, const Grid* grid, const Pose* pose, Position at, bint far
) noexcept nogil:
    # For a piece of four cells. A T's centre has three arms, and it points away from the missing one.
    cdef int x, y, i, dx, dy, point_x, point_y, corners = 0, in_front = 0
    for y in range(pose.height):
        for x in range(pose.width):
            i = covers(pose, x + 1, y) + covers(pose, x - 1, y) + covers(pose, x, y + 1) + covers(pose, x, y - 1)
            if i != 3 or not covers(pose, x, y):
                continue
            point_x = covers(pose, x + 1, y) - covers(pose, x - 1, y)
            point_y = covers(pose, x, y + 1) - covers(pose, x, y - 1)
            for i in range(4):
                dx, dy = (i & 2) - 1, 2 * (i & 1) - 1
                if filled(grid, at.x + x + dx, at.y + y + dy):
                    corners += 1
                    in_front += dx * point_x + dy * point_y > 0
            return 0 if corners < 3 else table.full if in_front == 2 or far else table.mini
    return 0


cdef inline int declared_spin(
    const SpinTable* table, const Grid* grid, const Pose* pose, int cells, Position at, int kick_x, int kick_y
) noexcept nogil:
    cdef bint far = table.far_kicks >> (8 * max(kick_x, -kick_x) + max(kick_y, -kick_y) & 63) & 1
    cdef int spin = spin_by_corners(table, grid, pose, at, far) if cells == 4 and (table.full or table.mini) else 0
    if spin or not table.immobile:
        return spin
    if fits(grid, pose, at.x - 1, at.y) or fits(grid, pose, at.x + 1, at.y):
        return 0
    return 0 if fits(grid, pose, at.x, at.y - 1) or fits(grid, pose, at.x, at.y + 1) else table.immobile

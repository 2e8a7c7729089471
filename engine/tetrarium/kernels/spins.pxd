"""Tells which spin a place can be reached by, from a table of the spin rule's answers.

A piece's surroundings are five bits: the corners of its box that are filled, clockwise from its own top left, and
whether it is stuck. A table has a kind of spin for each of those and each kick.
"""

from .grid cimport MAX_KICK_REACH, Grid, Kick, Pose, Position, Shape, fits, landing_row, try_turn


cdef enum:
    STUCK = 16
    KICK_RANGE = 2 * MAX_KICK_REACH + 1
    SPIN_TABLE_SIZE = 2 * STUCK * KICK_RANGE * KICK_RANGE


cdef inline (int, int) box_kick(const Shape* shape, int rotation, int quarters, int number) noexcept nogil:
    # As a kick table writes it.
    cdef const Pose* old = &shape.poses[rotation]
    cdef const Pose* new = &shape.poses[(rotation + quarters) & 3]
    cdef Kick kick = old.turns[quarters - 1].kicks[number]
    return kick.dx - new.left + old.left, kick.dy - new.bottom + old.bottom


cdef inline int surroundings(const Grid* grid, const Shape* shape, Position at) noexcept nogil:
    cdef const Pose* pose = &shape.poses[at.rotation]
    cdef int reach = shape.box - 1, found = 0, corner, x, y
    for corner in range(4):
        x = at.x - pose.left + reach * (corner == 1 or corner == 2)
        y = at.y - pose.bottom + reach * (corner < 2)
        if not (0 <= x < grid.width and 0 <= y < grid.height) or grid.rows[y] >> x & 1:
            found |= 1 << ((corner - at.rotation) & 3)
    if fits(grid, pose, at.x, at.y + 1) or fits(grid, pose, at.x - 1, at.y) or fits(grid, pose, at.x + 1, at.y):
        return found
    return found | STUCK


cdef inline bint is_above_any(
    const Grid* grid, const Shape* shape, Position at, const Position* places, int count
) noexcept nogil:
    cdef int y = landing_row(grid, &shape.poses[at.rotation], at.x, at.y), i
    for i in range(count):
        if places[i].x == at.x and places[i].y == y and places[i].rotation == at.rotation & shape.footprints - 1:
            return True
    return False


cdef inline int spins_into(
    const Grid* grid, const Shape* shape, const unsigned char* table, Position at, const Position* places, int count
) noexcept nogil:
    # A bit for each kind of spin that ends on these cells. A turn may start above any of the reachable `places`.
    cdef const unsigned char* by_kick
    cdef Position start, turned
    cdef Kick kick
    cdef int kinds = 0, kind, quarters, number, dx, dy
    while at.rotation < 4:
        by_kick = table + surroundings(grid, shape, at) * KICK_RANGE * KICK_RANGE
        for quarters in range(1, 4):
            start.rotation = (at.rotation - quarters) & 3
            for number in range(shape.poses[start.rotation].turns[quarters - 1].count):
                dx, dy = box_kick(shape, start.rotation, quarters, number)
                kind = by_kick[(dy + MAX_KICK_REACH) * KICK_RANGE + dx + MAX_KICK_REACH]
                if not kind or kinds >> kind & 1:
                    continue
                kick = shape.poses[start.rotation].turns[quarters - 1].kicks[number]
                start.x, start.y = at.x - kick.dx, at.y - kick.dy
                turned = start
                if (
                    fits(grid, &shape.poses[start.rotation], start.x, start.y)
                    and try_turn(grid, shape, &turned, quarters) == number
                    and is_above_any(grid, shape, start, places, count)
                ):
                    kinds |= 1 << kind
        at.rotation += shape.footprints
    return kinds

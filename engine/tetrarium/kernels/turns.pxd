"""Turns whole packed boards of positions, each position by the first of its kicks that fits."""

from libc.stdint cimport uint64_t

from .bits cimport bit, low_bits, lowest_bit
from .grid cimport Grid, Kick, Kicks, Shape, forbids_kicks
from .lanes cimport Lanes, both, each, either, load, store, turned, without
from .packed cimport Bits, Layout, Stack, is_whole_field, move, word_count


cdef inline uint64_t kickable(
    const Layout* layout, const Shape* shape, const Stack* stack, int r, int quarters, int word, uint64_t positions
) noexcept nogil:
    # One word of positions in rotation r, less those from which the stack rules out kicking.
    cdef Grid grid
    cdef Kick kick = shape.poses[r].turns[quarters - 1].kicks[0]
    cdef uint64_t rest = positions
    cdef int x, y, index
    grid.top = stack.top if positions else 0
    for y in range(grid.top):
        grid.rows[y] = stack.words[y // layout.rows] >> y % layout.rows * layout.width & low_bits(layout.width)
    while rest:
        index = lowest_bit(rest)
        rest &= rest - 1
        x, y = index % layout.width + kick.dx, word * layout.rows + index // layout.width + kick.dy
        if forbids_kicks(&grid, &shape.poses[(r + quarters) & 3], x, y):
            positions &= ~bit(index)
    return positions


cdef inline void sort_by_kick(
    const Layout* layout, const Shape* shape, const Stack* stack, int quarters, Bits* fits, Bits* takers
) noexcept nogil:
    # takers[k] gets the positions from which kick k is the first that fits. The last kick gets all that are
    # left, since `turn` drops those that land where they do not fit.
    cdef int count = word_count(layout, fits), last = shape.most_kicks[quarters - 1] - 1, i, k, r
    cdef Bits waiting, room, ahead
    cdef const Kicks* kicks = shape.kicks[quarters - 1]
    cdef uint64_t lanes[4]
    cdef Lanes sky = each(0) if is_whole_field(fits) else turned(load(shape.columns), 4 - quarters)
    for i in range(count):
        room.words[i] = turned(fits.words[i], 4 - quarters)
        waiting.words[i] = fits.words[i]
    for k in range(last):
        move(layout, &room, &kicks[k].back, sky, &ahead, True)
        for i in range(count):
            takers[k].words[i] = both(waiting.words[i], both(ahead.words[i], load(kicks[k].inside)))
            waiting.words[i] = without(waiting.words[i], takers[k].words[i])
    for i in range(count):
        takers[last].words[i] = both(waiting.words[i], load(kicks[last].inside))
    if shape.guarded:
        for k in range(1, last + 1):
            for i in range(count):
                store(lanes, takers[k].words[i])
                for r in range(4):
                    lanes[r] = kickable(layout, shape, stack, r, quarters, i, lanes[r])
                takers[k].words[i] = load(lanes)


cdef inline void turn(
    const Layout* layout, const Shape* shape, int quarters, Bits* takers, Bits* unreached, Bits* arrived
) noexcept nogil:
    # `arrived` gets the unreached positions that this turn leads to from the reached ones.
    cdef int count = word_count(layout, unreached), i, k
    cdef Bits going, moved, landed
    for i in range(count):
        landed.words[i] = each(0)
    for k in range(shape.most_kicks[quarters - 1]):
        for i in range(count):
            going.words[i] = without(takers[k].words[i], unreached.words[i])
        move(layout, &going, &shape.kicks[quarters - 1][k].forth, each(0), &moved, True)
        for i in range(count):
            landed.words[i] = either(landed.words[i], moved.words[i])
    for i in range(count):
        arrived.words[i] = both(turned(landed.words[i], quarters), unreached.words[i])

"""Finds every resting place that a piece can reach, by flooding packed boards of positions.

As in the Cobra and fast-reachability move generators, positions under open sky are reached without
search, each kick is tried from all positions at once, and the flood stops as soon as no resting place
is missing. Here the four rotations also move at once, each in its own lane. A vector shift takes a
count for each lane, so kicks that are loaded at run time cost no more than ones that are compiled in.
"""

from libc.stdint cimport uint64_t

from .bits cimport bit, low_bits, lowest_bit
from .grid cimport MAX_CELLS, MAX_KICKS, Pose, Position, Shape
from .lanes cimport Lanes, both, down, each, either, has_any, load, store, turned, up, without
from .packed cimport (
    MAX_WORDS,
    AnyWords,
    Bits,
    Layout,
    OneWord,
    SevenWords,
    Stack,
    ThreeWords,
    TwoWords,
    any_of,
    is_whole_field,
    move,
    row_above,
    row_below,
    row_bits,
    sideways,
    word_bits,
    word_count,
    word_rows,
)
from .turns cimport sort_by_kick, turn


cdef enum Size:
    ONE_WORD
    TWO_WORDS
    THREE_WORDS
    SEVEN_WORDS
    ANY_WORDS

cdef struct Places:
    # Where a piece can rest. Only the lanes of the shape's footprints count.
    int count
    uint64_t words[MAX_WORDS][4]


cdef inline bint under_open_sky(
    const Layout* layout, const Shape* shape, Position start, int top
) noexcept nogil:
    # True if the piece can take every pose in every column above the stack, clear of the ceiling.
    cdef const Pose* pose = &shape.poses[start.rotation]
    cdef int ceiling = layout.height - MAX_CELLS
    return (
        top + shape.headroom <= start.y - pose.dip
        and start.y + pose.climb <= ceiling
        and top + shape.kick_span <= ceiling
    )


cdef inline Size size_for(const Layout* layout, const Shape* shape, Position start, int top) noexcept nogil:
    # The types of up to three words leave out the sky, and so need it to be open.
    cdef int rows = top + shape.headroom
    if not shape.compact:
        return ANY_WORDS
    if rows > 18 or not under_open_sky(layout, shape, start, top):
        return SEVEN_WORDS
    return ONE_WORD if rows <= 6 else TWO_WORDS if rows <= 12 else THREE_WORDS


cdef inline void find_fits(const Layout* layout, const Shape* shape, const Stack* stack, Bits* fits) noexcept nogil:
    cdef int count = word_count(layout, fits), i, cell, r
    cdef Bits filled, blocked
    cdef uint64_t under_ceiling[4]
    for i in range(count):
        filled.words[i] = each(stack.words[i])
        fits.words[i] = load(shape.columns)
    for cell in range(shape.cell_count):
        move(layout, &filled, &shape.cells[cell], each(0), &blocked, False)
        for i in range(count):
            fits.words[i] = without(fits.words[i], blocked.words[i])
    if is_whole_field(fits):
        for i in range(max(0, layout.height - MAX_CELLS) // word_rows(layout, fits), count):
            for r in range(4):
                under_ceiling[r] = low_bits(
                    (layout.height - shape.poses[r].height + 1 - i * word_rows(layout, fits)) * row_bits(layout, fits)
                )
            fits.words[i] = both(fits.words[i], load(under_ceiling))


cdef inline void find_open_sky(
    const Layout* layout, const Shape* shape, int top, Bits* fits, Bits* sky
) noexcept nogil:
    # Positions with nothing in the way above them, and two steps aside from those: most tucks.
    cdef int width = row_bits(layout, fits), span = word_bits(layout, fits), i, step
    cdef Lanes shade, lit, carried = each(0)
    for i in range(word_count(layout, fits) - 1, -1, -1):
        shade = without(load(shape.columns), fits.words[i])
        if is_whole_field(fits):  # the ceiling casts none
            shade = both(shade, each(low_bits((top - i * word_rows(layout, fits)) * width)))
        shade = either(shade, up(carried, span - width))
        step = width
        while step < span:
            shade = either(shade, down(shade, step))
            step *= 2
        carried = both(shade, each(low_bits(width)))
        lit = without(fits.words[i], shade)
        lit = either(lit, both(sideways(layout, fits, lit), fits.words[i]))
        sky.words[i] = either(lit, both(sideways(layout, fits, lit), fits.words[i]))


cdef inline void find_start(const Layout* layout, Position start, Bits* fits, Bits* front) noexcept nogil:
    cdef uint64_t seed[4]
    cdef int rows = word_rows(layout, fits), i, r
    for r in range(4):
        seed[r] = bit(start.y % rows * row_bits(layout, fits) + start.x) if r == start.rotation else 0
    for i in range(word_count(layout, fits)):
        front.words[i] = both(fits.words[i], load(seed) if i == start.y // rows else each(0))


cdef inline void spread(const Layout* layout, Bits* front, Bits* unreached) noexcept nogil:
    # Grows the front by steps left, right and down until it stops.
    cdef int i
    cdef Lanes step, grown
    while True:
        grown = each(0)
        for i in range(word_count(layout, front) - 1, -1, -1):
            step = either(row_above(layout, front, i), sideways(layout, front, front.words[i]))
            step = both(step, unreached.words[i])
            front.words[i] = either(front.words[i], step)
            unreached.words[i] = without(unreached.words[i], step)
            grown = either(grown, step)
        if not has_any(grown):
            return


cdef inline bint strike_off(const Layout* layout, const Shape* shape, Bits* reached, Bits* missing) noexcept nogil:
    # A place is found in any rotation that covers the same cells. True if none is missing now.
    cdef Lanes found
    cdef int i
    for i in range(word_count(layout, missing)):
        found = reached.words[i]
        if shape.footprints < 4:
            found = either(found, turned(found, 2))
            found = either(found, turned(found, shape.footprints))
        missing.words[i] = without(missing.words[i], found)
    return not any_of(layout, missing)


cdef inline void flood(
    const Layout* layout, const Shape* shape, const Stack* stack, Position start, Bits* resting
) noexcept nogil:
    # `start` must be inside the field.
    cdef int count = word_count(layout, resting), quarters = 1, fruitless = 0, tries = 0, i
    cdef Bits fits, front, missing, unreached
    cdef Bits takers[3][MAX_KICKS]
    find_fits(layout, shape, stack, &fits)
    if not is_whole_field(resting) or under_open_sky(layout, shape, start, stack.top):
        find_open_sky(layout, shape, stack.top, &fits, &front)
    else:
        find_start(layout, start, &fits, &front)
    for i in range(count):
        # A position rests when the one below it does not fit.
        resting.words[i] = missing.words[i] = without(fits.words[i], row_below(layout, &fits, i))
        unreached.words[i] = without(fits.words[i], front.words[i])
    if strike_off(layout, shape, &front, &missing):
        return
    spread(layout, &front, &unreached)
    if strike_off(layout, shape, &front, &missing):
        return

    # The three turns are tried one after another, each from all that is reached, until none leads anywhere new.
    while fruitless < 3:
        fruitless += 1
        if shape.most_kicks[quarters - 1]:
            if tries < 3:
                sort_by_kick(layout, shape, stack, quarters, &fits, &takers[quarters - 1][0])
            turn(layout, shape, quarters, &takers[quarters - 1][0], &unreached, &front)
            if any_of(layout, &front):
                for i in range(count):
                    unreached.words[i] = without(unreached.words[i], front.words[i])
                spread(layout, &front, &unreached)
                if strike_off(layout, shape, &front, &missing):
                    return
                fruitless = 0
        tries += 1
        quarters = 1 if quarters == 3 else quarters + 1
    for i in range(count):
        resting.words[i] = without(resting.words[i], missing.words[i])


cdef inline void flood_into(
    const Layout* layout, const Shape* shape, const Stack* stack, Position start, Places* places, Bits* kind
) noexcept nogil:
    cdef Bits resting
    cdef int i
    flood(layout, shape, stack, start, &resting)
    places.count = word_count(layout, kind)
    for i in range(word_count(layout, kind)):
        store(places.words[i], resting.words[i])


cdef inline void find_places(
    const Layout* layout, const Shape* shape, const Stack* stack, Position start, Places* places
) noexcept nogil:
    cdef Size size = size_for(layout, shape, start, stack.top)
    if size == ONE_WORD:
        flood_into(layout, shape, stack, start, places, <OneWord*>NULL)
    elif size == TWO_WORDS:
        flood_into(layout, shape, stack, start, places, <TwoWords*>NULL)
    elif size == THREE_WORDS:
        flood_into(layout, shape, stack, start, places, <ThreeWords*>NULL)
    elif size == SEVEN_WORDS:
        flood_into(layout, shape, stack, start, places, <SevenWords*>NULL)
    else:
        flood_into(layout, shape, stack, start, places, <AnyWords*>NULL)


cdef inline int resting_positions(
    const Layout* layout, const Shape* shape, const Stack* stack, Position start, Position* found
) noexcept nogil:
    # Writes up to MAX_POSITIONS positions, by rotation, row and column, and returns how many.
    cdef Places places
    cdef int total = 0, r, i, index
    cdef uint64_t word
    find_places(layout, shape, stack, start, &places)
    for r in range(shape.footprints):
        for i in range(places.count):
            word = places.words[i][r]
            while word:
                index = lowest_bit(word)
                word &= word - 1
                found[total] = Position(r, index % layout.width, i * layout.rows + index // layout.width)
                total += 1
    return total

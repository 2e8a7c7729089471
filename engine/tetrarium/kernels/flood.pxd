"""Finds every resting place that a piece can reach, by flooding packed boards of positions.

The method is that of the Cobra and fast-reachability move generators: positions under open sky are
reached without search, each kick is tried from all positions at once, and the flood stops as soon as
no resting place is missing.
"""

from libc.stdint cimport uint64_t

from .bits cimport bit, low_bits, lowest_bit
from .grid cimport MAX_CELLS, Kick, Pose, Position, Shape, Turn
from .packed cimport (
    AnyWords,
    Bits,
    Layout,
    OneWord,
    SevenWords,
    Stack,
    ThreeWords,
    TwoWords,
    lowered,
    raised,
    row_bits,
    sideways,
    word_bits,
    word_count,
    word_rows,
)


cdef enum Size:
    ONE_WORD
    TWO_WORDS
    THREE_WORDS
    SEVEN_WORDS
    ANY_WORDS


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


cdef inline bint is_whole_field(Bits* kind) noexcept nogil:
    return not (Bits is OneWord or Bits is TwoWords or Bits is ThreeWords)


cdef inline void find_fits(
    const Layout* layout, const Pose* pose, const Stack* stack, Bits* fits
) noexcept nogil:
    cdef int i, cell, rows_left
    cdef uint64_t blocked
    for i in range(word_count(layout, fits)):
        blocked = 0
        for cell in range(MAX_CELLS):
            blocked |= lowered(layout, fits, stack.words, i, pose.offsets[cell], 0)
        fits.words[i] = pose.columns & ~blocked
        if is_whole_field(fits):
            rows_left = layout.height - pose.height + 1 - i * word_rows(layout, fits)
            fits.words[i] &= low_bits(rows_left * row_bits(layout, fits))


cdef inline void find_open_sky(
    const Layout* layout, const Pose* pose, int top, Bits* fits, Bits* sky
) noexcept nogil:
    # Positions with nothing in the way above them, and two steps aside from those: most tucks.
    cdef int width = row_bits(layout, fits), span = word_bits(layout, fits), i, step
    cdef uint64_t shade, carried = 0, lit
    for i in range(word_count(layout, fits) - 1, -1, -1):
        shade = pose.columns & ~fits.words[i]
        if is_whole_field(fits):
            shade &= low_bits((top - i * word_rows(layout, fits)) * width)  # the ceiling casts none
        shade |= carried << span - width
        step = width
        while step < span:
            shade |= shade >> step
            step *= 2
        carried = shade & low_bits(width)
        lit = fits.words[i] & ~shade
        lit |= sideways(layout, fits, lit) & fits.words[i]
        sky.words[i] = lit | sideways(layout, fits, lit) & fits.words[i]


cdef inline void spread(const Layout* layout, Bits* front, Bits* unreached) noexcept nogil:
    # Grows the front by steps left, right and down until it stops.
    cdef int i
    cdef uint64_t step, grown = 1
    while grown:
        grown = 0
        for i in range(word_count(layout, front) - 1, -1, -1):
            step = lowered(layout, front, front.words, i, row_bits(layout, front), 0)
            step = (step | sideways(layout, front, front.words[i])) & unreached.words[i]
            front.words[i] |= step
            unreached.words[i] ^= step
            grown |= step


cdef inline bint kick_into(
    const Layout* layout, const Turn* turn, Bits* sources, Bits* fits, uint64_t above,
    Bits* front, Bits* unreached,
) noexcept nogil:
    # Turns every source by its first kick that fits. True if that reached anything new.
    cdef int count = word_count(layout, fits), i, k
    cdef Bits waiting = sources[0], turned
    cdef const Kick* kick
    cdef uint64_t landed, left, grown = 0
    for k in range(turn.count):
        kick = &turn.kicks[k]
        left = 0
        for i in range(count):
            if kick.shift >= 0:
                landed = lowered(layout, fits, fits.words, i, kick.shift, above)
            else:
                landed = raised(layout, fits, fits.words, i, -kick.shift)
            turned.words[i] = waiting.words[i] & kick.inside & landed
            waiting.words[i] ^= turned.words[i]
            left |= waiting.words[i]
        for i in range(count):
            if kick.shift >= 0:
                landed = raised(layout, fits, turned.words, i, kick.shift)
            else:
                landed = lowered(layout, fits, turned.words, i, -kick.shift, 0)
            landed &= unreached.words[i]
            front.words[i] |= landed
            unreached.words[i] ^= landed
            grown |= landed
        if not left:
            break
    return grown != 0


cdef inline uint64_t any_of(const Layout* layout, Bits* boards, int count) noexcept nogil:
    cdef uint64_t found = 0
    cdef int board, i
    for board in range(count):
        for i in range(word_count(layout, boards)):
            found |= boards[board].words[i]
    return found


cdef inline void flood(
    const Layout* layout, const Shape* shape, const Stack* stack, Position start, Bits* resting
) noexcept nogil:
    # Fills one board of `resting` for each of the shape's footprints. `start` must be inside the field.
    cdef int count = word_count(layout, resting), same = shape.footprints - 1, r, to, quarters, i
    cdef bint sky = not is_whole_field(resting) or under_open_sky(layout, shape, start, stack.top)
    cdef Bits fits[4]
    cdef Bits missing[4]
    cdef Bits unreached[4]
    cdef Bits front[4]
    cdef Bits reached
    cdef uint64_t todo, above, spawn

    for r in range(shape.footprints):
        find_fits(layout, &shape.poses[r], stack, &fits[r])
        if sky:
            find_open_sky(layout, &shape.poses[r], stack.top, &fits[r], &front[r])
        for i in range(count):
            if not sky:
                front[r].words[i] = 0
            # A position rests when the one below it does not fit.
            resting[r].words[i] = fits[r].words[i] & ~raised(
                layout, resting, fits[r].words, i, row_bits(layout, resting)
            )
            missing[r].words[i] = resting[r].words[i] & ~front[r].words[i]
            unreached[r].words[i] = fits[r].words[i] & ~front[r].words[i]
    if not any_of(layout, missing, shape.footprints):
        return

    for r in range(shape.footprints, shape.rotations):
        front[r] = front[r & same]
        unreached[r] = unreached[r & same]
    todo = low_bits(shape.rotations)
    if not sky:
        r = start.rotation & (shape.rotations - 1)
        i = start.y // word_rows(layout, resting)
        spawn = bit(start.y % word_rows(layout, resting) * row_bits(layout, resting) + start.x)
        front[r].words[i] = spawn & unreached[r].words[i]
        unreached[r].words[i] &= ~spawn
        todo = bit(r)

    while todo:
        r = lowest_bit(todo)
        todo &= todo - 1
        reached = front[r]
        spread(layout, &reached, &unreached[r])
        for i in range(count):
            missing[r & same].words[i] &= ~reached.words[i]
            front[r].words[i] = 0
        if not any_of(layout, missing, shape.footprints):
            return
        for quarters in range(1, shape.rotations):
            to = (r + quarters) & 3
            above = 0 if is_whole_field(resting) else shape.poses[to].columns
            if any_of(layout, &unreached[to], 1) and kick_into(
                layout, &shape.poses[r].turns[quarters - 1], &reached, &fits[to & same], above,
                &front[to], &unreached[to],
            ):
                todo |= bit(to)

    for r in range(shape.footprints):
        for i in range(count):
            resting[r].words[i] &= ~missing[r].words[i]


cdef inline int list_positions(
    const Layout* layout, const Shape* shape, const Stack* stack, Position start, Position* found, Bits* kind
) noexcept nogil:
    cdef Bits resting[4]
    cdef int width = row_bits(layout, kind), total = 0, r, i, index
    cdef uint64_t word
    flood(layout, shape, stack, start, &resting[0])
    for r in range(shape.footprints):
        for i in range(word_count(layout, kind)):
            word = resting[r].words[i]
            while word:
                index = lowest_bit(word)
                word &= word - 1
                found[total] = Position(r, index % width, i * word_rows(layout, kind) + index // width)
                total += 1
    return total


cdef inline int resting_positions(
    const Layout* layout, const Shape* shape, const Stack* stack, Position start, Position* found
) noexcept nogil:
    # Writes up to MAX_POSITIONS positions, by rotation, row and column, and returns how many.
    cdef Size size = size_for(layout, shape, start, stack.top)
    if size == ONE_WORD:
        return list_positions(layout, shape, stack, start, found, <OneWord*>NULL)
    if size == TWO_WORDS:
        return list_positions(layout, shape, stack, start, found, <TwoWords*>NULL)
    if size == THREE_WORDS:
        return list_positions(layout, shape, stack, start, found, <ThreeWords*>NULL)
    if size == SEVEN_WORDS:
        return list_positions(layout, shape, stack, start, found, <SevenWords*>NULL)
    return list_positions(layout, shape, stack, start, found, <AnyWords*>NULL)

"""What a board is worth to the look-ahead search. style.py says what each weight means."""

from libc.stdint cimport int64_t, uint64_t

from .bits cimport bit, lowest_bit, popcount
from .columns cimport Columns, Skyline, TenWide, full_rows, height_of, read_skyline, remove_rows, width_of
from .forecast cimport Forecast, running_worth, waiting_worth
from .instinct cimport Gaps, Instinct, Scene, Sketch, hunch, sketch_board


cdef enum:
    DEATH = 1000000

cdef struct Style:
    int64_t reward, haste, line, plain_clear, perfect, landing, back_to_back, garbage, risen
    int64_t height, danger, margin, crowding, spawn_margin
    int64_t step, double_step, triple_step, cliff, cliff_row, pit, pit_row, edges
    int64_t hole, overhang, roof, hole_side, holed_row, cover, top_cover
    int64_t well_depth, well_row, deep_well_row, side_well, second_well, long_held
    int64_t slot, slot_row, full_slot, slot_wait, tee_held, tee_wasted
    int64_t running, waiting, opening, start, miss, stale, hits, doubles
    int64_t gap1, gap2, gap3, gap4, gap5, buried, fuel, instinct

cdef struct Taste:
    # A style, with the tables that follow from it and from the rules.
    Style style
    const Instinct* instinct  # or NULL
    int width, beat
    int spawn_row, spawn_left, spawn_right  # the lowest row and the columns that new pieces take
    bint twists  # a T can kick two rows down, into a slot for three lines
    int64_t slots[4]  # by the rows that a spin would fill
    int64_t steps[128]  # by a difference in height, plus 64
    int64_t pits[128]  # by depth, plus 64
    Forecast forecast

cdef struct Slot:
    int x, y  # the column of its roof, and its lowest row
    int way   # 1 if the T comes in from the right, -1 if from the left; 0 for no slot
    bint upright

cdef struct Standing:
    # All but the board, after a line of play.
    int64_t earned
    int combo_time
    unsigned char combo, back_to_back, pending, risen
    signed char reserve  # the piece that may be played in place of the next, or -1
    signed char ceiling  # the rows within which a perfect clear is being tried for, or 0


cdef inline void fill_shape_tables(Taste* taste) noexcept nogil:
    cdef const Style* style = &taste.style
    cdef int i, rows
    for i in range(128):
        rows = max(i - 64, 64 - i)
        taste.steps[i] = (
            0 if rows == 0
            else style.step if rows == 1
            else style.double_step if rows == 2
            else style.triple_step if rows == 3
            else style.cliff + style.cliff_row * (rows - 4)
        )
        taste.pits[i] = style.pit + style.pit_row * (i - 66) if i >= 66 else 0


cdef inline int64_t height_worth(const Taste* taste, const Skyline* sky, const Standing* standing) noexcept nogil:
    cdef const Style* style = &taste.style
    cdef int middle = 0, x, garbage = standing.pending + standing.risen
    for x in range(taste.spawn_left, taste.spawn_right + 1):
        middle = max(middle, sky.padded[x + 2])
    cdef int64_t over = max(0, sky.top + garbage + style.margin - taste.spawn_row)
    cdef int64_t crowded = max(0, middle + garbage + style.spawn_margin - taste.spawn_row)
    return (
        style.danger * over * over
        + style.crowding * crowded * crowded
        + style.garbage * garbage
        + style.risen * standing.risen
        - DEATH // 4 * (middle + standing.risen > taste.spawn_row)
    )


cdef inline Slot find_slot(const Taste* taste, Columns* columns, const Skyline* sky) noexcept nogil:
    # The first that a T could spin into: lying flat and pointing down, or upright and pointing out from the roof.
    cdef const int* heights = &sky.padded[2]
    cdef int width = width_of(columns, taste.width), x, way, y
    cdef uint64_t roofs = sky.holed, back
    while roofs:
        x = lowest_bit(roofs)
        roofs &= roofs - 1
        for way in range(-1, 2, 2):
            y = heights[x + 2 * way]
            if (heights[x + way] < y) & (columns.at[x] << 1 >> y & 7 == 5):
                return Slot(x, y - 1, way, False)
            y = heights[x + way] - 3
            if columns.at[x] << 3 >> y + 3 & 31 == 16 and y >= 0 and taste.twists and heights[x + 2 * way] <= y + 3:
                back = columns.at[x - way] >> y if 0 <= x - way < width else 15
                if columns.at[x + way] >> y & 7 == 5 and back & 15 == 15:
                    return Slot(x, y, way, True)
    return Slot(0, 0, 0, False)


cdef inline uint64_t fill_slot(Columns* columns, Slot slot) noexcept nogil:
    # Returns the rows that the T takes.
    cdef uint64_t rows = <uint64_t>(7 if slot.upright else 3) << slot.y, middle = bit(slot.y + 1)
    columns.at[slot.x] |= rows if slot.upright else middle
    columns.at[slot.x + slot.way] |= middle if slot.upright else rows
    if not slot.upright:
        columns.at[slot.x + 2 * slot.way] |= middle
    return rows


cdef inline int64_t take_slots(const Taste* taste, Columns* columns, Skyline* sky, int tees, int wait) noexcept nogil:
    # Plays out the spins that are ready, so that their roofs do not count as holes.
    cdef Columns after
    cdef Slot slot
    cdef int64_t worth = 0
    cdef uint64_t rows
    cdef int lines
    while tees and sky.holed:
        slot = find_slot(taste, columns, sky)
        if not slot.way:
            break
        after = columns[0]
        rows = fill_slot(&after, slot)
        rows &= full_rows(&after, taste.width)
        lines = popcount(rows)
        worth += taste.slots[lines] + taste.style.slot_wait * wait
        if lines < 2:
            break
        remove_rows(&after, taste.width, rows)
        columns[0] = after
        read_skyline(columns, taste.width, sky)
        tees -= 1
    return worth


cdef inline int64_t hole_worth(
    const Taste* taste, Columns* columns, const Skyline* sky, uint64_t* holed_rows
) noexcept nogil:
    cdef const Style* style = &taste.style
    cdef const int* heights = &sky.padded[2]
    cdef uint64_t holed = sky.holed, holes, rows = 0
    cdef int x, open_from, cover, highest = 0, count = 0, overhangs = 0, roofs = 0, sides = 0, covers = 0
    while holed:
        x = lowest_bit(holed)
        holed &= holed - 1
        holes = ~columns.at[x] & bit(heights[x]) - 1
        rows |= holes
        open_from = min(max(heights[x - 1], heights[x - 2]), max(heights[x + 1], heights[x + 2]))
        count += popcount(holes)
        overhangs += popcount(holes >> open_from)
        roofs += popcount(holes & columns.at[x] >> 1)
        sides += popcount(holes & columns.at[x - 1] if x else holes)
        sides += popcount(holes & columns.at[x + 1] if x + 1 < width_of(columns, taste.width) else holes)
        cover = heights[x] - height_of(holes)
        covers += min(cover, 8)
        highest = max(highest, height_of(holes) << 8 | cover)
    holed_rows[0] = rows
    return (
        style.hole * count
        + style.overhang * overhangs
        + style.roof * roofs
        + style.hole_side * sides
        + style.holed_row * popcount(rows)
        + style.cover * covers
        + style.top_cover * (highest & 255)
    )


cdef inline int64_t surface_worth(const Taste* taste, Columns* columns, const Skyline* sky, int* depth) noexcept nogil:
    # `depth` gets the number of rows that lack only the well's cell.
    cdef const Style* style = &taste.style
    cdef const int* heights = &sky.padded[2]
    cdef int width = width_of(columns, taste.width), x, well = 1 << 16, total = 0
    cdef int64_t worth = 0
    for x in range(width):
        well = min(well, heights[x] << 8 | x)
        total += heights[x]
    for x in range(width):
        worth += taste.pits[64 + min(heights[x - 1], heights[x + 1]) - heights[x]]
    for x in range(1, width):
        worth += taste.steps[64 + heights[x] - heights[x - 1]]
    well &= 255
    cdef int left = heights[well - 1], floor = heights[well], right = heights[well + 1]
    worth -= taste.pits[64 + min(left, right) - floor]
    if well:
        worth -= taste.steps[64 + floor - left]
    if well < width - 1:
        worth -= taste.steps[64 + right - floor] - (taste.steps[64 + right - left] if well else 0)
    cdef uint64_t kept = columns.at[well]
    columns.at[well] = ~<uint64_t>0
    depth[0] = lowest_bit(~(full_rows(columns, width) >> floor))
    columns.at[well] = kept
    cdef int from_wall = min(well, width - 1 - well)
    return (
        worth
        + style.height * sky.top
        + style.edges * ((heights[0] + heights[width - 1]) * width - 2 * total) // width
        + style.well_depth * (min(left, right) - floor)
        + style.well_row * min(depth[0], 4)
        + style.deep_well_row * min(max(depth[0] - 4, 0), 4)
        + (style.side_well if from_wall == 0 else style.second_well if from_wall == 1 else 0)
    )


cdef inline Gaps count_gaps(Columns* columns, int width, int top) noexcept nogil:
    cdef Gaps gaps = Gaps(0, 0, 0, ~(bit(top) - 1))
    cdef uint64_t carry
    cdef int x
    for x in range(width_of(columns, width)):
        carry = gaps.ones & ~columns.at[x]
        gaps.ones ^= ~columns.at[x]
        gaps.many |= gaps.fours & gaps.twos & carry
        gaps.fours ^= gaps.twos & carry
        gaps.twos ^= carry
    return gaps


cdef inline int64_t combo_worth(const Taste* taste, Scene* scene, const Standing* standing) noexcept nogil:
    # It reads the scene's rows and well, and fills in the rest.
    cdef const Style* style = &taste.style
    cdef uint64_t ones = scene.gaps.ones, twos = scene.gaps.twos, fours = scene.gaps.fours
    cdef uint64_t few = ~(scene.gaps.many | fours), clean = ~(scene.gaps.many | scene.holed_rows)
    cdef int64_t fuel = (
        style.gap1 * popcount(clean & few & ones & ~twos)
        + style.gap2 * popcount(clean & few & ~ones & twos)
        + style.gap3 * popcount(clean & few & ones & twos)
        + style.gap4 * popcount(clean & fours & ~ones & ~twos)
        + style.gap5 * popcount(clean & fours & ones & ~twos)
        + style.buried * popcount(few & scene.holed_rows)
    )
    cdef int64_t worth = waiting_worth(&taste.forecast, scene.well_depth, fuel)
    if standing.combo:
        worth = max(worth + style.stale, running_worth(&taste.forecast, standing.combo, standing.combo_time, fuel))
    scene.fuel_rows, scene.worth = fuel // 100, max(0, min(worth // 1000, 1000))
    return worth + style.fuel * fuel // 100


cdef inline int64_t board_worth(
    const Taste* taste, Columns* columns, const Standing* standing, int tees, int wait, Sketch* sketch
) noexcept nogil:
    # It may change the columns. `tees` is how many slots can be hoped to be filled, the first in `wait` pieces.
    # The sketch is drawn if there is an instinct.
    cdef Skyline sky
    cdef Scene scene
    read_skyline(columns, taste.width, &sky)
    cdef int64_t worth = height_worth(taste, &sky, standing)
    scene.holed_rows = 0
    if sky.holed:
        worth += take_slots(taste, columns, &sky, tees, wait)
        worth += hole_worth(taste, columns, &sky, &scene.holed_rows)
    worth += surface_worth(taste, columns, &sky, &scene.well_depth)
    if not taste.style.hits:
        return worth
    scene.gaps = count_gaps(columns, taste.width, sky.top)
    worth += combo_worth(taste, &scene, standing)
    if Columns is TenWide and taste.instinct != NULL:
        scene.combo, scene.half_beats = standing.combo, standing.combo_time // max(1, taste.beat // 2)
        scene.garbage, scene.room, scene.pace = standing.pending + standing.risen, taste.spawn_row, taste.beat // 150
        sketch_board(columns.at, &sky, &scene, sketch)
        worth += hunch(taste.instinct, sketch)
    return worth

"""A small network that corrects a style's judgement of a ten-wide board, where combos run on a timer.

A board is sketched as the numbers of the patterns that it shows. Each pattern has a row of weights, the rows are
added up, and the positive sums are weighed again for the answer. bench/tuning/practice.pyx learns the weights.

A file of weights is an `Instinct` as it lies in memory: 32 output weights, then 32 for each of the 2,316 patterns in
the order that `sketch_board` numbers them, all as little-endian 16-bit integers.
"""

from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t

from .bits cimport bit, lowest_bit
from .columns cimport Skyline, height_of


cdef extern from *:
    """
    #include <stdint.h>
    #include <string.h>
    #ifdef __GNUC__
    /* Left to itself GCC adds the numbers one by one here, which takes most of the search's time. */
    typedef uint16_t tetrarium_eight __attribute__((vector_size(16)));
    static inline void tetrarium_add_row(int16_t* sums, const int16_t* row) {
        tetrarium_eight a, b;
        int j;
        for (j = 0; j < 32; j += 8) {
            memcpy(&a, sums + j, 16);
            memcpy(&b, row + j, 16);
            a += b;
            memcpy(sums + j, &a, 16);
        }
    }
    #else
    static __inline void tetrarium_add_row(int16_t* __restrict sums, const int16_t* __restrict row) {
        int j;
        for (j = 0; j < 32; j++) sums[j] += row[j];
    }
    #endif
    """
    void add_row "tetrarium_add_row"(int16_t* sums, const int16_t* row) noexcept nogil

cdef enum:
    HIDDEN = 32      # as in add_row
    HIDDEN_BITS = 9  # a hidden sum of 1 is 2 ** this
    PATTERNS = 2316  # all that `sketch_board` can note
    NOTED = 48       # for any one board

cdef struct Instinct:
    int16_t output[HIDDEN]
    int16_t rows[PATTERNS][HIDDEN]

cdef struct Sketch:
    int count
    int first  # the number of the first pattern of the next kind
    int patterns[NOTED]

cdef struct Gaps:
    # Each row's empty cells, counted in binary with a word for each digit.
    uint64_t ones, twos, fours
    uint64_t many  # eight or more

cdef struct Scene:
    # What the network is told, besides the cells.
    Gaps gaps
    uint64_t holed_rows
    int well_depth, fuel_rows
    int combo, half_beats  # the counter, and the time on its timer
    int garbage
    int room   # rows below the spawn
    int pace   # the beat, in steps of 150 ms
    int worth  # that the forecast gives the combo, in lines


cdef inline int within(int number, int low, int high) noexcept nogil:
    # From 0 for `low`.
    return max(low, min(number, high)) - low


cdef inline void note(Sketch* sketch, int pattern, int kinds) noexcept nogil:
    sketch.patterns[sketch.count] = sketch.first + pattern
    sketch.count += 1
    sketch.first += kinds


cdef inline void sketch_board(
    const uint64_t* given, const Skyline* sky, const Scene* scene, Sketch* sketch
) noexcept nogil:
    # A board and its mirror image are sketched alike, with the lower side on the left.
    cdef uint64_t columns[10]
    cdef int heights[10]
    cdef int x, i, y, _, lean = 0, well = 1 << 16
    for x in range(5):
        lean += (sky.padded[2 + x] - sky.padded[11 - x]) * (5 - x)
    for x in range(10):
        i = 9 - x if lean > 0 else x
        columns[x], heights[x] = given[i], sky.padded[2 + i]
        well = min(well, heights[x] << 8 | x)
    cdef int floor = well >> 8
    sketch.count = sketch.first = 0
    for x in range(8):
        i = 9 * within(heights[x + 1] - heights[x], -4, 4)
        note(sketch, i + within(heights[x + 2] - heights[x + 1], -4, 4), 81)
    for x in range(10):
        note(sketch, min(heights[x] - floor, 15), 16)
    x = within(well & 255, 1, 8)
    note(sketch, (columns[x] >> floor & 7) << 6 | (columns[x + 1] >> floor & 7) << 3 | columns[x + 2] >> floor & 7, 512)
    sketch_rows(scene, floor, sketch)

    cdef uint64_t rows = scene.holed_rows, holed
    for _ in range(4):  # the highest holes, which are the next to be dug to
        y, holed = height_of(rows), 0
        if y:
            rows ^= bit(y - 1)
            for x in range(10):
                holed |= (~columns[x] >> y - 1 & <uint64_t>(heights[x] > y)) << x
        x = lowest_bit(holed | 512)
        note(sketch, 1 + 8 * within(y - floor, -4, 5) + within(heights[x] - y, 1, 8) if y else 0, 81)

    note(sketch, 16 * min(scene.combo, 13) + min(scene.half_beats, 15), 224)
    note(sketch, min(scene.garbage, 15), 16)
    note(sketch, within(scene.room - sky.top - scene.garbage, -4, 19), 24)
    y = max(heights[3], heights[4], heights[5], heights[6])
    note(sketch, within(scene.room - y - scene.garbage, -4, 19), 24)
    note(sketch, within(scene.room - floor, 0, 19), 20)
    note(sketch, 5 * (scene.combo > 0) + min(scene.well_depth, 4), 10)
    note(sketch, 24 * (scene.combo > 0) + within(scene.fuel_rows, 0, 23), 48)
    note(sketch, within(scene.pace, 1, 10), 10)
    note(sketch, 20 * (scene.combo > 0) + within(scene.worth // 2, 0, 19), 40)


cdef inline void sketch_rows(const Scene* scene, int floor, Sketch* sketch) noexcept nogil:
    # From two rows below the lowest column's top: each row's gaps, and whether it has a hole.
    cdef const Gaps* gaps = &scene.gaps
    cdef uint64_t ones = (gaps.ones | gaps.many) << 2 >> floor, twos = (gaps.twos | gaps.many) << 2 >> floor
    cdef uint64_t fours = (gaps.fours | gaps.many) << 2 >> floor, holed = scene.holed_rows << 2 >> floor
    cdef int y
    for y in range(16):
        note(sketch, ones >> y & 1 | (twos >> y & 1) << 1 | (fours >> y & 1) << 2 | (holed >> y & 1) << 3, 16)


cdef inline int64_t hunch(const Instinct* instinct, const Sketch* sketch) noexcept nogil:
    # In thousandths of a line. The sums wrap round alike on every machine, should the weights be absurd.
    cdef int16_t sums[HIDDEN]
    cdef uint32_t total = 0
    cdef int i, j
    for j in range(HIDDEN):
        sums[j] = 0
    for i in range(NOTED):
        add_row(sums, instinct.rows[sketch.patterns[i]])
    for j in range(HIDDEN):
        total += (sums[j] if sums[j] > 0 else 0) * instinct.output[j]
    return <int>total >> HIDDEN_BITS

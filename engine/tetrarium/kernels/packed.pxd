"""Boards packed as many whole rows to a 64-bit word as fit: six at width ten.

One such board holds every position of a rotation, so a shift moves them all at once. The ten-wide
types fix the geometry at compile time, which unrolls each loop over words; AnyWords reads it from a
Layout and serves every other field.
"""

from libc.stdint cimport uint64_t

from .bits cimport low_bits
from .grid cimport MAX_CELLS, MAX_HEIGHT, Grid


cdef extern from *:
    """
    #define TETRARIUM_TEN_WIDE_COLUMN 0x0004010040100401ULL
    """
    const uint64_t TEN_WIDE_COLUMN "TETRARIUM_TEN_WIDE_COLUMN"

cdef enum:
    MAX_WORDS = MAX_HEIGHT // 2
    # A piece stamped into the last word may spill this far.
    SPARE_WORDS = (MAX_CELLS + 1) // 2

cdef struct Layout:
    int width, height
    int rows            # in a word
    int words
    uint64_t first_column

cdef struct OneWord:
    uint64_t words[1]

cdef struct TwoWords:
    uint64_t words[2]

cdef struct ThreeWords:
    uint64_t words[3]

cdef struct SevenWords:
    uint64_t words[7]

cdef struct AnyWords:
    uint64_t words[MAX_WORDS]

ctypedef fused Bits:
    OneWord
    TwoWords
    ThreeWords
    SevenWords
    AnyWords

cdef struct Stack:
    int top
    uint64_t words[MAX_WORDS + SPARE_WORDS]


cdef inline Layout layout_for(int width, int height) noexcept nogil:
    cdef Layout layout
    cdef int row
    layout.width = width
    layout.height = height
    layout.rows = 64 // width
    layout.words = (height + layout.rows - 1) // layout.rows
    layout.first_column = 0
    for row in range(layout.rows):
        layout.first_column |= <uint64_t>1 << row * width
    return layout


cdef inline uint64_t column_range(const Layout* layout, int first, int last) noexcept nogil:
    return layout.first_column * (low_bits(min(last + 1, layout.width)) & ~low_bits(first))


cdef inline void pack(const Layout* layout, const Grid* grid, Stack* stack) noexcept nogil:
    cdef int y, word = 0, row = 0
    for y in range(MAX_WORDS + SPARE_WORDS):
        stack.words[y] = 0
    stack.top = grid.top
    for y in range(grid.top):
        stack.words[word] |= <uint64_t>grid.rows[y] << row * layout.width
        row += 1
        if row == layout.rows:
            word += 1
            row = 0


# In the functions below `kind` only picks the specialisation, and may be NULL.

cdef inline int word_count(const Layout* layout, Bits* kind) noexcept nogil:
    return layout.words if Bits is AnyWords else <int>(sizeof(Bits) // 8)


cdef inline int row_bits(const Layout* layout, Bits* kind) noexcept nogil:
    return layout.width if Bits is AnyWords else 10


cdef inline int word_rows(const Layout* layout, Bits* kind) noexcept nogil:
    return layout.rows if Bits is AnyWords else 6


cdef inline int word_bits(const Layout* layout, Bits* kind) noexcept nogil:
    return row_bits(layout, kind) * word_rows(layout, kind)


cdef inline uint64_t left_wall(const Layout* layout, Bits* kind) noexcept nogil:
    return layout.first_column if Bits is AnyWords else TEN_WIDE_COLUMN


cdef inline uint64_t word_or(const uint64_t* words, int count, int i, uint64_t above) noexcept nogil:
    if i < 0:
        return 0
    return words[i] if i < count else above


cdef inline uint64_t lowered(
    const Layout* layout, Bits* kind, const uint64_t* words, int i, int shift, uint64_t above
) noexcept nogil:
    # Word i of the board moved `shift` bits towards the floor, with words of `above` coming in at the top.
    # Bits past the word's last row are left for the caller's mask.
    cdef int count = word_count(layout, kind), span = word_bits(layout, kind)
    if Bits is AnyWords:
        while shift >= span:
            shift -= span
            i += 1
        if shift == 0:
            return word_or(words, count, i, above)
    return word_or(words, count, i, above) >> shift | word_or(words, count, i + 1, above) << span - shift


cdef inline uint64_t raised(
    const Layout* layout, Bits* kind, const uint64_t* words, int i, int shift
) noexcept nogil:
    # Word i of the board moved `shift` bits away from the floor; unmasked, as in `lowered`.
    cdef int count = word_count(layout, kind), span = word_bits(layout, kind)
    if Bits is AnyWords:
        while shift >= span:
            shift -= span
            i -= 1
        if shift == 0:
            return word_or(words, count, i, 0)
    return word_or(words, count, i, 0) << shift | word_or(words, count, i - 1, 0) >> span - shift


cdef inline uint64_t sideways(const Layout* layout, Bits* kind, uint64_t positions) noexcept nogil:
    cdef uint64_t off_the_wall = ~left_wall(layout, kind)
    return (positions & off_the_wall) >> 1 | positions << 1 & off_the_wall

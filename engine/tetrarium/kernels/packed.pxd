"""Boards packed as many whole rows to a 64-bit word as fit: six at width ten.

One such board holds every position of a piece, so a shift moves them all at once. The ten-wide
types fix the geometry at compile time, which unrolls each loop over words; AnyWords reads it from a
Layout and serves every other field.
"""

from libc.stdint cimport uint64_t

from .bits cimport low_bits
from .grid cimport MAX_CELLS, MAX_HEIGHT, Grid, Shift
from .lanes cimport Lanes, choose, down, each, either, equal, funnel, has_any, load, up, without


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
    Lanes words[1]

cdef struct TwoWords:
    Lanes words[2]

cdef struct ThreeWords:
    Lanes words[3]

cdef struct SevenWords:
    Lanes words[7]

cdef struct AnyWords:
    Lanes words[MAX_WORDS]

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
    return layout.words if Bits is AnyWords else <int>(sizeof(Bits) // sizeof(Lanes))


cdef inline int row_bits(const Layout* layout, Bits* kind) noexcept nogil:
    return layout.width if Bits is AnyWords else 10


cdef inline int word_rows(const Layout* layout, Bits* kind) noexcept nogil:
    return layout.rows if Bits is AnyWords else 6


cdef inline int word_bits(const Layout* layout, Bits* kind) noexcept nogil:
    return row_bits(layout, kind) * word_rows(layout, kind)


cdef inline uint64_t left_wall(const Layout* layout, Bits* kind) noexcept nogil:
    return layout.first_column if Bits is AnyWords else TEN_WIDE_COLUMN


cdef inline bint is_whole_field(Bits* kind) noexcept nogil:
    return Bits is SevenWords or Bits is AnyWords


cdef inline bint any_of(const Layout* layout, Bits* board) noexcept nogil:
    cdef Lanes found = each(0)
    cdef int i
    for i in range(word_count(layout, board)):
        found = either(found, board.words[i])
    return has_any(found)


cdef inline Lanes word_or(const Layout* layout, Bits* board, int i, Lanes above) noexcept nogil:
    if i < 0:
        return each(0)
    return board.words[i] if i < word_count(layout, board) else above


# These four leave stray bits past a word's last row, for the caller's mask.

cdef inline Lanes sideways(const Layout* layout, Bits* kind, Lanes positions) noexcept nogil:
    cdef Lanes wall = each(left_wall(layout, kind))
    return either(down(without(positions, wall), 1), without(up(positions, 1), wall))


cdef inline Lanes row_above(const Layout* layout, Bits* board, int i) noexcept nogil:
    # Word i of the board moved one row down: what is above each position.
    cdef int width = row_bits(layout, board), rest = word_bits(layout, board) - width
    return either(down(board.words[i], width), up(word_or(layout, board, i + 1, each(0)), rest))


cdef inline Lanes row_below(const Layout* layout, Bits* board, int i) noexcept nogil:
    cdef int width = row_bits(layout, board), rest = word_bits(layout, board) - width
    return either(up(board.words[i], width), down(word_or(layout, board, i - 1, each(0)), rest))


cdef inline void move(
    const Layout* layout, Bits* board, const Shift* shift, Lanes above, Bits* moved, bint may_rise
) noexcept nogil:
    # Moves each lane by its own distance, with words of `above` coming in at the top.
    cdef Lanes low = whole_words_on(layout, board, shift, above, 0, may_rise), high
    cdef int i
    for i in range(word_count(layout, board)):
        high = whole_words_on(layout, board, shift, above, i + 1, may_rise)
        moved.words[i] = funnel(low, high, load(shift.bits), load(shift.rest))
        low = high


cdef inline Lanes whole_words_on(
    const Layout* layout, Bits* board, const Shift* shift, Lanes above, int i, bint may_rise
) noexcept nogil:
    cdef Lanes words = load(shift.words), found = word_or(layout, board, i, above)
    cdef int step
    if Bits is AnyWords:
        for step in range(shift.fewest_words, shift.most_words + 1):
            found = choose(equal(words, each(step)), word_or(layout, board, i + step, above), found)
    elif may_rise:
        # In a compact shape a lane's words are 0 or -1, which makes a mask.
        found = choose(words, word_or(layout, board, i - 1, above), found)
    return found

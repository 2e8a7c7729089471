"""A board as one word for each column, with bit y for row y: the form in which its surface is quick to read."""

from libc.stdint cimport uint64_t

from .bits cimport bit, lowest_bit
from .grid cimport MAX_WIDTH, Grid


cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int tetrarium_highest_bit(unsigned __int64 v) {
        unsigned long i; _BitScanReverse64(&i, v); return (int)i;
    }
    #else
    #define tetrarium_highest_bit(v) (63 ^ __builtin_clzll(v))
    #endif
    """
    int highest_bit "tetrarium_highest_bit"(uint64_t) noexcept nogil  # undefined for 0

cdef enum:
    WALL = 62  # the height of the two columns that stand beyond each side

# The search is compiled for each, so that the usual width is a constant and its loops unroll.
cdef struct TenWide:
    uint64_t at[10]

cdef struct AnyWidth:
    uint64_t at[MAX_WIDTH]

ctypedef fused Columns:
    TenWide
    AnyWidth

cdef struct Skyline:
    int top
    uint64_t holed  # a bit for each column that has a hole
    int padded[MAX_WIDTH + 4]  # the heights, from x = -2


cdef inline int width_of(Columns* columns, int width) noexcept nogil:
    return 10 if Columns is TenWide else width


cdef inline int height_of(uint64_t column) noexcept nogil:
    return highest_bit(column << 1 | 1)


cdef inline void read_columns(const Grid* grid, AnyWidth* columns) noexcept nogil:
    cdef int x, y
    for x in range(MAX_WIDTH):
        columns.at[x] = 0
    for y in range(grid.top):
        for x in range(grid.width):
            columns.at[x] |= <uint64_t>(grid.rows[y] >> x & 1) << y


cdef inline void read_skyline(Columns* columns, int width, Skyline* sky) noexcept nogil:
    cdef int x, top = 0
    cdef uint64_t holed = 0
    width = width_of(columns, width)
    for x in range(width):
        sky.padded[x + 2] = height_of(columns.at[x])
        top = max(top, sky.padded[x + 2])
        holed |= <uint64_t>(columns.at[x] & columns.at[x] + 1 != 0) << x
    sky.padded[0] = sky.padded[1] = sky.padded[width + 2] = sky.padded[width + 3] = WALL
    sky.top, sky.holed = top, holed


cdef inline uint64_t full_rows(Columns* columns, int width) noexcept nogil:
    cdef uint64_t full = columns.at[0]
    cdef int x
    for x in range(1, width_of(columns, width)):
        full &= columns.at[x]
    return full


cdef inline void remove_rows(Columns* columns, int width, uint64_t rows) noexcept nogil:
    cdef uint64_t below
    cdef int x
    while rows:
        below = bit(lowest_bit(rows)) - 1
        for x in range(width_of(columns, width)):
            columns.at[x] = columns.at[x] & below | columns.at[x] >> 1 & ~below
        rows = (rows & rows - 1) >> 1

"""SplitMix64 on a bare state, for `Random` and for kernels that draw without the GIL."""

from libc.stdint cimport uint64_t


cdef inline uint64_t scrambled(uint64_t v) noexcept nogil:
    v = (v ^ (v >> 30)) * 0xBF58476D1CE4E5B9ULL
    v = (v ^ (v >> 27)) * 0x94D049BB133111EBULL
    return v ^ (v >> 31)


cdef inline uint64_t next_draw(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return scrambled(state[0])


cdef inline uint64_t draw_below(uint64_t* state, uint64_t limit) noexcept nogil:
    # `limit` is 1 or more. Draws under 2**64 mod limit would make the low results more likely.
    cdef uint64_t draw = next_draw(state)
    while draw < limit and draw < (0 - limit) % limit:
        draw = next_draw(state)
    return draw % limit


cdef inline uint64_t stream_of(uint64_t seed, const char* name, Py_ssize_t length) noexcept nogil:
    # The first state of a seed's stream of that name.
    cdef Py_ssize_t i
    for i in range(length):
        seed = scrambled(next_draw(&seed) ^ <unsigned char>name[i])
    return seed

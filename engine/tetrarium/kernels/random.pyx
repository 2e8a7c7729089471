"""The generator behind everything that decides play: SplitMix64, the same on every platform."""

cimport cython
from libc.stdint cimport uint64_t


cdef inline uint64_t scrambled(uint64_t v) noexcept nogil:
    v = (v ^ (v >> 30)) * 0xBF58476D1CE4E5B9ULL
    v = (v ^ (v >> 27)) * 0x94D049BB133111EBULL
    return v ^ (v >> 31)


@cython.final
cdef class Random:
    """A stream of whole numbers that follows from a seed, and is the same on every platform.

    A seed is 0 to 2⁶⁴ - 1. Streams of one seed with different names are independent. `state` is all that a stream
    remembers: set it back to repeat the draws.

    >>> dice = Random(1, "dice")
    >>> start = dice.state
    >>> throw = dice.below(6)
    >>> dice.state = start
    >>> dice.below(6) == throw
    True
    """

    cdef public uint64_t state

    def __cinit__(self, uint64_t seed, str stream not None = ""):
        cdef unsigned char letter
        self.state = seed
        for letter in stream.encode():
            self.state = scrambled(self.next() ^ letter)

    cdef inline uint64_t next(self) noexcept nogil:
        self.state += 0x9E3779B97F4A7C15ULL
        return scrambled(self.state)

    def below(self, long long limit, /):
        """A number from 0 to `limit` - 1, each as likely. Raises ValueError if the limit is under 1."""
        if limit < 1:
            raise ValueError(f"the limit must be 1 or more, not {limit}")
        # Draws under 2**64 mod limit would make the low results more likely.
        cdef uint64_t unfair = <uint64_t>-limit % <uint64_t>limit
        cdef uint64_t draw = self.next()
        while draw < unfair:
            draw = self.next()
        return draw % <uint64_t>limit

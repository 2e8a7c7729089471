"""The generator behind everything that decides play: SplitMix64, the same on every platform."""

cimport cython
from libc.stdint cimport uint64_t

from .splitmix cimport draw_below, stream_of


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
        cdef bytes name = stream.encode()
        self.state = stream_of(seed, name, len(name))

    def below(self, long long limit, /):
        """A number from 0 to `limit` - 1, each as likely. Raises ValueError if the limit is under 1."""
        if limit < 1:
            raise ValueError(f"the limit must be 1 or more, not {limit}")
        return draw_below(&self.state, limit)

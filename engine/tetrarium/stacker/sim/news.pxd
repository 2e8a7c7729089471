cimport cython
from libc.stdint cimport uint64_t


cdef enum:
    MOST_SEATS = 128

# The kinds of event, as bits, in the order of `seat_parts.KINDS`. A lock that clears is of both its kinds.
cdef enum Kind:
    ON_SPAWN = 1
    ON_LOCK = 2
    ON_CLEAR = 4
    ON_COMBO_END = 8
    ON_GARBAGE = 16
    ON_PROGRESS = 32
    ON_TOP_OUT = 64
    ON_LOSS = 128
    ON_WIN = 256
    ON_EXIT = 448
    ON_ANY = 511


@cython.final
cdef class News:
    cdef int stirred     # the kinds of event that the referee has yet to judge
    cdef int wanted      # the kinds that the caller is to be given, which are all or none
    cdef bint has_attacks, takes_attacks
    cdef bint busy       # a call is playing these seats
    cdef uint64_t spawned[2]  # a bit for each seat that has a new piece or has left, for its bot
    cdef list events
    cdef list attacks    # each a sender, and its packets

    cdef int begin(self, int wanted) except -1
    cdef list end(self)

cimport cython
from libc.stdint cimport int64_t, uint64_t

from .news cimport MOST_SEATS, News


cdef enum:
    ON_START = 512  # beside the kinds of event: every judge is to be called

cdef struct Contender:
    int team, place
    int last_target, last_attacker


@cython.final
cdef class Referee:
    cdef readonly bint over
    cdef int minds       # the kinds of event after which some part judges
    cdef int64_t start, alarm
    cdef News news
    cdef void** members  # the seats, for use without the GIL
    cdef int count
    cdef bint has_judges
    cdef uint64_t dice
    cdef tuple seats, parts
    cdef str targets
    cdef object judges, kept_judges  # a Judges, made when it is first needed, or what it is to be made from
    cdef list attacks    # the latest
    cdef list known      # each seat's Entrant, as it was last built
    cdef Contender contenders[MOST_SEATS]

    cdef int restart(self, uint64_t seed) except -1 nogil
    cdef int take_state(self, Referee other) except -1
    cdef list deal(self, int sender, packets)
    cdef list consult(self, int64_t now, int stirred)
    cdef void conclude(self) noexcept nogil

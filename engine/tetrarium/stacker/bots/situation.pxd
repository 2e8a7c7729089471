cimport cython
from libc.stdint cimport int64_t

from ..sim.rule_tables cimport RuleTables
from ..sim.seat cimport Seat


@cython.final
cdef class SituationBuilder:
    cdef readonly object rules
    cdef RuleTables tables
    cdef tuple seats
    cdef list lookouts  # each seat's last
    cdef dict usual     # the fields of a Situation that are the same in all
    cdef object gains, attacks
    cdef int64_t attacks_time
    cdef int idle_turns, tallest
    cdef bint has_hold

    cdef object build(self, Seat seat, random, int64_t now, memory, int64_t time_left, bint real_time)

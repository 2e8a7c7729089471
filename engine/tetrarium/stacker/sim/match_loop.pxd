from libc.stdint cimport int64_t, uint64_t

from .log cimport Log
from .news cimport News
from .referee cimport Referee
from .rule_tables cimport RuleTables
from .timers cimport Timers, next_time


cdef class MatchLoop:
    cdef readonly int64_t time
    cdef News news
    cdef readonly Referee referee
    cdef void** members  # the seats, for use without the GIL
    cdef Timers timers
    cdef int count
    cdef bint online
    cdef readonly int64_t start
    cdef readonly tuple seats
    cdef readonly RuleTables tables
    cdef readonly object setup
    cdef readonly Log log
    cdef public list owed

    # For a caller that has passed `news.begin`.
    cdef int restart(self, uint64_t seed) except -1 nogil
    cdef int run_to(self, int64_t time) except -1 nogil
    cdef int press(self, int seat, int code) except -1 nogil
    cdef int judge(self) except -1 nogil
    cdef int take_key(self, int seat, int code) except -1
    cdef int take_input(self, seat, given) except -1
    cdef int complete(self) except -1


cdef inline int64_t deadline_of(MatchLoop match) noexcept nogil:
    return max(match.time + 1, min(next_time(&match.timers), match.referee.alarm))

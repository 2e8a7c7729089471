cimport cython
from libc.stdint cimport int64_t

from ...kernels.route cimport Goal, Route
from ..sim.seat cimport Seat


cdef enum:
    NO_KEY = -1


@cython.final
cdef class Steering:
    cdef readonly int64_t due       # when `key` is next to be called; the present if more must follow at once
    cdef readonly int64_t beat      # when the piece is to be dropped
    cdef readonly int64_t tap_time  # in ms
    cdef int keys_at_once
    cdef int next                   # what is left of the route starts here
    cdef int64_t route_at           # the time at which it is known to hold
    cdef object target
    cdef Goal goal                  # that target, as it was given
    cdef Route route

    cdef Seat seat
    cdef object rules
    cdef int idle_turns
    cdef int64_t frame_time
    cdef unsigned long long spinners  # a bit for each piece that may make a spin
    cdef bint waits_for_lock

    cpdef int begin(self, int64_t lock_at, int64_t tap_time) except -1
    cpdef void try_again(self) noexcept
    cpdef bint find_way(self, int64_t now, target) except -1
    cdef int next_key(self, int64_t now) except -2
    cdef bint must_hurry(self, int64_t now) except -1
    cdef int code_for(self, int action) except -2
    cdef int take_state(self, Steering other) except -1


cdef int freedom_for(Seat seat, int idle_turns) except -1
cdef int idle_turns_of(rules) except -1

cimport cython
from libc.stdint cimport int64_t, uint64_t

from ...kernels.playfield cimport Field
from .seat_base cimport SeatBase


@cython.final
cdef class Seat(SeatBase):
    cdef bint needs_setting_up  # it has a board, a queue or a part to start with

    cdef int restart(self, uint64_t seed) except -1 nogil
    cdef int run_to(self, int64_t time) except -1 nogil
    cdef int press(self, int64_t time, int code) except -1 nogil
    cdef int give(self, int64_t time, given) except -1
    cdef int end_round(self, int64_t time, int place, int seats) except -1 nogil
    cdef int action_for(self, int key) except -2 nogil
    cdef Field field_after_hold(self, int piece)

"""The rules of movement under gravity in four dimensions, for the kernels that search by them."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t


cpdef enum Flag:
    SOLID = 1
    WATER = 2
    LADDER = 4
    AVOID = 8       # searches do not end a step here
    UNKNOWN = 16
    UNSEEN = 32     # known only by a glimpse
    VISITED = 64
    GOAL = 128

cpdef enum Ability:
    WALKS = 1
    SWIMS = 2
    CLIMBS = 4

cdef enum:
    PERSON = 7
    UP = 0
    DOWN = 1
    BLOCKED = -1
    INTO_THE_UNKNOWN = -2
    FAR = 255


@cython.final
cdef class Terrain:
    cdef const uint8_t[::1] held
    cdef const uint8_t* flags
    cdef int size
    cdef int strides[8]
    cdef int32_t[:, ::1] trail  # the steps that a search has tried: the cell reached, and the step before
    cdef uint8_t[::1] under     # FAR everywhere between searches

    cdef int checked(self, int cell) except -1
    cdef inline int at(self, int cell) noexcept nogil
    cdef inline bint has_air(self, int cell) noexcept nogil
    cdef int fallen(self, int cell, int abilities) noexcept nogil
    cdef int entered(self, int cell, int direction, int abilities) noexcept nogil
    cdef inline int stepped(self, int cell, int direction) noexcept nogil
    cdef int spread_dry(self, uint8_t* depth, uint16_t* walks, int32_t* queue) noexcept nogil
    cdef bint spread_dives(self, uint8_t* depth, const uint16_t* walks, int32_t* queue, int dry) noexcept nogil
    cdef int all_lead_back(self, const uint8_t* depth, const uint16_t* walks, const int32_t* cells, int dry) except -1
    cdef bint is_new(self, int cell) noexcept nogil
    cdef list finished(self, int last, int count)

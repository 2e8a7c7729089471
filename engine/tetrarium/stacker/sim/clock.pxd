"""Counts ms or frames on the round's clock. Frames are numbered from the first spawn, and so never drift."""

from libc.stdint cimport int64_t


cdef extern from *:
    """
    #define TETRARIUM_NEVER ((int64_t)1 << 62)
    #define TETRARIUM_LAST_TIME ((int64_t)1 << 60)
    """
    const int64_t NEVER "TETRARIUM_NEVER"
    const int64_t LAST_TIME "TETRARIUM_LAST_TIME"  # no clock runs past it, so sums of times cannot overflow

cdef enum:
    SPAN = 10000000  # the ms for which a rate is given

cdef struct Clock:
    int64_t start
    int64_t rate  # ticks in SPAN


cdef inline int64_t scaled(int64_t number, int64_t times, int64_t over) noexcept nogil:
    # number × times / over, rounded down, where the product itself might not fit.
    cdef int64_t wholes = number // over - (number % over < 0)
    return wholes * times + (number - wholes * over) * times // over


cdef inline int64_t tick_at(Clock clock, int64_t time) noexcept nogil:
    return time - clock.start if clock.rate == SPAN else scaled(time - clock.start, clock.rate, SPAN)


cdef inline int64_t time_of(Clock clock, int64_t tick) noexcept nogil:
    # The first ms of a tick.
    return clock.start + tick if clock.rate == SPAN else clock.start - scaled(-tick, SPAN, clock.rate)


cdef inline int64_t after(Clock clock, int64_t now, int64_t ticks) noexcept nogil:
    return now + ticks if clock.rate == SPAN or not ticks else time_of(clock, tick_at(clock, now) + ticks)

"""Numbers that depend on a level, a count or the time: `rules.steps`, as C reads it."""

from libc.stdint cimport int64_t


cdef enum:
    UNIT = 10000  # an amount is a whole number of these parts of 1
    LONGEST_TIME = 1000000000

cdef struct Steps:
    const int64_t* values
    int64_t last

cdef struct Ramp:
    int64_t step, every, after, times  # `every` is 0 if there is no ramp


cdef inline int64_t entry(Steps steps, int64_t index) noexcept nogil:
    return steps.values[max(0, min(index, steps.last))]


cdef inline int64_t ramp_at(const Ramp* ramp, int64_t time) noexcept nogil:
    if not ramp.every or time <= ramp.after:
        return 0
    return ramp.step * min(ramp.times, (time - ramp.after) // ramp.every)

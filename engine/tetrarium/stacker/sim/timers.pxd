"""Who is due next, among many: a knock-out tournament of due times, so 100 slots cost little more than 2."""

from libc.stdint cimport int64_t
from libc.stdlib cimport malloc

from .clock cimport NEVER


cdef struct Timers:
    int leaves    # a power of two. Slot i's time is due[leaves + i], and due[n] is the sooner of 2n and 2n + 1
    int64_t* due  # for the owner to free


cdef inline int make_timers(Timers* timers, int slots) except -1:
    timers.leaves = 1
    while timers.leaves < slots:
        timers.leaves *= 2
    timers.due = <int64_t*>malloc(2 * timers.leaves * sizeof(int64_t))
    if timers.due == NULL:
        raise MemoryError
    for slots in range(2 * timers.leaves):
        timers.due[slots] = NEVER
    return 0


cdef inline void set_timer(Timers* timers, int slot, int64_t time) noexcept nogil:
    cdef int node = timers.leaves + slot
    while node and timers.due[node] != time:
        timers.due[node] = time
        time = min(time, timers.due[node ^ 1])
        node >>= 1


cdef inline int64_t next_time(const Timers* timers) noexcept nogil:
    return timers.due[1]


cdef inline int next_slot(const Timers* timers) noexcept nogil:
    # The lowest of those that are due first.
    cdef int node = 1
    while node < timers.leaves:
        node = 2 * node + (timers.due[2 * node] != timers.due[node])
    return node - timers.leaves

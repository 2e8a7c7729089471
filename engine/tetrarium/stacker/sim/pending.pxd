"""Garbage that has arrived and not yet risen."""

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memmove

from ...kernels.splitmix cimport draw_below
from .rule_tables cimport NO_CANCEL, OLDEST_FIRST, GarbageRule


cdef enum:
    NO_HOLE = -1

cdef struct Packet:
    int64_t ready_at
    int lines
    int hole  # of its last line to rise
    bint solid

cdef struct Pending:
    Py_ssize_t count, first, room  # `count` packets from `packets[first]`, oldest first
    int64_t lines
    Packet* packets                # for the owner to free


cdef inline Packet* packet_at(const Pending* pending, Py_ssize_t number) noexcept nogil:
    return &pending.packets[pending.first + number]


cdef inline bint add_pending(Pending* pending, Packet packet) noexcept nogil:
    # False if there is no memory for it.
    cdef Packet* packets
    if pending.first > pending.count:
        memmove(pending.packets, packet_at(pending, 0), pending.count * sizeof(Packet))
        pending.first = 0
    if pending.first + pending.count == pending.room:
        packets = <Packet*>realloc(pending.packets, (2 * pending.room + 8) * sizeof(Packet))
        if packets == NULL:
            return False
        pending.packets, pending.room = packets, 2 * pending.room + 8
    packet_at(pending, pending.count)[0] = packet
    pending.count += 1
    pending.lines += packet.lines
    return True


cdef inline int take_lines(Pending* pending, bint oldest, int most) noexcept nogil:
    # From the packet at one end, which must be there. Returns how many it took.
    cdef Packet* packet = packet_at(pending, 0 if oldest else pending.count - 1)
    cdef int taken = min(most, packet.lines)
    packet.lines -= taken
    pending.lines -= taken
    if not packet.lines:
        pending.first += oldest
        pending.count -= 1
    return taken


cdef inline int cancel(Pending* pending, const GarbageRule* rule, int lines) noexcept nogil:
    # Blocks up to this many lines, and returns how many it did.
    cdef int left = lines
    while left > 0 and pending.count and rule.cancel != NO_CANCEL:
        left -= take_lines(pending, rule.cancel == OLDEST_FIRST, left)
    return lines - left


cdef inline int declared_hole(
    const GarbageRule* rule, uint64_t* random, int width, int previous, int last
) noexcept nogil:
    # `previous` is the hole of the line before in the same packet, and `last` that of the last line to rise.
    cdef int64_t chance = rule.keep
    if rule.solid:
        return NO_HOLE
    if previous == NO_HOLE:
        previous, chance = last if rule.keep_between else NO_HOLE, rule.keep_between
    if previous != NO_HOLE and (<int64_t>draw_below(random, rule.out_of) if rule.out_of > 1 else 0) < chance:
        return previous
    return <int>draw_below(random, width)

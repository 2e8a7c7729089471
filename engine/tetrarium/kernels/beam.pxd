"""Keeps the best of the boards that one more piece can lead to, each once."""

from libc.stdint cimport int64_t, uint64_t

from .columns cimport AnyWidth
from .grid cimport Grid
from .judgement cimport Standing


cdef extern from *:
    """
    #define TETRARIUM_NO_VALUE (-((int64_t)1 << 60))
    """
    const int64_t NOTHING "TETRARIUM_NO_VALUE"  # below the value of any board

cdef enum:
    MAX_LINE = 16

cdef struct Move:
    unsigned char piece, rotation, x, y, spin
    unsigned char from_reserve

cdef struct Node:
    AnyWidth columns
    Grid grid
    Standing standing
    int64_t value
    int root  # the number of the first move
    Move line[MAX_LINE]

cdef struct Beam:
    int count
    Node* nodes  # best first

cdef struct Candidate:
    # A child is only built into a Node if it stays among the best.
    int64_t value
    Standing standing
    const Node* parent
    int root
    Move move

cdef struct Seen:
    uint64_t key
    int64_t value

cdef struct Shortlist:
    int count, width
    Candidate* heap  # worst first
    int seen_bits
    Seen* seen


cdef inline bint makes_the_cut(const Shortlist* shortlist, int64_t value) noexcept nogil:
    return shortlist.count < shortlist.width or value > shortlist.heap[0].value


cdef inline bint is_news(Shortlist* shortlist, uint64_t key, int64_t value) noexcept nogil:
    # False if the same position has been reached, as well or better, in another order.
    cdef Seen* seen = &shortlist.seen[key >> 64 - shortlist.seen_bits]
    if seen.key == key and seen.value >= value:
        return False
    seen.key, seen.value = key, value
    return True


cdef inline void sink(Shortlist* shortlist, const Candidate* candidate) noexcept nogil:
    # Puts it in place of the worst.
    cdef Candidate* heap = shortlist.heap
    cdef int slot = 0, child = 1
    while child < shortlist.count:
        child += child + 1 < shortlist.count and heap[child + 1].value < heap[child].value
        if heap[child].value >= candidate.value:
            break
        heap[slot] = heap[child]
        slot, child = child, 2 * child + 1
    heap[slot] = candidate[0]


cdef inline void admit(Shortlist* shortlist, const Candidate* candidate) noexcept nogil:
    cdef int slot = shortlist.count
    if slot == shortlist.width:
        sink(shortlist, candidate)
        return
    shortlist.count += 1
    while slot and shortlist.heap[(slot - 1) // 2].value > candidate.value:
        shortlist.heap[slot] = shortlist.heap[(slot - 1) // 2]
        slot = (slot - 1) // 2
    shortlist.heap[slot] = candidate[0]


cdef inline Candidate take_worst(Shortlist* shortlist) noexcept nogil:
    cdef Candidate worst = shortlist.heap[0], last = shortlist.heap[shortlist.count - 1]
    shortlist.count -= 1
    sink(shortlist, &last)
    return worst

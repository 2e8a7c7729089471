"""Four words that are worked on together. Lane r holds positions of rotation r."""

from libc.stdint cimport uint64_t


cdef extern from "lanes.h" nogil:
    ctypedef struct Lanes:
        pass

    Lanes load "lanes_load"(const uint64_t* words)
    void store "lanes_store"(uint64_t* words, Lanes a)
    Lanes each "lanes_each"(uint64_t word)
    Lanes both "lanes_both"(Lanes a, Lanes b)
    Lanes either "lanes_either"(Lanes a, Lanes b)
    Lanes without "lanes_without"(Lanes a, Lanes b)
    Lanes equal "lanes_equal"(Lanes a, Lanes b)  # all ones in the lanes where they are
    Lanes choose "lanes_choose"(Lanes mask, Lanes a, Lanes b)  # a in the lanes that are all ones
    Lanes down "lanes_down"(Lanes a, int bits)
    Lanes up "lanes_up"(Lanes a, int bits)
    Lanes funnel "lanes_funnel"(Lanes low, Lanes high, Lanes down, Lanes up)  # low >> down | high << up
    Lanes turned "lanes_turned"(Lanes a, int quarters)  # lane r goes to lane (r + quarters) & 3
    bint has_any "lanes_any"(Lanes a)

cimport cython

from .expansion cimport Model


@cython.final
cdef class Planner:
    cdef Model model
    # What the model points into.
    cdef tuple pieces, spin_tables
    cdef bytes instinct
    cdef tuple spin_names

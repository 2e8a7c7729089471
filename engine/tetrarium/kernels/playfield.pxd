cimport cython

from .grid cimport MAX_HEIGHT, MAX_WIDTH, Grid, Pose, Position
from .packed cimport Layout
from .piece cimport Piece


@cython.final
cdef class Field:
    # Invariant: while `piece` is not None, it fits the grid at `at`.
    cdef Grid grid
    cdef Layout layout
    cdef Position at
    cdef unsigned char kinds[MAX_HEIGHT * MAX_WIDTH]  # row by row from the floor, grid.width to a row
    cdef readonly Piece piece
    cdef readonly unsigned long long changes
    cdef public bint sinks

    cdef const Pose* pose(self) except NULL
    cdef bint put(self, Piece piece, Position at) except -1
    cdef void read_kinds(self) noexcept

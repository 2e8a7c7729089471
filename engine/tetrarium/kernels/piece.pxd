cimport cython

from .grid cimport Position, Shape


@cython.final
cdef class Piece:
    cdef Shape shape
    cdef unsigned char kind
    cdef readonly str name
    cdef readonly tuple poses
    cdef list known_placements  # by rotation, row and column; None until it is first asked for

    cdef tuple cells_at(self, Position at)
    cdef object placement_at(self, Position at)
    cdef object build_placement(self, int number)


cdef inline Position spawn_position(const Shape* shape, int rotation) noexcept nogil:
    return Position(
        rotation, shape.spawn_x + shape.poses[rotation].left, shape.spawn_y + shape.poses[rotation].bottom
    )

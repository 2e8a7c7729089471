cimport cython

from .grid cimport Position, Shape


@cython.final
cdef class Piece:
    cdef Shape shape
    cdef unsigned char kind
    cdef readonly str name
    cdef readonly tuple poses
    cdef list known_placements

    cdef tuple cells_at(self, Position at)
    cdef object placement_at(self, Position at)


cdef inline Position spawn_position(const Shape* shape, int rotation) noexcept nogil:
    return Position(
        rotation, shape.spawn_x + shape.poses[rotation].left, shape.spawn_y + shape.poses[rotation].bottom
    )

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
    cdef object build_placement(self, int number)


cdef inline object numbered_placement(Piece piece, int number):
    # They are numbered by rotation, row and column. Each is built once, which costs many times what finding it does.
    placement = piece.known_placements[number]
    return piece.build_placement(number) if placement is None else placement


cdef inline Position spawn_position(const Shape* shape, int rotation) noexcept nogil:
    return Position(
        rotation, shape.spawn_x + shape.poses[rotation].left, shape.spawn_y + shape.poses[rotation].bottom
    )

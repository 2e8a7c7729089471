"""Where a field's falling piece can come to rest, and the keys that take it there."""

from cpython.list cimport PyList_New
from cpython.ref cimport Py_XINCREF, PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport uint64_t
from libc.string cimport memset

from .bits cimport lowest_bit, popcount
from .flood cimport Places, find_places
from .grid cimport MAX_HEIGHT, MAX_POSITIONS, MAX_WIDTH, Grid, Position, Shape, fits, landing_row, try_turn
from .packed cimport Stack, pack
from .piece cimport Piece
from .playfield cimport Field


# Among paths of equal length the search prefers this order, so a piece is steered before it is lowered.
cdef enum Key:
    CW
    CCW
    HALF
    LEFT
    RIGHT
    SOFT_DROP
    KEY_COUNT

cdef tuple KEY_NAMES = ("cw", "ccw", "half", "left", "right", "soft_drop")

cdef struct Step:
    Position at
    int parent
    int key


def placements(Field field not None, /):
    """Every place where the falling piece can rest, tucks and kicks included.

    The piece may shift, fall a row at a time and turn. Places that cover the same cells count once. Gravity and
    lock delay play no part. Raises ValueError if no piece is falling.

    >>> field = Field(width=4)
    >>> field.spawn(Piece("O", ["##", "##"], kicks={}, field_width=4, spawn_row=18))
    True
    >>> [place.x for place in placements(field)]
    [0, 1, 2]
    """
    field.pose()
    cdef Piece piece = field.piece
    cdef Stack stack
    cdef Places places
    pack(&field.layout, &field.grid, &stack)
    find_places(&field.layout, &piece.shape, &stack, field.at, &places)
    return list_of(piece, &places, field.layout.rows * field.layout.width)


cdef inline list list_of(Piece piece, const Places* places, int span):
    cdef int count = 0, r, i, first, number
    cdef uint64_t word
    for r in range(piece.shape.footprints):
        for i in range(places.count):
            count += popcount(places.words[i][r])
    cdef list found = PyList_New(count)
    # Through pointers: Cython's checks and reference counting would take longer than the flood does.
    cdef PyObject** items = PySequence_Fast_ITEMS(found)
    cdef PyObject** known = PySequence_Fast_ITEMS(piece.known_placements)
    count = 0
    for r in range(piece.shape.footprints):
        for i in range(places.count):
            word, first = places.words[i][r], r * MAX_HEIGHT * piece.shape.field_width + i * span
            while word:
                number = first + lowest_bit(word)
                if known[number] == <PyObject*>None:
                    piece.build_placement(number)
                Py_XINCREF(known[number])
                items[count] = known[number]
                word &= word - 1
                count += 1
    return found


def keys_to(Field field not None, placement):
    """The fewest taps that lock the falling piece at a placement, ending in "hard_drop"; None if none do.

    >>> field = Field(width=4)
    >>> field.spawn(Piece("O", ["##", "##"], kicks={}, field_width=4, spawn_row=18))
    True
    >>> keys_to(field, placements(field)[0])
    ['left', 'hard_drop']
    """
    cdef Position goal = Position(placement[0], placement[1], placement[2])
    field.pose()
    cdef Step steps[MAX_POSITIONS]
    cdef int last = search(&field.grid, &field.piece.shape, field.at, goal, steps)
    if last < 0:
        return None
    keys = ["hard_drop"]
    while last:
        keys.append(KEY_NAMES[steps[last].key])
        last = steps[last].parent
    keys.reverse()
    return keys


cdef inline bint press(const Grid* grid, const Shape* shape, Position* at, int key) noexcept nogil:
    if key <= HALF:
        return try_turn(grid, shape, at, 1 if key == CW else 3 if key == CCW else 2) >= 0
    at.x += (key == RIGHT) - (key == LEFT)
    at.y -= key == SOFT_DROP
    return fits(grid, &shape.poses[at.rotation], at.x, at.y)


cdef int search(
    const Grid* grid, const Shape* shape, Position start, Position goal, Step* steps
) noexcept nogil:
    # Breadth first. Returns the index of the first step from which a hard drop lands on the goal, or -1.
    cdef char seen[4][MAX_HEIGHT][MAX_WIDTH]
    cdef int same = shape.footprints - 1, current = 0, count = 1, key
    cdef Position at
    memset(seen, 0, sizeof(seen))
    seen[start.rotation][start.y][start.x] = 1
    steps[0].at = start
    while current < count:
        at = steps[current].at
        if (
            at.x == goal.x
            and at.rotation & same == goal.rotation & same
            and landing_row(grid, &shape.poses[at.rotation], at.x, at.y) == goal.y
        ):
            return current
        for key in range(<int>KEY_COUNT):
            at = steps[current].at
            if press(grid, shape, &at, key) and not seen[at.rotation][at.y][at.x]:
                seen[at.rotation][at.y][at.x] = 1
                steps[count].at, steps[count].parent, steps[count].key = at, current, key
                count += 1
        current += 1
    return -1

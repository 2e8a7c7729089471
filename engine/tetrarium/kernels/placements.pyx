"""Where a field's falling piece can come to rest, and the keys that take it there."""

from cpython.list cimport PyList_New
from cpython.ref cimport Py_XINCREF, PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport uint64_t

from .bits cimport lowest_bit, popcount
from .flood cimport Places, find_places
from .grid cimport MAX_HEIGHT, MAX_POSITIONS, Position, landing_row
from .packed cimport Stack, pack
from .piece cimport Piece
from .playfield cimport Field
from .route cimport (
    ANYHOW,
    DOWN,
    EVERY_KEY,
    HALF,
    KEY_COUNT,
    KICKED,
    SINKS,
    UNTURNED,
    Goal,
    Route,
    Walk,
    begin_walk,
    find_route,
    kick_between,
    press,
    reachable_places,
    rests,
    shortest_route,
    visit,
)


cdef tuple KEY_NAMES = ("cw", "ccw", "half", "left", "right", "soft_drop")


def placements(Field field not None, /):
    """Every place where the falling piece can rest, tucks and kicks included.

    The piece may shift, fall a row at a time and turn. Places that cover the same cells count once. Gravity and
    lock delay play no part, unless the field `sinks`. Raises ValueError if no piece is falling.

    >>> field = Field(width=4)
    >>> field.spawn(Piece("O", ["##", "##"], kicks={}, field_width=4, spawn_row=18))
    True
    >>> [place.x for place in placements(field)]
    [0, 1, 2]
    """
    field.pose()
    if field.sinks:
        return sunken_placements(field)
    cdef Piece piece = field.piece
    cdef Stack stack
    cdef Places places
    pack(&field.layout, &field.grid, &stack)
    find_places(&field.layout, &piece.shape, &stack, field.at, &places)
    return list_of(piece, &places, field.layout.rows * field.layout.width)


cdef list sunken_placements(Field field):
    cdef Piece piece = field.piece
    cdef Position found[MAX_POSITIONS]
    cdef int count = reachable_places(&field.grid, &piece.shape, EVERY_KEY | SINKS, field.at, found)
    return [piece.placement_at(found[i]) for i in range(count)]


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

    If the placement has a `kick`, the last move is that turn where it can be. Its `hold` plays no part.

    >>> field = Field(width=4)
    >>> field.spawn(Piece("O", ["##", "##"], kicks={}, field_width=4, spawn_row=18))
    True
    >>> keys_to(field, placements(field)[0])
    ['left', 'hard_drop']
    """
    cdef Goal goal = goal_of(placement, getattr(placement, "kick", None), False)
    cdef Route route
    field.pose()
    cdef int freedom = EVERY_KEY | SINKS if field.sinks else EVERY_KEY
    if not shortest_route(&field.grid, &field.piece.shape, freedom, field.at, &goal, &route):
        return None
    return [KEY_NAMES[route.keys[i]] for i in range(route.length)] + ["hard_drop"]


def route_to(Field field not None, placement, kick, bint unturned, int freedom):
    """The keys before the drop, numbered as in route.pxd; None if there is no way.

    The last move is a turn with this `kick`, or if `unturned` is no turn, wherever there is a choice.
    """
    cdef Goal goal = goal_of(placement, kick, unturned)
    cdef Route route
    field.pose()
    if not find_route(&field.grid, &field.piece.shape, freedom, field.at, &goal, &route):
        return None
    return route.keys[:route.length]


cdef Goal goal_of(placement, kick, bint unturned) except *:
    cdef int rotation = placement[0]
    cdef Goal goal
    goal.at = Position(rotation & 3, placement[1], placement[2])
    goal.arrival, goal.kick_x, goal.kick_y = UNTURNED if unturned else ANYHOW, 0, 0
    if kick is not None:
        goal.arrival, goal.kick_x, goal.kick_y = KICKED, kick[0], kick[1]
    return goal


def arrivals(Field field not None, int freedom):
    """Each way in which the falling piece can come to rest: its placement, its rotation, and the kick or None."""
    field.pose()
    cdef Piece piece = field.piece
    cdef Walk walk
    cdef Position at
    cdef int current = 0, key, move
    cdef dict found = {}  # the ways, each once, in the order in which they were met
    if rests(&field.grid, &piece.shape, field.at):
        found[piece.placement_at(field.at), field.at.rotation, None] = None
    begin_walk(&walk, field.at)
    while current < walk.count:
        at = walk.steps[current].at
        if not freedom >> DOWN & 1 and not rests(&field.grid, &piece.shape, at):  # it can still be dropped
            at.y = landing_row(&field.grid, &piece.shape.poses[at.rotation], at.x, at.y)
            found[piece.placement_at(at), at.rotation, None] = None
        for key in range(<int>KEY_COUNT):
            at = walk.steps[current].at
            move = press(&field.grid, &piece.shape, freedom, &at, key)
            if move < 0:
                continue
            visit(&walk, at, current, key)
            if rests(&field.grid, &piece.shape, at):
                kick = None
                if move <= HALF:
                    kick = kick_between(&piece.shape, walk.steps[current].at, at)
                found[piece.placement_at(at), at.rotation, kick] = None
        current += 1
    return list(found)

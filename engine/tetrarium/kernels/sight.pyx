"""Sight in four dimensions. All 16 orthants mirror one ray graph, and are walked at once as the bits of a word."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport calloc, free, llabs

from .bits cimport lowest_bit

import operator

import numpy as np

from .rays import ray_graph


cdef enum:
    MAX_RADIUS = 10
    GLIMPSED = 1
    SEEN = 2
    EVERY_ORTHANT = 0xFFFF

cdef struct Spot:
    uint8_t offset[4]
    uint16_t nearer[4]
    uint16_t distinct   # the orthants that do not repeat another's cell, as those on an axis plane do
    int node, nodes_end

cdef struct Light:
    uint16_t passes     # some ray goes on through this cell
    uint16_t near[5]    # [k]: a seen, clear cell lies at most one step nearer along each of the first k axes

cdef struct Mirrors:
    # Where each distance from the eye leads along each axis, forwards and backwards.
    Py_ssize_t steps[4][2][MAX_RADIUS + 1]
    uint16_t outside[4][MAX_RADIUS + 1]


@cython.final
cdef class _Graph:
    cdef Spot* spots
    cdef int (*parents)[4]
    cdef int spot_count, node_count

    def __cinit__(self, int radius):
        cdef int i, axis
        if not 0 <= radius <= MAX_RADIUS:
            raise ValueError(f"the radius must be 0 to {MAX_RADIUS}, not {radius}")
        cells, parents = ray_graph(radius)
        self.spot_count, self.node_count = len(cells), len(parents)
        self.spots = <Spot*>calloc(self.spot_count, sizeof(Spot))
        self.parents = <int (*)[4]>calloc(self.node_count, sizeof(int[4]))
        if self.spots == NULL or self.parents == NULL:
            raise MemoryError
        for i, (offset, nearer, node, nodes_end) in enumerate(cells):
            self.spots[i].node, self.spots[i].nodes_end = node, nodes_end
            self.spots[i].distinct = EVERY_ORTHANT
            for axis in range(4):
                self.spots[i].offset[axis], self.spots[i].nearer[axis] = offset[axis], nearer[axis]
                if offset[axis] == 0:
                    self.spots[i].distinct &= ~backwards(axis)
        for i, own in enumerate(parents):
            for axis in range(len(own)):
                self.parents[i][axis] = own[axis]

    def __dealloc__(self):
        free(self.spots)
        free(self.parents)


cdef dict graphs = {}


cdef inline uint16_t backwards(int axis) noexcept nogil:
    # The orthants that run backwards along an axis.
    return 0xAAAA if axis == 0 else 0xCCCC if axis == 1 else 0xF0F0 if axis == 2 else 0xFF00


def field_of_view(opaque, eye, radius):
    """What can be seen from `eye` in a 4D array that is true where sight is blocked; outside it, sight is.

    Returns a uint8 array of side 2 × radius + 1, centred on the eye: 0 hidden, 1 glimpsed, 2 seen.
    """
    cdef const uint8_t[:, :, :, ::1] blocked = as_map(opaque)
    cdef int reach = max(-1, min(operator.index(radius), MAX_RADIUS + 1)), side = 2 * reach + 1, axis, k, back
    if not 0 <= reach <= MAX_RADIUS:
        raise ValueError(f"the radius must be 0 to {MAX_RADIUS}, not {radius}")
    cdef Py_ssize_t at[4]
    read_cell(at, eye, blocked)
    if reach not in graphs:
        graphs[reach] = _Graph(reach)
    cdef _Graph graph = graphs[reach]
    cdef Mirrors source, target
    cdef Py_ssize_t n
    for axis in range(4):
        for k in range(reach + 1):
            source.outside[axis][k] = 0
            for back in range(2):
                n = at[axis] - k if back else at[axis] + k
                if not 0 <= n < blocked.shape[axis]:
                    source.outside[axis][k] |= backwards(axis) if back else ~backwards(axis)
                    n = at[axis]
                source.steps[axis][back][k] = n * blocked.strides[axis]
                target.steps[axis][back][k] = (reach - k if back else reach + k) * side ** <unsigned>(3 - axis)
    view = np.zeros((side, side, side, side), np.uint8)
    cdef uint8_t[:, :, :, ::1] out = view
    cdef const uint8_t* first = &blocked[0, 0, 0, 0]
    cdef uint8_t* written = &out[0, 0, 0, 0]
    cdef uint16_t* reached = <uint16_t*>calloc(graph.node_count, sizeof(uint16_t))
    cdef Light* lights = <Light*>calloc(graph.spot_count, sizeof(Light))
    try:
        if reached == NULL or lights == NULL:
            raise MemoryError
        with nogil:
            shine(graph.spots, graph.spot_count, graph.parents, first, &source, written, &target, reached, lights)
    finally:
        free(reached)
        free(lights)
    return view


cdef object as_map(opaque):
    array = np.asarray(opaque)
    if array.ndim != 4 or not array.size or array.dtype.kind not in "biuf":
        raise ValueError(f"the map must be a 4D array of truth values with some cells, not of shape {array.shape}")
    return np.ascontiguousarray(array, bool).view(np.uint8)


cdef void read_cell(Py_ssize_t* at, cell, const uint8_t[:, :, :, ::1] blocked) except *:
    numbers = [operator.index(n) for n in cell]
    if len(numbers) != 4 or not all([0 <= numbers[axis] < blocked.shape[axis] for axis in range(4)]):
        raise ValueError(f"{tuple(numbers)} is not a cell of the map")
    for axis in range(4):
        at[<int>axis] = numbers[axis]


cdef inline void mirror(const Mirrors* mirrors, const Spot* spot, Py_ssize_t* low, Py_ssize_t* high) noexcept nogil:
    # Orthant s is at low[s & 3] + high[s >> 2].
    cdef int s
    for s in range(4):
        low[s] = mirrors.steps[0][s & 1][spot.offset[0]] + mirrors.steps[1][s >> 1][spot.offset[1]]
        high[s] = mirrors.steps[2][s & 1][spot.offset[2]] + mirrors.steps[3][s >> 1][spot.offset[3]]


cdef inline uint16_t clear_orthants(const uint8_t* blocked, const Mirrors* source, const Spot* spot) noexcept nogil:
    cdef Py_ssize_t low[4]
    cdef Py_ssize_t high[4]
    cdef unsigned shut = 0
    cdef int s
    mirror(source, spot, low, high)
    for s in range(16):
        shut |= <unsigned>(blocked[low[s & 3] + high[s >> 2]] != 0) << s
    for s in range(4):
        shut |= source.outside[s][spot.offset[s]]
    return <uint16_t>~shut


cdef inline uint16_t any_parent(const uint16_t* reached, const int* parents) noexcept nogil:
    return reached[parents[0]] | reached[parents[1]] | reached[parents[2]] | reached[parents[3]]


cdef void shine(
    const Spot* spots, int count, int (*parents)[4], const uint8_t* blocked, const Mirrors* source,
    uint8_t* out, const Mirrors* target, uint16_t* reached, Light* lights,
) noexcept nogil:
    cdef const Spot* spot
    cdef Light* light
    cdef Py_ssize_t low[4]
    cdef Py_ssize_t high[4]
    cdef uint16_t arrives, clear, seen, beside, near
    cdef unsigned shown
    cdef int i, axis, node, s
    reached[1] = lights[1].passes = EVERY_ORTHANT
    for axis in range(5):
        lights[1].near[axis] = EVERY_ORTHANT
    mirror(target, &spots[1], low, high)
    out[low[0] + high[0]] = SEEN
    for i in range(2, count):
        spot, light = &spots[i], &lights[i]
        arrives = beside = near = seen = 0
        for axis in range(4):
            arrives |= lights[spot.nearer[axis]].passes
            beside |= lights[spot.nearer[axis]].near[0]
            near |= lights[spot.nearer[axis]].near[axis]
        if not (arrives | near):
            continue
        clear = clear_orthants(blocked, source, spot)
        seen = any_parent(reached, parents[spot.node])
        if arrives & clear:
            for node in range(spots[i - 1].nodes_end, spot.nodes_end):
                reached[node] = any_parent(reached, parents[node]) & clear
                light.passes |= reached[node]
        light.near[0] = seen & clear
        for axis in range(4):
            light.near[axis + 1] = light.near[axis] | lights[spot.nearer[axis]].near[axis]
        # A clear cell is glimpsed from beside it; a wall also from its edges and corners.
        shown = seen | beside | near & ~clear
        mirror(target, spot, low, high)
        if seen == EVERY_ORTHANT:
            for s in range(16):
                out[low[s & 3] + high[s >> 2]] = SEEN
            continue
        shown &= spot.distinct
        while shown:
            s = lowest_bit(shown)
            shown &= shown - 1
            out[low[s & 3] + high[s >> 2]] = SEEN if seen >> s & 1 else GLIMPSED


def lines_of_sight(opaque, eye, cells):
    """For each row of `cells`, whether it and `eye` see each other, by one ray of its own."""
    cdef const uint8_t[:, :, :, ::1] blocked = as_map(opaque)
    cdef const long long[:, ::1] targets = np.ascontiguousarray(cells, np.longlong).reshape(-1, 4)
    cdef Py_ssize_t at[4]
    cdef Py_ssize_t offset[4]
    cdef Py_ssize_t strides[4]
    cdef Py_ssize_t i
    cdef int axis
    read_cell(at, eye, blocked)
    answers = np.zeros(targets.shape[0], np.uint8)
    cdef uint8_t[::1] out = answers
    for i in range(targets.shape[0]):
        for axis in range(4):
            if not 0 <= targets[i, axis] < blocked.shape[axis] or llabs(targets[i, axis] - at[axis]) > 10_000:
                raise ValueError(f"row {i} is not a cell of the map within 10,000 of the eye")
            offset[axis] = targets[i, axis] - at[axis]
            strides[axis] = blocked.strides[axis] if offset[axis] >= 0 else -blocked.strides[axis]
        out[i] = ray_is_clear(&blocked[at[0], at[1], at[2], at[3]], offset, strides)
    return answers.view(bool)


cdef bint ray_is_clear(const uint8_t* here, const Py_ssize_t* offset, const Py_ssize_t* strides) noexcept nogil:
    cdef long long due[4]
    cdef long long period[4]
    cdef long long common = 1, soonest, left = 0
    cdef int axis, crossing
    for axis in range(4):
        common *= max(1, llabs(offset[axis]))
        left += llabs(offset[axis])
    for axis in range(4):
        due[axis] = common // llabs(offset[axis]) if offset[axis] else 4 * common
        period[axis] = 2 * due[axis]
    while left:
        soonest, crossing = min(due[0], due[1], due[2], due[3]), 0
        for axis in range(4):
            crossing |= <int>(due[axis] == soonest) << axis
        if not gets_round(here, crossing, strides):
            return False
        for axis in range(4):
            if crossing >> axis & 1:
                due[axis] += period[axis]
                here += strides[axis]
                left -= 1
        if left and here[0]:
            return False
    return True


cdef bint gets_round(const uint8_t* here, int axes, const Py_ssize_t* strides) noexcept nogil:
    # Whether some order of single steps passes an edge or corner through clear cells.
    cdef int axis
    if not axes & (axes - 1):
        return True
    for axis in range(4):
        if axes >> axis & 1 and not here[strides[axis]]:
            if gets_round(here + strides[axis], axes ^ 1 << axis, strides):
                return True
    return False

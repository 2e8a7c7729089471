"""Sight in four dimensions: a whole field of view, or single rays."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport calloc, free, llabs
from libc.string cimport memset

from .lighting cimport EYE, MAX_RADIUS, NO_CELLS, Graph, Light, Link, Look, Parents, Row, cast_rays, place_eye, show_row

import operator

import numpy as np

from .rays import ray_graph


@cython.final
cdef class _GraphOwner:
    cdef Graph graph

    def __cinit__(self, int radius):
        cdef Graph* graph = &self.graph
        cdef Row* row = NULL
        cdef int i, axis, steps, forked = 0
        if not 0 <= radius <= MAX_RADIUS:
            raise ValueError(f"the radius must be 0 to {MAX_RADIUS}, not {radius}")
        cells, nodes = ray_graph(radius)
        number = {cell: index for index, cell in enumerate(cells, NO_CELLS)}
        graph.radius, graph.cell_count, graph.node_count = radius, NO_CELLS + len(cells), EYE + len(nodes)
        graph.rows = <Row*>allocate(len(cells), sizeof(Row))
        graph.entries = <Parents*>allocate(graph.cell_count, sizeof(Parents))
        graph.parents = <Parents*>allocate(graph.node_count, sizeof(Parents))
        graph.links = <Link*>allocate(graph.node_count, sizeof(Link))
        for cell, i in number.items():
            read_parents(&graph.entries[i], cells[cell])
            if cell[3] == 0:
                row = &graph.rows[graph.row_count]
                graph.row_count += 1
                row.first, row.steps = i, sum(cell)
                for axis in range(3):
                    row.offset[axis] = cell[axis]
                    row.nearer[axis] = number.get((*cell[:axis], cell[axis] - 1, *cell[axis + 1:]), 0)
            row.length += 1
        for i, (cell, parents) in enumerate(nodes, EYE):
            graph.links[i].cell, steps = number[cell], sum(cell)
            graph.ends[steps] = i + 1
            if len(parents) == 1:
                graph.links[i].parent = parents[0]
                graph.forks[steps] = i + 1
            elif parents:
                read_parents(&graph.parents[forked], parents)
                forked += 1

    def __dealloc__(self):
        free(self.graph.rows)
        free(self.graph.entries)
        free(self.graph.parents)
        free(self.graph.links)


cdef dict graphs = {}


cdef void* allocate(size_t count, size_t size) except NULL:
    cdef void* zeros = calloc(count, size)
    if zeros == NULL:
        raise MemoryError
    return zeros


cdef void read_parents(Parents* parents, tuple given) except *:
    cdef int i
    for i in range(len(given)):
        parents.of[i] = given[i]


def field_of_view(opaque, eye, radius):
    """What can be seen from `eye` in a 4D array that is true where sight is blocked; outside it, sight is.

    Returns a uint8 array of side 2 × radius + 1, centred on the eye: 0 hidden, 1 glimpsed, 2 seen. Raises
    ValueError unless the radius is 0 to 10.

    >>> import numpy as np
    >>> opaque = np.zeros((9, 9, 9, 9), bool)
    >>> opaque[4, 4, 4, 5] = True
    >>> field_of_view(opaque, eye=(4, 4, 4, 4), radius=3)[3, 3, 3].tolist()
    [2, 2, 2, 2, 2, 0, 0]
    """
    cdef const uint8_t[:, :, :, ::1] blocked = as_map(opaque)
    cdef int reach = max(-1, min(operator.index(radius), MAX_RADIUS + 1)), side = 2 * reach + 1
    if not 0 <= reach <= MAX_RADIUS:
        raise ValueError(f"the radius must be 0 to {MAX_RADIUS}, not {radius}")
    cdef Py_ssize_t at[4]
    read_cell(at, eye, blocked)
    if reach not in graphs:
        graphs[reach] = _GraphOwner(reach)
    cdef _GraphOwner owner = graphs[reach]
    view = np.zeros((side, side, side, side), np.uint8)
    cdef uint8_t[:, :, :, ::1] out = view
    cdef Look look
    cdef int steps, i
    memset(&look, 0, sizeof(look))
    look.graph, look.blocked, look.view = &owner.graph, &blocked[0, 0, 0, 0], &out[0, 0, 0, 0]
    place_eye(&look, blocked.shape, at)
    try:
        look.clear = <uint16_t*>allocate(look.graph.cell_count, sizeof(uint16_t))
        look.lights = <Light*>allocate(look.graph.cell_count, sizeof(Light))
        look.reached = <uint16_t*>allocate(look.graph.node_count, sizeof(uint16_t))
        with nogil:
            steps = cast_rays(&look)
            for i in range(look.graph.row_count):
                show_row(&look, &look.graph.rows[i], steps)
    finally:
        free(look.clear)
        free(look.lights)
        free(look.reached)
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


def lines_of_sight(opaque, eye, cells):
    """For each row of `cells`, whether it and `eye` see each other, by one ray of its own.

    `opaque` is as for `field_of_view`. Raises ValueError for a cell that is outside it.

    >>> import numpy as np
    >>> opaque = np.zeros((9, 9, 9, 9), bool)
    >>> opaque[4, 4, 4, 5] = True
    >>> lines_of_sight(opaque, (4, 4, 4, 4), [(4, 4, 4, 0), (4, 4, 4, 7)]).tolist()
    [True, False]
    """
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
    cdef const uint8_t* here = &blocked[at[0], at[1], at[2], at[3]]
    cdef long long n
    with nogil:
        for i in range(targets.shape[0]):
            for axis in range(4):
                n = targets[i, axis]
                if not 0 <= n < blocked.shape[axis] or llabs(n - at[axis]) > 10_000:
                    raise ValueError(f"row {i} is not a cell of the map within 10,000 of the eye")
                offset[axis] = n - at[axis]
                strides[axis] = blocked.strides[axis] if offset[axis] >= 0 else -blocked.strides[axis]
            out[i] = ray_is_clear(here, offset, strides)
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

"""Movement under gravity in four dimensions. One step function serves play, travel and the proof of a level.

Cells are flat indices into a 4D array of flags. Directions are 0 to 7: minus, then plus, along each axis.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

import numpy as np


cpdef enum Flag:
    SOLID = 1
    WATER = 2
    LADDER = 4
    AVOID = 8       # searches do not end a step here
    UNKNOWN = 16
    UNSEEN = 32     # known only by a glimpse
    VISITED = 64
    GOAL = 128

cpdef enum Ability:
    WALKS = 1
    SWIMS = 2
    CLIMBS = 4

cdef enum:
    PERSON = 7
    UP = 0
    DOWN = 1
    BLOCKED = -1
    INTO_THE_UNKNOWN = -2
    FAR = 255


@cython.final
cdef class Terrain:
    """It reads the array that it is given, so changes to that show at once. Outside it all is solid."""

    cdef const uint8_t[::1] held
    cdef const uint8_t* flags
    cdef int size
    cdef int strides[8]
    cdef int32_t[::1] queue
    cdef uint8_t[::1] under, first_step

    def __cinit__(self, array):
        if not (isinstance(array, np.ndarray) and array.ndim == 4 and array.flags.c_contiguous):
            raise ValueError("the flags must be a contiguous 4D array")
        if not 0 < array.size <= 1 << 24:
            raise ValueError(f"a level has 1 to {1 << 24} cells, not {array.size}")
        self.held = np.asarray(array).reshape(-1)
        self.flags, self.size = &self.held[0], self.held.shape[0]
        cdef int axis, stride = 1
        for axis in range(3, -1, -1):
            self.strides[2 * axis], self.strides[2 * axis + 1] = -stride, stride
            stride *= np.asarray(array).shape[axis]
        self.queue = np.empty(self.size, np.int32)
        self.under = np.empty(self.size, np.uint8)
        self.first_step = np.empty(self.size, np.uint8)

    cdef inline int at(self, int cell) noexcept nogil:
        return self.flags[cell] if 0 <= cell < self.size else SOLID

    cdef int checked(self, int cell) except -1:
        if not 0 <= cell < self.size:
            raise ValueError(f"{cell} is not a cell of the level")
        return cell

    cdef int32_t[::1] checked_cells(self, cells):
        given = np.array(cells, np.int64).reshape(-1)
        for cell in given[(given < 0) | (given >= self.size)]:
            raise ValueError(f"{cell} is not a cell of the level")
        return given.astype(np.int32)

    cdef inline bint has_air(self, int cell) noexcept nogil:
        return not self.at(cell) & WATER or not self.at(cell + self.strides[UP]) & (SOLID | WATER | UNKNOWN)

    cdef inline int fallen(self, int cell, int abilities) noexcept nogil:
        cdef int holds = WATER | (LADDER if abilities & CLIMBS else 0)
        while not self.at(cell) & (holds | UNKNOWN) and not self.at(cell + self.strides[DOWN]) & SOLID:
            cell += self.strides[DOWN]
        return INTO_THE_UNKNOWN if self.at(cell) & UNKNOWN else cell

    cdef inline int entered(self, int cell, int direction, int abilities) noexcept nogil:
        # The cell that a step leads into, before any fall. Walking into a wall climbs it, if it is a ledge.
        cdef int target = cell + self.strides[direction], up = self.strides[UP]
        cdef bint wet = self.at(cell) & WATER
        if wet and not abilities & SWIMS or direction == UP and not (wet or abilities & CLIMBS):
            return BLOCKED
        if self.at(target) & SOLID:
            if direction <= DOWN or not abilities & CLIMBS or self.at(cell + up) & SOLID:
                return BLOCKED
            if self.at(cell + up) & UNKNOWN:
                return INTO_THE_UNKNOWN
            target += up
        if self.at(target) & SOLID or not (abilities & WALKS or self.at(target) & WATER):
            return BLOCKED
        return target

    cdef inline int stepped(self, int cell, int direction) noexcept nogil:
        cdef int target = self.entered(cell, direction, PERSON)
        if target < 0:
            return target
        if target != cell + self.strides[direction] and self.at(target) & WATER:
            return BLOCKED  # a ledge under water takes one step up but two back, and dives must be reversible
        target = self.fallen(target, PERSON)
        return BLOCKED if target >= 0 and self.flags[target] & AVOID else target

    def neighbour(self, int cell, int direction):
        return self.checked(cell) + self.strides[direction & 7]

    def step(self, int cell, int direction, int abilities=PERSON):
        """The cell that a step enters, before any fall; None if it is blocked."""
        cdef int target = self.entered(self.checked(cell), direction & 7, abilities)
        return None if target < 0 else target

    def fall(self, int cell, int abilities=PERSON):
        """Where something comes to rest; None if that is not known. Water stops a fall."""
        cdef int rest = self.fallen(self.checked(cell), abilities)
        return None if rest < 0 else rest

    def breathes(self, int cell, /):
        return self.has_air(self.checked(cell))

    def survey(self, starts, bint diving):
        """The fewest steps from any of `starts` to each cell, up to 254; 255 where a person cannot get."""
        distances = np.full(self.size, FAR, np.uint8)
        cdef uint8_t[::1] steps = distances
        cdef int32_t[::1] queue = np.empty(self.size, np.int32)
        cdef int head = 0, count = 0, cell, direction, target
        for cell in self.checked_cells(starts):
            if steps[cell]:
                steps[cell], queue[count] = 0, cell
                count += 1
        with nogil:
            while head < count:
                cell = queue[head]
                head += 1
                for direction in range(8):
                    target = self.stepped(cell, direction)
                    if target >= 0 and steps[target] == FAR and (diving or self.has_air(target)):
                        steps[target], queue[count] = min(steps[cell] + 1, FAR - 1), target
                        count += 1
        return distances

    def leading_to(self, int goal, cells):
        """Which of `cells` a person can walk from to `goal` without leaving them, as an array of truth values."""
        cdef const int32_t[::1] members = self.checked_cells(cells)
        cdef int32_t[::1] newest = np.full(self.size, -1, np.int32)  # of the steps that end on each cell
        cdef int32_t[::1] earlier = np.empty(8 * members.shape[0], np.int32)
        cdef int32_t[::1] queue = np.empty(self.size, np.int32)
        cdef int edge, target, head = 0, count = 1
        found = np.zeros(self.size, np.uint8)
        cdef uint8_t[::1] leads = found
        leads[self.checked(goal)], queue[0] = 1, goal
        with nogil:
            for edge in range(8 * members.shape[0]):
                target = self.stepped(members[edge >> 3], edge & 7)
                if target >= 0:
                    earlier[edge], newest[target] = newest[target], edge
            while head < count:
                edge = newest[queue[head]]
                head += 1
                while edge >= 0:
                    target, edge = members[edge >> 3], earlier[edge]
                    if not leads[target]:
                        leads[target], queue[count] = 1, target
                        count += 1
        return found.view(bool)

    def first_move(self, int start, int submerged, int deepest, bint explore, bint surface=False):
        """The direction of the nearest GOAL; or with `explore`, of anything new; or with `surface`, of air.

        No dive on the way, counting the `submerged` steps so far, is longer than `deepest`. None if there is none.
        """
        cdef int head = 0, waiting = 1, cell = self.checked(start), direction, target, depth
        cdef uint8_t* under = &self.under[0]  # the shallowest that each cell has been reached at
        deepest = min(deepest, FAR - 1)
        memset(under, FAR, self.size)
        under[start], self.queue[0] = max(0, min(submerged, FAR - 1)), start
        while waiting:
            cell = self.queue[head]
            head, waiting = (head + 1) % self.size, waiting - 1
            if cell != start and (self.has_air(cell) if surface else self.is_goal(cell, explore)):
                return self.first_step[cell]
            for direction in range(8):
                target = self.stepped(cell, direction)
                if target < 0 or target == start or waiting == self.size:
                    continue
                depth = 0 if self.has_air(target) else under[cell] + 1
                if depth < under[target] and depth <= deepest:
                    under[target] = depth
                    self.first_step[target] = direction if cell == start else self.first_step[cell]
                    self.queue[(head + waiting) % self.size] = target
                    waiting += 1
        return None

    cdef inline bint is_goal(self, int cell, bint explore) noexcept nogil:
        cdef int direction, flags = self.flags[cell]
        if flags & GOAL:
            return True
        if explore and not flags & VISITED:
            for direction in range(8):
                if flags & UNSEEN or self.stepped(cell, direction) == INTO_THE_UNKNOWN:
                    return True
        return False

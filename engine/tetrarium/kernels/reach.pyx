"""Movement under gravity in four dimensions. One step function serves play, travel and the proof of a level.

Cells are flat indices into a 4D array of flags. Directions are 0 to 7: minus, then plus, along each axis.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t

import numpy as np


cdef enum:
    SETTLED = 256  # see spread_dry
    ALL_SETTLED = 255 * SETTLED

cpdef enum Seek:
    GOALS = 1
    NEW_LAND = 2
    NEW_WATER = 4
    AIR = 8
    LAND = 16


@cython.final
cdef class Terrain:
    """It reads the array that it is given, so changes to that show at once. Outside it all is solid."""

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
        # A cell under water is tried again when it is reached by a shorter dive.
        self.trail = np.empty((3 * self.size, 2), np.int32)
        self.under = np.full(self.size, FAR, np.uint8)

    cdef inline int at(self, int cell) noexcept nogil:
        return self.flags[cell] if 0 <= cell < self.size else SOLID

    cdef int checked(self, int cell) except -1:
        if not 0 <= cell < self.size:
            raise ValueError(f"{cell} is not a cell of the level")
        return cell

    cdef inline bint has_air(self, int cell) noexcept nogil:
        return not self.at(cell) & WATER or not self.at(cell + self.strides[UP]) & (SOLID | WATER | UNKNOWN)

    cdef int fallen(self, int cell, int abilities) noexcept nogil:
        cdef int holds = WATER | (LADDER if abilities & CLIMBS else 0)
        while not self.at(cell) & (holds | UNKNOWN) and not self.at(cell + self.strides[DOWN]) & SOLID:
            cell += self.strides[DOWN]
        return INTO_THE_UNKNOWN if self.at(cell) & UNKNOWN else cell

    cdef int entered(self, int cell, int direction, int abilities) noexcept nogil:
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
        cdef int target = cell + self.strides[direction]
        if direction > DOWN and not self.at(target) & (SOLID | UNKNOWN | AVOID):
            if self.at(target) & WATER or self.at(target + self.strides[DOWN]) & SOLID:
                return target  # the usual step, along a floor or through water
        target = self.entered(cell, direction, PERSON)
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

    def direction_to(self, int cell, int rest, int abilities=PERSON):
        """The direction of a step from `cell` that comes to rest at `rest`; None if there is none."""
        cdef int direction, target
        for direction in range(8):
            target = self.entered(self.checked(cell), direction, abilities)
            if target >= 0 and self.fallen(target, abilities) == rest:
                return direction
        return None

    def breathes(self, int cell, /):
        return self.has_air(self.checked(cell))

    def survey(self, int start, /):
        """Where a person can get from `start`, and whether there is a way back from all of it.

        The array has 0 for a cell that is reached without diving, the steps of the shortest dive from those for
        any other, up to 254, and 255 where a person cannot get.
        """
        depths = np.full(self.size, FAR, np.uint8)
        cdef uint8_t[::1] depth = depths
        cdef uint16_t[::1] walks = np.zeros(self.size, np.uint16)
        cdef int32_t[::1] queue = np.empty(self.size, np.int32)
        cdef int dry
        cdef bint returns
        queue[0] = self.checked(start)
        with nogil:
            dry = self.spread_dry(&depth[0], &walks[0], &queue[0])
            returns = self.spread_dives(&depth[0], &walks[0], &queue[0], dry)
        return depths, returns and self.all_lead_back(&depth[0], &walks[0], &queue[0], dry)

    cdef int spread_dry(self, uint8_t* depth, uint16_t* walks, int32_t* queue) noexcept nogil:
        # Lists the dry cells in `queue`, and counts them. Each gets a bit in `walks` for every direction in which a
        # step ends in the dry cell next door. The bit 8 higher is set for those too, and for steps that go nowhere:
        # that is nearly all of them, and they are not worked out again.
        cdef int head = 0, count = 1, cell, direction, target, plain
        depth[queue[0]] = 0
        while head < count:
            cell, plain = queue[head], 0
            head += 1
            for direction in range(8):
                target = self.stepped(cell, direction)
                if target < 0 or target == cell:
                    plain |= SETTLED << direction
                elif self.has_air(target):
                    if target == cell + self.strides[direction]:
                        plain |= (SETTLED | 1) << direction
                    if depth[target] == FAR:
                        depth[target], queue[count] = 0, target
                        count += 1
            walks[cell] = plain
        return count

    cdef bint spread_dives(self, uint8_t* depth, const uint16_t* walks, int32_t* queue, int dry) noexcept nogil:
        # A dive can be swum back if it is all in water. False if one finds a pocket of air that is cut off.
        cdef int head = 0, count = dry, cell, direction, target
        cdef bint pocket = False
        while head < count:
            cell = queue[head]
            head += 1
            if walks[cell] >= ALL_SETTLED:
                continue
            for direction in range(8):
                target = BLOCKED if walks[cell] >> direction & SETTLED else self.stepped(cell, direction)
                if target >= 0 and depth[target] == FAR:
                    depth[target], queue[count] = min(depth[cell] + 1, FAR - 1), target
                    count += 1
                    pocket |= self.has_air(target)
        return not pocket

    cdef int all_lead_back(self, const uint8_t* depth, const uint16_t* walks, const int32_t* cells, int dry) except -1:
        # Follows the steps between dry cells backwards from the first. Falls and climbs are listed by where they end.
        cdef int32_t[::1] newest = np.zeros(self.size, np.int32)  # counted from 1, so that 0 is none
        cdef int32_t[:, ::1] leaps = np.empty((8 * dry + 1, 2), np.int32)  # whence, and the one before to that cell
        cdef int32_t[::1] queue = np.empty(dry, np.int32)
        cdef uint8_t[::1] leads = np.zeros(self.size, np.uint8)
        cdef int index, cell, direction, other, leap = 0, head = 0, count = 1
        with nogil:
            for index in range(dry):
                cell = cells[index]
                if walks[cell] >= ALL_SETTLED:
                    continue
                for direction in range(8):
                    other = BLOCKED if walks[cell] >> direction & SETTLED else self.stepped(cell, direction)
                    if other >= 0 and depth[other] == 0:
                        leap += 1
                        leaps[leap, 0], leaps[leap, 1], newest[other] = cell, newest[other], leap
            leads[cells[0]], queue[0] = 1, cells[0]
            while head < count:
                cell = queue[head]
                head += 1
                for direction in range(8):
                    other = cell - self.strides[direction]
                    if 0 <= other < self.size and walks[other] >> direction & 1 and not leads[other]:
                        leads[other], queue[count] = 1, other
                        count += 1
                leap = newest[cell]
                while leap:
                    other, leap = leaps[leap, 0], leaps[leap, 1]
                    if not leads[other]:
                        leads[other], queue[count] = 1, other
                        count += 1
        return count == dry

    def route(self, int start, int seek, int submerged=0, int deepest=FAR, bint dry=False):
        """A person's shortest way to what `seek` names, as the cell after each step; None if there is none.

        No dive on the way, counting the `submerged` steps so far, is longer than `deepest`.
        A `dry` way enters no water at all.
        """
        cdef int head = 0, count = 1, cell, direction, target, depth
        cdef int32_t* trail = &self.trail[0, 0]
        cdef uint8_t* under = &self.under[0]  # the shallowest that each cell has been reached at
        trail[0], trail[1] = self.checked(start), -1
        under[start], deepest = max(0, min(submerged, FAR - 1)), min(deepest, FAR - 1)
        while head < count:
            cell = trail[2 * head]
            if cell != start and (
                seek & GOALS and self.flags[cell] & GOAL
                or seek & AIR and self.has_air(cell)
                or seek & LAND and not self.flags[cell] & WATER
                or seek & (NEW_WATER if self.flags[cell] & WATER else NEW_LAND) and self.is_new(cell)
            ):
                return self.finished(head, count)
            for direction in range(8):
                target = self.stepped(cell, direction)
                if target < 0 or target == start or count == 3 * self.size or dry and self.flags[target] & WATER:
                    continue
                depth = 0 if self.has_air(target) else under[cell] + 1
                if depth < under[target] and depth <= deepest:
                    under[target], trail[2 * count], trail[2 * count + 1] = depth, target, head
                    count += 1
            head += 1
        return self.finished(-1, count)

    def way(self, int start, int goal, int abilities, int farthest):
        """A creature's shortest way to `goal`, as `route` gives it, trying at most `farthest` cells.

        It heeds no trap, and keeps out of water unless it swims.
        """
        cdef int head = 0, count = 1, direction, target
        cdef int32_t* trail = &self.trail[0, 0]
        trail[0], trail[1] = self.checked(start), -1
        self.under[start] = 0
        while head < min(count, farthest):
            if trail[2 * head] == goal:
                return self.finished(head, count)
            for direction in range(8):
                target = self.entered(trail[2 * head], direction, abilities)
                target = self.fallen(target, abilities) if target >= 0 else BLOCKED
                if target >= 0 and self.under[target] and (abilities & SWIMS or not self.flags[target] & WATER):
                    self.under[target], trail[2 * count], trail[2 * count + 1] = 0, target, head
                    count += 1
            head += 1
        return self.finished(-1, count)

    def hides_something(self, int cell, /):
        """Whether a visit to the cell could show anything new."""
        return self.is_new(self.checked(cell))

    cdef list finished(self, int last, int count):
        # Clears what a search of `count` steps marked, and gives the way that ends with step `last`.
        cdef int index
        for index in range(count):
            self.under[self.trail[index, 0]] = FAR
        if last < 0:
            return None
        cells = []
        while last > 0:
            cells.append(self.trail[last, 0])
            last = self.trail[last, 1]
        return cells[::-1]

    cdef bint is_new(self, int cell) noexcept nogil:
        cdef int direction, flags = self.flags[cell]
        if not flags & VISITED:
            for direction in range(8):
                if flags & UNSEEN or self.stepped(cell, direction) == INTO_THE_UNKNOWN:
                    return True
        return False

"""Shapes and wells in four dimensions: turns, collision, layer clears, and the search for a place to land.

The axes are x, y, w and z, in that order, and z is up. A pose is `(orientation, x, y, w, z)`: an index into a
shape's orientations, and the lowest corner of the box round it. Actions are numbered as in `actions.STEPS`.
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

cdef enum:
    AXES = 4
    Z = 3
    MOST_CELLS = 4
    MOST_ORIENTATIONS = 192  # the rotations of a tesseract
    LONGEST_SIDE = 6
    TALLEST = 24
    VOLUME = LONGEST_SIDE * LONGEST_SIDE * LONGEST_SIDE * TALLEST
    KICK_COUNT = 89  # the offsets that are at most 2 long
    EMPTY = 46  # "."

    # Actions. Before DOWN come the six shifts, as twice the axis, plus one for the positive way.
    DOWN = 6
    FIRST_TURN = 7
    TURNS = 12
    NEXT = FIRST_TURN + TURNS
    PREVIOUS = NEXT + 1
    ACTIONS = PREVIOUS + 1

    # What the bot minds about a landing. Less is better.
    COST_OF_HEIGHT = 5  # for each cell, times its layer
    COST_OF_ROOF = 60  # for each cell that has nothing under it
    COST_OF_BURYING = 6  # for each empty cell anywhere under one
    COST_OF_PIT = 2  # for each empty cell beside one, times the empty cells under that
    GAIN_OF_CONTACT = 3  # for each side that touches a wall or a block
    GAIN_OF_CLEAR = 40

cdef struct Pose:
    int orientation
    int corner[AXES]

cdef struct Visit:  # of the search, to one pose
    Pose pose
    int parent
    int action

# Each turn takes its first axis to its second. Its neighbour undoes it.
cdef int[TURNS] TURN_FROM = [1, 0, 0, 3, 1, 3, 2, 0, 2, 1, 2, 3]
cdef int[TURNS] TURN_TO = [0, 1, 3, 0, 3, 1, 0, 2, 1, 2, 3, 2]
cdef int[KICK_COUNT][AXES] KICKS


cdef void list_kicks() noexcept nogil:
    """Nearest first. Among equals the lowest comes first, then the furthest ana, forward and left."""
    cdef int count = 0, squared, code, x, y, w, z
    for squared in range(5):
        for code in range(625):
            x, y, w, z = code % 5 - 2, code // 5 % 5 - 2, code // 25 % 5 - 2, code // 125 - 2
            if x * x + y * y + w * w + z * z == squared:
                KICKS[count][0], KICKS[count][1], KICKS[count][2], KICKS[count][3] = x, y, w, z
                count += 1


list_kicks()


cdef inline int coordinate(uint32_t form, int cell, int axis) noexcept nogil:
    # A form holds one orientation: a byte for each cell, the highest cell last, with two bits for each axis.
    return form >> (8 * cell + 2 * axis) & 3


cdef uint32_t form_of(int[AXES]* cells, int count) noexcept nogil:
    """The same cells give the same form, wherever they are and in whatever order."""
    cdef uint32_t[MOST_CELLS] codes = [0, 0, 0, 0]
    cdef uint32_t form = 0
    cdef int axis, i, j, least, rank
    for axis in range(AXES):
        least = cells[0][axis]
        for i in range(count):
            least = min(least, cells[i][axis])
        for i in range(count):
            codes[i] |= (cells[i][axis] - least) << 2 * axis
    for i in range(count):
        rank = 0
        for j in range(count):
            rank += codes[j] < codes[i]
        form |= codes[i] << 8 * rank
    return form


cdef uint32_t turned_form(uint32_t form, int count, int turn) noexcept nogil:
    cdef int[MOST_CELLS][AXES] cells
    cdef int i, axis
    for i in range(count):
        for axis in range(AXES):
            cells[i][axis] = coordinate(form, i, axis)
        cells[i][TURN_TO[turn]] = coordinate(form, i, TURN_FROM[turn])
        cells[i][TURN_FROM[turn]] = -coordinate(form, i, TURN_TO[turn])
    return form_of(cells, count)


cdef int index_in(const uint32_t* forms, int count, uint32_t form) noexcept nogil:
    """Gives `count` if the form is not there."""
    cdef int i = 0
    while i < count and forms[i] != form:
        i += 1
    return i


@cython.final
cdef class Shape:
    """One to four cells, each of four coordinates from 0 to 3, in every orientation that they can be turned to.

    The orientations are numbered from 0 to `orientations` - 1, the flattest first.
    """

    cdef readonly int orientations
    cdef int count
    cdef uint32_t[MOST_ORIENTATIONS] forms
    cdef unsigned char[MOST_ORIENTATIONS][AXES] spans  # the highest coordinate on each axis
    cdef unsigned char[MOST_ORIENTATIONS][TURNS] turned

    def __cinit__(self, tuple cells not None):
        cdef int[MOST_CELLS][AXES] given
        cdef int i, j, axis
        if not 1 <= len(cells) <= MOST_CELLS:
            raise ValueError("a shape has 1 to 4 cells")
        self.count = len(cells)
        for i in range(self.count):
            given[i] = cells[i]
            for axis in range(AXES):
                if not 0 <= given[i][axis] <= 3:
                    raise ValueError("a shape's coordinates are from 0 to 3")
            for j in range(i):
                if same_cell(given[j], given[i]):
                    raise ValueError("a shape's cells must differ")
        self.find_orientations(form_of(given, self.count))

    cdef void find_orientations(self, uint32_t first) noexcept nogil:
        cdef uint32_t[MOST_ORIENTATIONS] found
        cdef uint32_t form
        cdef int total = 1, i = 0, j, turn, axis, rank
        found[0] = first
        while i < total:
            for turn in range(TURNS):
                form = turned_form(found[i], self.count, turn)
                if index_in(found, total, form) == total:
                    found[total] = form
                    total += 1
            i += 1
        for i in range(total):
            rank = 0
            for j in range(total):
                rank += found[j] < found[i]
            self.forms[rank] = found[i]
        for i in range(total):
            for turn in range(TURNS):
                self.turned[i][turn] = index_in(self.forms, total, turned_form(self.forms[i], self.count, turn))
            for axis in range(AXES):
                for j in range(self.count):
                    self.spans[i][axis] = max(self.spans[i][axis], coordinate(self.forms[i], j, axis))
        self.orientations = total

    cdef Pose read(self, object given) except *:
        cdef int[AXES + 1] numbers = given
        cdef Pose pose
        cdef int axis
        pose.orientation = numbers[0]
        if not 0 <= pose.orientation < self.orientations:
            raise ValueError("the shape has no such orientation")
        for axis in range(AXES):
            pose.corner[axis] = numbers[axis + 1]
            if not -1000 <= pose.corner[axis] <= 1000:
                raise ValueError("a pose's coordinates are from -1000 to 1000")
        return pose

    def cells(self, pose):
        """The x, y, w and z of each cell in a pose."""
        cdef Pose at = self.read(pose)
        cdef int[MOST_CELLS][AXES] cells
        cdef int i, axis
        for i in range(self.count):
            for axis in range(AXES):
                cells[i][axis] = at.corner[axis] + coordinate(self.forms[at.orientation], i, axis)
        return [(cells[i][0], cells[i][1], cells[i][2], cells[i][3]) for i in range(self.count)]


cdef inline bint same_cell(const int* one, const int* other) noexcept nogil:
    return one[0] == other[0] and one[1] == other[1] and one[2] == other[2] and one[3] == other[3]


cdef tuple written(Pose pose):
    return pose.orientation, pose.corner[0], pose.corner[1], pose.corner[2], pose.corner[3]


@cython.final
cdef class Well:
    """What has landed. It never changes.

    `size` is its length along each axis. `cells` has an ASCII character for each cell, "." if it is empty, with
    x running fastest and z slowest.
    """

    cdef int[AXES] size
    cdef int[AXES] strides
    cdef int volume
    cdef char[VOLUME] cells

    def __cinit__(self, size, str cells not None):
        cdef bytes text = cells.encode("ascii")
        cdef int axis
        self.size = size
        self.volume = 1
        for axis in range(AXES):
            if not 1 <= self.size[axis] <= (TALLEST if axis == Z else LONGEST_SIDE):
                raise ValueError("a well's sides are from 1 to 6, and its height from 1 to 24")
            self.strides[axis] = self.volume
            self.volume *= self.size[axis]
        if len(text) != self.volume:
            raise ValueError("a well needs one character for each cell")
        memcpy(self.cells, <const char*>text, self.volume)

    cdef inline int place_of(self, Shape shape, const Pose* pose, int cell) noexcept nogil:
        cdef int axis, place = 0
        for axis in range(AXES):
            place += (pose.corner[axis] + coordinate(shape.forms[pose.orientation], cell, axis)) * self.strides[axis]
        return place

    cdef bint free_for(self, Shape shape, const Pose* pose) noexcept nogil:
        cdef int i
        for i in range(AXES):
            if pose.corner[i] < 0 or pose.corner[i] + shape.spans[pose.orientation][i] >= self.size[i]:
                return False
        for i in range(shape.count):
            if self.cells[self.place_of(shape, pose, i)] != EMPTY:
                return False
        return True

    cdef bint reorient(self, Shape shape, Pose* pose, int orientation) noexcept nogil:
        """Keeps the middle of the piece's box where it is, or takes the first kick that fits."""
        cdef Pose centred, kicked
        cdef int axis, kick
        for axis in range(AXES):
            if shape.spans[orientation][axis] >= self.size[axis]:
                return False
            centred.corner[axis] = (
                pose.corner[axis] + shape.spans[pose.orientation][axis] // 2 - shape.spans[orientation][axis] // 2
            )
        kicked.orientation = orientation
        for kick in range(KICK_COUNT):
            for axis in range(AXES):
                kicked.corner[axis] = centred.corner[axis] + KICKS[kick][axis]
            if self.free_for(shape, &kicked):
                pose[0] = kicked
                return True
        return False

    cdef bint act(self, Shape shape, Pose* pose, int action) noexcept nogil:
        """Changes the pose, or returns False and leaves it."""
        cdef Pose shifted = pose[0]
        cdef int i, count = shape.orientations
        if action <= DOWN:
            shifted.corner[action // 2] += 2 * (action % 2) - 1
            if not self.free_for(shape, &shifted):
                return False
            pose[0] = shifted
            return True
        if action < NEXT:
            return self.reorient(shape, pose, shape.turned[pose.orientation][action - FIRST_TURN])
        for i in range(1, count):
            if self.reorient(shape, pose, (pose.orientation + (i if action == NEXT else count - i)) % count):
                return True
        return False

    cdef Pose fallen(self, Shape shape, Pose pose) noexcept nogil:
        while self.act(shape, &pose, DOWN):
            pass
        return pose

    cdef Pose fitting(self, Shape shape, object given) except *:
        cdef Pose pose = shape.read(given)
        if not self.free_for(shape, &pose):
            raise ValueError("the piece does not fit there")
        return pose

    cdef int gaps_in(self, const char* cells, int layer) noexcept nogil:
        cdef int i, gaps = 0
        for i in range(self.strides[Z]):
            gaps += cells[layer * self.strides[Z] + i] == EMPTY
        return gaps

    def fits(self, Shape shape not None, pose):
        """Whether all of a piece's cells are inside the well, and empty."""
        cdef Pose at = shape.read(pose)
        return self.free_for(shape, &at)

    def moved(self, Shape shape not None, pose, int action):
        """The pose after a shift or a turn, or None if there is no room for that."""
        cdef Pose at = self.fitting(shape, pose)
        if not 0 <= action < ACTIONS:
            raise ValueError("there is no such action")
        return written(at) if self.act(shape, &at, action) else None

    def landed(self, Shape shape not None, pose):
        """The pose in which a piece comes to rest if it is dropped."""
        return written(self.fallen(shape, self.fitting(shape, pose)))

    def locked(self, Shape shape not None, pose, Py_UCS4 letter):
        """The cells once a piece is written in with a letter and full layers have gone, and which layers those were."""
        cdef Pose at = self.fitting(shape, pose)
        cdef char[VOLUME] before, after
        cdef int i, area = self.strides[Z], kept = 0
        if letter == EMPTY or letter > 127:
            raise ValueError("a piece's letter is an ASCII character other than a full stop")
        memcpy(before, self.cells, self.volume)
        memset(after, EMPTY, self.volume)
        for i in range(shape.count):
            before[self.place_of(shape, &at, i)] = <char><int>letter
        cleared = []
        for i in range(self.size[Z]):
            if self.gaps_in(before, i):
                memcpy(after + kept * area, before + i * area, area)
                kept += 1
            else:
                cleared.append(i)
        return after[:self.volume].decode("ascii"), cleared

    cdef int cost_of(self, Shape shape, const Pose* pose, char* cells) noexcept nogil:
        """How bad a landing is. `cells` is a copy of the well's, which is written in and put back."""
        cdef int cost = 0, area = self.strides[Z], i, axis, way, place, other, along, depth
        for i in range(shape.count):
            cells[self.place_of(shape, pose, i)] = 0
        for i in range(shape.count):
            place = self.place_of(shape, pose, i)
            cost += COST_OF_HEIGHT * (place // area)
            cost += COST_OF_ROOF * (place >= area and cells[place - area] == EMPTY)
            other = place - area
            while other >= 0 and cells[other]:
                cost += COST_OF_BURYING * (cells[other] == EMPTY)
                other -= area
            for axis in range(Z):
                along = pose.corner[axis] + coordinate(shape.forms[pose.orientation], i, axis)
                for way in range(-1, 2, 2):
                    other = place + way * self.strides[axis]
                    if not 0 <= along + way < self.size[axis] or cells[other] != EMPTY:
                        cost -= GAIN_OF_CONTACT
                    else:
                        depth = 0
                        while other >= area and cells[other - area] == EMPTY:
                            other, depth = other - area, depth + 1
                        cost += COST_OF_PIT * depth
        for i in range(shape.spans[pose.orientation][Z] + 1):
            cost -= GAIN_OF_CLEAR * (self.gaps_in(cells, pose.corner[Z] + i) == 0)
        for i in range(shape.count):
            cells[self.place_of(shape, pose, i)] = EMPTY
        return cost

    cdef inline int slot_of(self, const Pose* pose) noexcept nogil:
        cdef int axis, slot = pose.orientation * self.volume
        for axis in range(AXES):
            slot += pose.corner[axis] * self.strides[axis]
        return slot

    def routes(self, Shape shape not None, pose, bint best_only):
        """Each pose that shifts and turns and then a drop can end in, with the fewest actions before that drop.

        They come shortest first. With `best_only` there is one: the first of those that the bot likes best.
        """
        cdef Pose at = self.fitting(shape, pose), landing
        cdef int slots = shape.orientations * self.volume, count = 1, index = 0, action, cost, least = 1 << 30, slot
        cdef char[VOLUME] scratch
        cdef Visit* visits = <Visit*>calloc(slots, sizeof(Visit) + 2)
        if visits == NULL:
            raise MemoryError
        cdef char* reached = <char*>(visits + slots)
        cdef char* landed_in = reached + slots
        found = []
        try:
            memcpy(scratch, self.cells, self.volume)
            visits[0].pose = at
            reached[self.slot_of(&at)] = True
            while index < count:
                landing = self.fallen(shape, visits[index].pose)
                slot = self.slot_of(&landing)
                if not landed_in[slot]:
                    landed_in[slot] = True
                    if not best_only:
                        found.append((written(landing), actions_to(visits, index)))
                    elif (cost := self.cost_of(shape, &landing, scratch)) < least:
                        least, found = cost, [(written(landing), actions_to(visits, index))]
                for action in range(ACTIONS):
                    at = visits[index].pose
                    if action != DOWN and self.act(shape, &at, action) and not reached[self.slot_of(&at)]:
                        reached[self.slot_of(&at)] = True
                        visits[count].pose, visits[count].parent, visits[count].action = at, index, action
                        count += 1
                index += 1
        finally:
            free(visits)
        return found


cdef list actions_to(const Visit* visits, int index):
    cdef list actions = []
    while index:
        actions.append(visits[index].action)
        index = visits[index].parent
    actions.reverse()
    return actions

"""Cuts slices out of voxels, cuts away what hides a focus, and lists what is left as instances for a shader."""

from libc.stdlib cimport calloc, free

cdef enum:
    # What a kind of cell is, as `Section` is told.
    SOLID = 1
    DOOR = 2
    LIQUID = 4
    LADDER = 8
    GLASS = 16
    SOMETHING = 32
    # What becomes of a cell.
    KEPT = 1
    STRUCK = 2  # a mark takes its place
    TREAD = 4  # a block with open space above it: floor to stand on, and no wall
    WALL = 8
    ROOM = 16
    # As the shaders number them.
    WALL_TRAIT = 1
    JOINED_TRAIT = 2
    IN_SIGHT = 128  # the least light of a cell that is not just remembered
    NUMBERS = 16
    LONGEST = 128

ctypedef struct Cell:
    unsigned char kind, light, sort, fate


cdef bytes repeated(float* row, int first, int count):
    cdef bytearray out = bytearray()
    cdef int chunk
    for chunk in range(first, first + count):
        row[14] = chunk
        out += (<char*>row)[:NUMBERS * sizeof(float)]
    return bytes(out)


def chunked(numbers, int first, int count):
    """An instance's sixteen numbers as floats, once for each chunk of its mesh."""
    cdef float row[NUMBERS]
    cdef int index
    for index in range(NUMBERS):
        row[index] = numbers[index]
    return repeated(row, first, min(count, 1024))


cdef class Section:
    """Slices by pane, layer, line and column, each with a border of empty cells. Places count that border."""

    cdef Cell* cells
    cdef int panes, layers, lines, columns, plan, volume
    cdef int focus_layer  # 0 while there is no focus

    def __cinit__(self, bytes kinds not None, bytes light not None, bytes sorts not None, size, layers, lines, rows):
        """`rows` gives each pane's columns by their places on axes 1 and 3; one that is outside stays empty."""
        cdef int a, b, c, d, pane, layer, line, column, kata, right, source
        cdef int top = layers.start, bottom = layers.stop, front = lines.start, back = lines.stop
        cdef Cell* cell
        a, b, c, d = size
        self.panes, self.columns = len(rows), len(rows[0]) + 2
        if not (
            0 < min(a, b, c, d) and max(a, b, c, d, self.panes, self.columns) <= LONGEST
            and 0 <= top < bottom <= a and 0 <= front < back <= c
            and len(kinds) == a * b * c * d and len(light) in (0, len(kinds)) and len(sorts) == 256
        ):
            raise ValueError("these are not slices of those voxels")
        self.layers, self.lines = bottom - top + 2, back - front + 2
        self.plan = self.lines * self.columns
        self.volume = self.layers * self.plan
        self.cells = <Cell*>calloc(self.panes * self.volume, sizeof(Cell))
        if not self.cells:
            raise MemoryError
        cdef const unsigned char* own = kinds
        cdef const unsigned char* lit = light
        cdef const unsigned char* sort = sorts
        cdef bint all_lit = not light
        for pane in range(self.panes):
            for column in range(1, self.columns - 1):
                kata, right = rows[pane][column - 1]
                if not (0 <= kata < b and 0 <= right < d):
                    continue
                for layer in range(top, bottom):
                    for line in range(front, back):
                        source = ((layer * b + kata) * c + line) * d + right
                        cell = self.at(pane, layer - top + 1, line - front + 1, column)
                        cell.kind, cell.sort, cell.fate = own[source], sort[own[source]], KEPT
                        cell.light = 255 if all_lit else lit[source]

    def __dealloc__(self):
        free(self.cells)

    cdef inline Cell* at(self, int pane, int layer, int line, int column) noexcept:
        return self.cells + pane * self.volume + layer * self.plan + line * self.columns + column

    cdef inline bint holds(self, int layer, int line, int column) noexcept:
        return 0 < layer < self.layers - 1 and 0 < line < self.lines - 1 and 0 < column < self.columns - 1

    cdef int flood(self, Cell* start) except -1:
        """Marks the floor that is joined to a cell, doors aside, and counts it. The border is never open."""
        cdef list waiting = [0]
        cdef int count = 0, own, side
        cdef int[4] steps = [1, -1, self.columns, -self.columns]
        cdef Cell* cell
        start.fate |= ROOM
        while waiting:
            own, count = waiting.pop(), count + 1
            for side in range(4):
                cell = start + own + steps[side]
                if cell.light and not cell.sort & (SOLID | DOOR) and not cell.fate & ROOM:
                    cell.fate |= ROOM
                    waiting.append(own + steps[side])
        return count

    def cut_away(self, int focus, int focus_line, int focus_column, int inset_reach):
        """As in a doll's house: nothing is left above the focus's layer but its room's walls, steps and things."""
        if self.focus_layer or not self.holds(focus, focus_line, focus_column):
            raise ValueError("a section has one focus, inside it")
        cdef int pane, layer, line, column, index, ceiling = focus - 1, clear, row = self.columns
        cdef int area = self.flood(self.at(0, focus, focus_line, focus_column))
        cdef bint kept, covered, slab, beside
        cdef Cell* cell
        cdef Cell* floor = self.at(0, focus, 0, 0)
        self.focus_layer = focus
        # The ceiling is the lowest layer that is shut above half of the room. The border always is.
        while ceiling:
            cell, clear = self.at(0, ceiling, 0, 0), 0
            for index in range(self.plan):
                if floor[index].fate & ROOM and cell[index].light and not cell[index].sort & SOLID:
                    clear += 1
            if 2 * clear <= area:
                break
            ceiling -= 1
        for index in range(self.plan, self.panes * self.volume):
            cell = self.cells + index
            if cell.sort & SOLID and cell[-self.plan].light and not cell[-self.plan].sort & SOLID:
                cell.fate |= TREAD
        for pane in range(self.panes):
            for line in range(1, self.lines - 1):
                for column in range(1, self.columns - 1):
                    cell, covered = floor + line * row + column, False
                    beside = not pane and not cell.fate & ROOM and (
                        in_a_row(cell - row) | in_a_row(cell) | in_a_row(cell + row)
                    ) & ROOM
                    for layer in range(self.layers - 2, 0, -1):
                        cell, slab = self.at(pane, layer, line, column), False
                        kept = cell.light >= IN_SIGHT or layer == focus or (layer == focus + 1 and cell.sort)
                        if layer < focus:
                            # A tread that joins another is the floor of a room above, and goes with all that is on it.
                            slab = cell.fate & (cell[-1].fate | cell[1].fate | cell[-row].fate | cell[row].fate) & TREAD
                            covered = covered or slab
                            if covered or cell.sort & LIQUID or (cell.sort & SOLID and not cell.fate & TREAD):
                                kept = False
                            if layer <= ceiling:
                                kept = kept and cell.sort & LADDER
                            elif beside and cell.sort & SOLID:
                                kept = True
                        if not kept or (pane and abs(column - focus_column) > inset_reach):
                            cell.fate &= ~KEPT
                        if layer <= focus and cell.sort & SOLID and (slab or not cell.fate & TREAD):
                            cell.fate |= WALL
        if area == 1:  # a doorway has no walls of its own
            floor[focus_line * row + focus_column].fate &= ~ROOM

    def admits(self, int pane, int layer, int line, int column, bytes alike not None):
        """Whether a mark's cell is kept; None if it is outside. The mark takes the place of a kind that is `alike`."""
        if not (0 <= pane < self.panes and self.holds(layer, line, column)):
            return None
        cdef Cell* cell = self.at(pane, layer, line, column)
        if cell.kind in alike:
            cell.fate |= STRUCK
        return bool(cell.fate & KEPT)

    cdef void face(self, int line, int column, float* way) noexcept:
        """The x and z of the way to the room that is beside a cell or, failing that, at its corner."""
        cdef Cell* cell = self.at(0, self.focus_layer, line, column)
        cdef int row = self.columns
        if (in_a_row(cell) | cell[-row].fate | cell[row].fate) & ROOM:
            way[0], way[1] = room(cell + 1) - room(cell - 1), room(cell + row) - room(cell - row)
        else:
            way[0] = 0.7 * (room(cell + row + 1) + room(cell - row + 1) - room(cell + row - 1) - room(cell - row - 1))
            way[1] = 0.7 * (room(cell + row + 1) + room(cell + row - 1) - room(cell - row + 1) - room(cell - row - 1))

    def instances(self, looks, edges, float middle_layer, float middle_line):
        """Those of the blocks, the other models and the glass, which is from the bottom up.

        `looks` has each kind's red, green, blue, traits, first chunk and chunks. `edges` are those of the columns.
        """
        cdef bytearray blocks = bytearray(), figures = bytearray()
        cdef list glass = []
        cdef float row[NUMBERS]
        cdef int index, pane, layer, line, column, traits, first, count, level, near, bits
        cdef int across = self.columns
        cdef float left, right
        cdef Cell* cell
        cdef Cell* other
        for index in range(self.panes * self.volume):
            cell = self.cells + index
            if not shown(cell):  # and so none of the border
                continue
            if full(cell) and full(cell - self.plan) and full(cell - 1) and full(cell + 1):
                if full(cell - across) and full(cell + across):
                    continue
            pane, layer = index // self.volume, index % self.volume // self.plan
            line, column = index % self.plan // across, index % across
            left, right = edges[column - 1], edges[column]
            row[0], row[1], row[2], row[3] = (left + right) / 2, middle_layer - layer, line - middle_line, right - left
            row[4], row[5], row[6], traits, first, count = looks[cell.kind]
            for level in range(3):
                bits = 0
                for near in range(9):
                    other = cell + (1 - level) * self.plan + (near // 3 - 1) * across + near % 3 - 1
                    if cell.sort & LIQUID:
                        if full(other) or (shown(other) and other.sort & LIQUID):
                            bits |= 1 << near
                    elif shown(other) and other.sort & SOLID:
                        bits |= 1 << near
                row[8 + level] = bits
            row[7], row[11], row[12], row[13], row[14] = cell.light / 255.0, pane, 0, 0, 0
            if self.focus_layer and not pane:
                self.face(line, column, row + 12)
            if cell.fate & WALL:
                traits |= WALL_TRAIT
            elif cell.sort & SOLID and layer > self.focus_layer:
                traits |= JOINED_TRAIT
            row[15] = traits
            if cell.sort & SOLID:
                blocks += (<char*>row)[:sizeof(row)]
            elif cell.sort & (GLASS | LIQUID):
                glass.append((<char*>row)[:sizeof(row)])
            else:
                figures += repeated(row, first, min(count, 1024))
        glass.reverse()
        return blocks, figures, bytearray().join(glass)


cdef inline int in_a_row(Cell* cell) noexcept:
    return cell[-1].fate | cell.fate | cell[1].fate


cdef inline int room(Cell* cell) noexcept:
    return 1 if cell.fate & ROOM else 0


cdef inline bint shown(Cell* cell) noexcept:
    return cell.sort != 0 and cell.fate & (KEPT | STRUCK) == KEPT


cdef inline bint full(Cell* cell) noexcept:
    return shown(cell) and cell.sort & SOLID != 0 and not cell.fate & WALL

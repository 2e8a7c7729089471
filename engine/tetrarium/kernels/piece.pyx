"""A piece and its kick table, checked and compiled to C arrays for one width of field."""

import operator

cimport cython

from .bits cimport bit
from .grid cimport (
    MAX_CELLS,
    MAX_HEIGHT,
    MAX_KICK_REACH,
    MAX_KICKS,
    MAX_WIDTH,
    MIN_WIDTH,
    Kick,
    Kicks,
    Pose,
    Position,
    Shape,
    Shift,
    Turn,
)
from .packed cimport Layout, column_range, layout_for

from .placement import Placement


@cython.final
cdef class Piece:
    """A shape with its kicks, compiled for fields of one width.

    `name` is one ASCII letter or digit. `rows` draw the square box that the piece turns in, top row first, with
    "." for empty cells. The box is at most 5 by 5, and holds 1 to 5 cells.

    `kicks` maps (from, to) rotations, 0 to 3 clockwise, to the (dx, dy) offsets to try in order: up to 16, each
    of up to 5 cells. A turn that is left out cannot be made. The piece spawns centred, its lowest cells on
    `spawn_row`. Raises ValueError past any of these limits.

    `turned` draws its later rotations in the same box, clockwise, where they are not just `rows` turned: one
    that alternates with `rows`, or all three. `spawn_shift` moves its spawn to the right. `no_kick` marks cells
    of the box: a turn tries no other offset if the first cell that the stack blocks, in reading order, is one.

    `poses` gives the piece's cells in each rotation, counted from its leftmost column and lowest row.

    >>> tee = Piece("T", [".#.", "###", "..."], kicks={(0, 1): [(0, 0), (-1, 0)]}, field_width=10, spawn_row=18)
    >>> tee.poses[0]
    ((0, 0), (1, 0), (1, 1), (2, 0))
    """

    def __cinit__(
        self, str name not None, rows, kicks, int field_width, int spawn_row, *,
        turned=(), int spawn_shift=0, no_kick=(),
    ):
        if not (len(name) == 1 and name.isascii() and name.isalnum()):
            raise ValueError(f"a piece's name must be one ASCII letter or digit, not {name!r}")
        if not MIN_WIDTH <= field_width <= MAX_WIDTH:
            raise ValueError(f"a field must be {MIN_WIDTH} to {MAX_WIDTH} wide, not {field_width}")
        if not 0 <= spawn_row < MAX_HEIGHT:
            raise ValueError(f"the spawn row must be 0 to {MAX_HEIGHT - 1}, not {spawn_row}")
        if not -MAX_WIDTH <= spawn_shift <= MAX_WIDTH:
            raise ValueError(f"the spawn shift must be -{MAX_WIDTH} to {MAX_WIDTH}, not {spawn_shift}")
        cdef Layout layout = layout_for(field_width, MAX_HEIGHT)
        cdef Shape* shape = &self.shape
        cdef int rotation
        box, cells = read_box(name, rows)
        poses = []
        for rotation, drawn in enumerate(four_rotations(name, box, cells, turned)):
            poses.append(compile_pose(&layout, &shape.poses[rotation], drawn))
        mark_no_kick(shape, name, box, list(no_kick))
        self.name = name
        self.kind = ord(name)
        self.poses = tuple(poses)
        self.known_placements = [None] * (4 * MAX_HEIGHT * field_width)
        shape.field_width = field_width
        shape.footprints = len(set(poses)) if poses[:2] == poses[2:] else 4
        shape.box = box
        shape.spawn_x = (field_width - box) // 2 + spawn_shift
        shape.spawn_y = spawn_row - shape.poses[0].bottom
        for (start, end), offsets in dict(kicks).items():
            compile_turn(shape, start, end, offsets)
        survey_kicks(shape)
        for rotation in range(4):
            survey_free_turns(shape, rotation)
        shape.cell_count = len(cells)
        for rotation in range(4):
            fill_lane(&layout, shape, rotation)

    def __repr__(self):
        return f"<Piece {self.name}>"

    cdef tuple cells_at(self, Position at):
        return tuple([(at.x + x, at.y + y) for x, y in self.poses[at.rotation]])

    cdef object placement_at(self, Position at):
        at.rotation &= self.shape.footprints - 1
        cdef int number = (at.rotation * MAX_HEIGHT + at.y) * self.shape.field_width + at.x
        return self.known_placements[number] or self.build_placement(number)

    cdef object build_placement(self, int number):
        # Each is built once: allocating them afresh costs many times what finding them does.
        cdef int width = self.shape.field_width
        cdef Position at = Position(number // (MAX_HEIGHT * width), number % width, number // width % MAX_HEIGHT)
        placement = self.known_placements[number] = Placement(at.rotation, at.x, at.y, self.cells_at(at))
        return placement


cdef tuple read_box(str name, rows):
    drawn = [str.__str__(row) for row in rows]
    box = len(drawn)
    if not 1 <= box <= MAX_CELLS or {len(row) for row in drawn} != {box}:
        raise ValueError(f"piece {name} must be drawn in a square of 1 to {MAX_CELLS} rows")
    cells = [(x, box - 1 - y) for y in range(box) for x in range(box) if drawn[y][x] != "."]
    if not 1 <= len(cells) <= MAX_CELLS:
        raise ValueError(f"piece {name} must have 1 to {MAX_CELLS} cells, not {len(cells)}")
    return box, cells


cdef list four_rotations(str name, int box, list cells, turned):
    rotations = [cells]
    for rows in turned:
        size, drawn = read_box(name, rows)
        if size != box or len(drawn) != len(cells):
            raise ValueError(f"each rotation of piece {name} must have {len(cells)} cells, in a box of {box} rows")
        rotations.append(drawn)
    if len(rotations) not in (1, 2, 4):
        raise ValueError(f"piece {name} must be drawn in 1, 2 or 4 rotations, not {len(rotations)}")
    if len(rotations) == 2:
        return rotations * 2
    while len(rotations) < 4:
        cells = [(y, box - 1 - x) for x, y in cells]
        rotations.append(cells)
    return rotations


cdef void mark_no_kick(Shape* shape, str name, int box, list rows) except *:
    cdef Pose* pose
    cdef int rotation, x, y
    if rows and (len(rows) != box or {len(row) for row in rows} != {box}):
        raise ValueError(f"the cells that stop piece {name} kicking must be drawn in its box, of {box} rows")
    for rotation in range(4 if rows else 0):
        pose = &shape.poses[rotation]
        for y in range(pose.height):
            for x in range(pose.width):
                if rows[box - 1 - pose.bottom - y][pose.left + x] != ".":
                    pose.no_kick[y] |= 1 << x
                    shape.guarded = True


cdef tuple compile_pose(const Layout* layout, Pose* pose, list cells):
    cdef int i, x, y
    pose.left = min([cell[0] for cell in cells])
    pose.bottom = min([cell[1] for cell in cells])
    tight = sorted([(cell[0] - pose.left, cell[1] - pose.bottom) for cell in cells])
    for i in range(MAX_CELLS):
        x, y = tight[min(i, len(tight) - 1)]
        pose.width = max(pose.width, x + 1)
        pose.height = max(pose.height, y + 1)
        pose.rows[y] |= 1 << x
        pose.offsets[i] = y * layout.width + x
        if pose.offsets[i] < 64:
            pose.stamp |= bit(pose.offsets[i])
    return tuple(tight)


cdef void compile_turn(Shape* shape, int start, int end, offsets) except *:
    if not (0 <= start < 4 and 0 <= end < 4 and start != end):
        raise ValueError(f"a turn goes between two different rotations from 0 to 3, not {start} and {end}")
    cdef Pose* old = &shape.poses[start]
    cdef Pose* new = &shape.poses[end]
    cdef Turn* turn = &old.turns[((end - start) & 3) - 1]
    cdef Kick* kick
    turn.count = 0
    for given_x, given_y in offsets:
        dx, dy = operator.index(given_x), operator.index(given_y)
        if turn.count == MAX_KICKS:
            raise ValueError(f"a turn may have at most {MAX_KICKS} kicks")
        if max(abs(dx), abs(dy)) > MAX_KICK_REACH:
            raise ValueError(f"a kick may reach at most {MAX_KICK_REACH} cells, not ({dx}, {dy})")
        kick = &turn.kicks[turn.count]
        kick.dx = dx + new.left - old.left
        kick.dy = dy + new.bottom - old.bottom
        turn.count += 1


cdef list free_turn_rises(const Shape* shape, int start, int quarters):
    # With only the walls in the way: how far the turn lifts the piece, from each column that allows it.
    cdef const Turn* turn = &shape.poses[start].turns[quarters - 1]
    cdef int last = shape.field_width - shape.poses[(start + quarters) & 3].width, x, k
    rises = []
    for x in range(shape.field_width - shape.poses[start].width + 1):
        for k in range(turn.count):
            if 0 <= x + turn.kicks[k].dx <= last:
                rises.append(turn.kicks[k].dy)
                break
    return rises


cdef void survey_kicks(Shape* shape) except *:
    cdef const Turn* turn
    cdef int start, quarters, k, up = 0, down = 0
    shape.headroom = 1
    shape.rotations = 1 if shape.footprints == 1 else 4
    shape.compact = shape.field_width == 10
    for start in range(4):
        for quarters in range(1, 4):
            turn = &shape.poses[start].turns[quarters - 1]
            if turn.count and (turn.kicks[0].dx or turn.kicks[0].dy):
                shape.rotations = 4
            for k in range(turn.count):
                up = max(up, turn.kicks[k].dy)
                down = max(down, -turn.kicks[k].dy)
                shape.compact &= abs(10 * turn.kicks[k].dy + turn.kicks[k].dx) < 60
            for rise in free_turn_rises(shape, start, quarters):
                shape.headroom = max(shape.headroom, -rise)
    shape.kick_span = up + down


cdef void survey_free_turns(Shape* shape, int start) except *:
    cdef Pose* pose = &shape.poses[start]
    cdef int rotation, quarters
    heights = {start: 0}
    queue = [start]
    while queue:
        rotation = queue.pop(0)
        for quarters in range(1, 4):
            rises = free_turn_rises(shape, rotation, quarters)
            if rises and (rotation + quarters) & 3 not in heights:
                heights[(rotation + quarters) & 3] = heights[rotation] + min(rises, key=abs)
                queue.append((rotation + quarters) & 3)
    pose.climb = max(heights.values())
    # Where some pose cannot be had in the open, a dip that no field allows rules the short cut out.
    pose.dip = -min(heights.values()) if len(heights) >= shape.rotations else MAX_HEIGHT


cdef void fill_lane(const Layout* layout, Shape* shape, int rotation) noexcept:
    cdef const Pose* pose = &shape.poses[rotation]
    cdef const Turn* turn
    cdef Kicks* kicks
    cdef Kick kick
    cdef int i, k, last
    shape.columns[rotation] = column_range(layout, 0, layout.width - pose.width)
    for i in range(shape.cell_count):
        set_shift(layout, &shape.cells[i], rotation, pose.offsets[i])
    for i in range(3 if shape.rotations > 1 else 0):
        turn = &pose.turns[i]
        last = layout.width - shape.poses[(rotation + i + 1) & 3].width
        shape.most_kicks[i] = max(shape.most_kicks[i], turn.count)
        for k in range(MAX_KICKS):
            kicks, kick = &shape.kicks[i][k], turn.kicks[k] if k < turn.count else Kick(0, 0)
            set_shift(layout, &kicks.back, rotation, kick.dy * layout.width + kick.dx)
            set_shift(layout, &kicks.forth, rotation, -kick.dy * layout.width - kick.dx)
            kicks.inside[rotation] = column_range(layout, -kick.dx, last - kick.dx) if k < turn.count else 0


@cython.cdivision(False)
cdef void set_shift(const Layout* layout, Shift* shift, int lane, int distance) noexcept:
    cdef int span = layout.rows * layout.width, words = distance // span
    shift.words[lane] = words
    shift.bits[lane] = distance % span
    shift.rest[lane] = span - distance % span
    shift.fewest_words = min(shift.fewest_words, words)
    shift.most_words = max(shift.most_words, words)

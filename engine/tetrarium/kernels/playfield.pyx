"""One field with its falling piece: collision, kicks, drops, locks, line clears and garbage."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from .bits cimport bit
from .cells cimport EMPTY, GARBAGE, SOLID, full_rows, push_row, remove_rows, stamp
from .grid cimport (
    MAX_HEIGHT,
    MAX_KICK_REACH,
    MAX_WIDTH,
    MIN_WIDTH,
    Kick,
    Pose,
    Position,
    fits,
    landing_row,
    lower_top,
    try_turn,
)
from .packed cimport layout_for
from .piece cimport Piece, spawn_position
from .settling cimport empty_full_rows, settle


cdef enum:
    KICK_RANGE = 2 * MAX_KICK_REACH + 1

# Building the pair that `turn` returns would take longer than the turn does.
cdef tuple KICKS = tuple([(i % KICK_RANGE - MAX_KICK_REACH, i // KICK_RANGE - MAX_KICK_REACH)
                          for i in range(KICK_RANGE * KICK_RANGE)])


@cython.final
cdef class Field:
    """A grid of cells, 4 to 32 wide and 1 to 40 high, with at most one falling piece.

    Cells run from (0, 0) at the bottom left. Each has a kind, which is one character: "." is empty, "#" is
    garbage, a letter or digit came from the piece of that name, and a row that holds an "=" never clears.

    `piece` is the falling Piece, or None: whatever moves it or asks where it is then raises ValueError.
    `changes` counts changes to the cells, the falling piece aside. `sinks` tells `placements` and `keys_to` that
    gravity is instant, so that the piece drops after each move.

    >>> field = Field(width=4)
    >>> field.load(["#..#"])
    >>> field.spawn(Piece("O", ["##", "##"], kicks={}, field_width=4, spawn_row=18))
    True
    >>> field.drop()
    18
    >>> field.lock()
    (0,)
    >>> field.rows()
    ['.OO.']
    """

    def __cinit__(self, int width=10, int height=MAX_HEIGHT):
        if not MIN_WIDTH <= width <= MAX_WIDTH:
            raise ValueError(f"a field must be {MIN_WIDTH} to {MAX_WIDTH} wide, not {width}")
        if not 1 <= height <= MAX_HEIGHT:
            raise ValueError(f"a field must be 1 to {MAX_HEIGHT} high, not {height}")
        self.grid.width = width
        self.grid.height = height
        self.layout = layout_for(width, height)
        memset(self.kinds, EMPTY, sizeof(self.kinds))

    def copy(self):
        """A field with the same cells and falling piece, to try moves on."""
        cdef Field twin = Field.__new__(Field, self.grid.width, self.grid.height)
        twin.grid = self.grid
        twin.at = self.at
        twin.piece = self.piece
        twin.changes = self.changes
        twin.sinks = self.sinks
        memcpy(twin.kinds, self.kinds, sizeof(self.kinds))
        return twin

    # The cells

    @property
    def width(self):
        """The number of columns."""
        return self.grid.width

    @property
    def height(self):
        """The number of rows, filled or not."""
        return self.grid.height

    @property
    def top(self):
        """The number of rows up to the highest filled one."""
        return self.grid.top

    def to_bytes(self):
        """Every cell's kind, row by row from the floor."""
        return self.kinds[:self.grid.width * self.grid.height]

    def rows(self):
        """The rows as text, from the highest filled one down."""
        cdef int width = self.grid.width, y
        return [self.kinds[y * width:(y + 1) * width].decode() for y in range(self.grid.top - 1, -1, -1)]

    def filled(self, int x, int y):
        """Whether a cell is in the way. Walls, floor and ceiling are."""
        if not (0 <= x < self.grid.width and 0 <= y < self.grid.height):
            return True
        return self.grid.rows[y] >> x & 1 == 1

    def load(self, rows, /):
        """Replaces the cells with rows of text, top row first. Any unknown kind counts as garbage.

        A falling piece that they overlap is taken away.
        """
        cdef int width = self.grid.width, x, y
        cdef Py_UCS4 kind
        cdef list drawn = [str.__str__(row) for row in rows]
        if len(drawn) > self.grid.height:
            raise ValueError(f"a board has at most {self.grid.height} rows, not {len(drawn)}")
        for number, row in enumerate(drawn, 1):
            if len(row) != width:
                raise ValueError(f"row {number} of the board must have {width} cells, not {len(row)}")
        memset(self.kinds, EMPTY, sizeof(self.kinds))
        for y, row in enumerate(reversed(drawn)):
            for x, kind in enumerate(<str>row):
                known = kind in ".=" or (kind < 128 and kind.isalnum())
                self.kinds[y * width + x] = <unsigned char>kind if known else GARBAGE
        self.read_kinds()
        if self.piece is not None and not fits(&self.grid, self.pose(), self.at.x, self.at.y):
            self.piece = None

    def rise(self, holes, /):
        """Pushes a garbage row in from below, lifting the stack and the piece. With no holes it is solid.

        Returns False, and changes nothing, if that would push a cell or the piece past the top.
        """
        cdef int width = self.grid.width, x
        cdef uint32_t gaps = 0
        for x in holes:
            if not 0 <= x < width:
                raise ValueError(f"a hole must be in a column from 0 to {width - 1}, not {x}")
            gaps |= <uint32_t>bit(x)
        if self.grid.top == self.grid.height:
            return False
        if self.piece is not None:
            if self.at.y + self.pose().height == self.grid.height:
                return False
            self.at.y += 1
        push_row(&self.grid, self.kinds, gaps)
        self.changes += 1
        return True

    def settle(self, bint sticky=True):
        """Lets each connected group of cells fall until it rests or, unless `sticky`, each cell by itself.

        Rows that this fills are then emptied. Returns their numbers, lowest first. Takes away any falling piece.
        """
        self.piece = None
        self.changes += 1
        settle(&self.grid, self.kinds, sticky)
        return numbers_in(empty_full_rows(&self.grid, self.kinds))

    cdef void read_kinds(self) noexcept:
        cdef int x, y
        cdef unsigned char kind
        self.grid.solid = 0
        for y in range(self.grid.height):
            self.grid.rows[y] = 0
            for x in range(self.grid.width):
                kind = self.kinds[y * self.grid.width + x]
                self.grid.rows[y] |= <uint32_t>(kind != EMPTY) << x
                self.grid.solid |= <uint64_t>(kind == SOLID) << y
        self.grid.top = self.grid.height
        lower_top(&self.grid)
        self.changes += 1

    # The falling piece

    cdef const Pose* pose(self) except NULL:
        if self.piece is None:
            raise ValueError("no piece is falling")
        return &self.piece.shape.poses[self.at.rotation]

    cdef bint put(self, Piece piece, Position at) except -1:
        if piece.shape.field_width != self.grid.width:
            raise ValueError(f"{piece} is for a field {piece.shape.field_width} wide, not {self.grid.width}")
        self.at = at
        self.piece = piece if fits(&self.grid, &piece.shape.poses[at.rotation], at.x, at.y) else None
        return self.piece is not None

    def spawn(self, Piece piece not None, int turns=0):
        """Brings a piece in, turned clockwise by quarters. False, leaving no piece, if it does not fit."""
        return self.put(piece, spawn_position(&piece.shape, turns & 3))

    def place(self, Piece piece not None, int rotation, int x, int y):
        """Like `spawn`, at any position."""
        return self.put(piece, Position(rotation & 3, x, y))

    def remove_piece(self):
        """Takes the falling piece away, and leaves the cells as they are."""
        self.piece = None

    @property
    def position(self):
        """The falling piece's rotation, leftmost column and lowest row."""
        self.pose()
        return self.at.rotation, self.at.x, self.at.y

    @property
    def centre(self):
        """The (x, y) of the middle of the box that the falling piece turns in, rounded up and right."""
        cdef const Pose* pose = self.pose()
        cdef int half = self.piece.shape.box // 2
        return self.at.x - pose.left + half, self.at.y - pose.bottom + half

    @property
    def cells(self):
        """The (x, y) of each cell of the falling piece."""
        self.pose()
        return (<Piece>self.piece).cells_at(self.at)

    @property
    def landing(self):
        """Where the piece would rest if it were dropped now."""
        cdef int y = landing_row(&self.grid, self.pose(), self.at.x, self.at.y)
        cdef Piece piece = self.piece
        return piece.placement_at(Position(self.at.rotation, self.at.x, y))

    @property
    def grounded(self):
        """Whether the falling piece rests on the stack or the floor."""
        return not fits(&self.grid, self.pose(), self.at.x, self.at.y - 1)

    def can_shift(self, int direction, /):
        """Whether there is room to move one cell left (-1) or right (1)."""
        return fits(&self.grid, self.pose(), self.at.x + sign(direction), self.at.y)

    def shift(self, int direction, /):
        """Moves one cell left (-1) or right (1). Returns False if there is no room."""
        if not fits(&self.grid, self.pose(), self.at.x + sign(direction), self.at.y):
            return False
        self.at.x += sign(direction)
        return True

    def fall(self):
        """Moves one row down. Returns False if there is no room."""
        if not fits(&self.grid, self.pose(), self.at.x, self.at.y - 1):
            return False
        self.at.y -= 1
        return True

    def drop(self):
        """Moves down as far as there is room, and returns the number of rows."""
        cdef int distance = self.at.y - landing_row(&self.grid, self.pose(), self.at.x, self.at.y)
        self.at.y -= distance
        return distance

    def turn(self, int quarters, /):
        """Turns clockwise by 1, 2 or 3 quarters (-1 is 3). Returns the kick that fitted, or None."""
        cdef const Pose* old = self.pose()
        quarters &= 3
        if quarters == 0:
            raise ValueError("a turn must be 1, 2 or 3 quarters")
        cdef int index = try_turn(&self.grid, &self.piece.shape, &self.at, quarters)
        if index < 0:
            return None
        cdef const Pose* new = &self.piece.shape.poses[self.at.rotation]
        cdef const Kick* kick = &old.turns[quarters - 1].kicks[index]
        cdef int dx = kick.dx - new.left + old.left, dy = kick.dy - new.bottom + old.bottom
        return KICKS[(dy + MAX_KICK_REACH) * KICK_RANGE + dx + MAX_KICK_REACH]

    def lock(self, bint collapse=True):
        """Fixes the piece where it is and clears full rows. Returns their numbers, lowest first.

        The rows above them move down, unless `collapse` is false.
        """
        cdef const Pose* pose = self.pose()
        stamp(&self.grid, self.kinds, pose, self.at, self.piece.kind)
        self.piece = None
        self.changes += 1
        cdef uint64_t cleared = full_rows(&self.grid) if collapse else empty_full_rows(&self.grid, self.kinds)
        if not cleared:
            return ()
        if collapse:
            remove_rows(&self.grid, self.kinds, cleared)
        return numbers_in(cleared)


cdef tuple numbers_in(uint64_t rows):
    cdef int y
    return tuple([y for y in range(MAX_HEIGHT) if rows >> y & 1])


cdef inline int sign(int number) noexcept nogil:
    return (number > 0) - (number < 0)

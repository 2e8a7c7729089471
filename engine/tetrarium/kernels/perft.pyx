"""Counts sequences of placements: the placement generator's test of truth, and of speed."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from .bits cimport bit, low_bits, lowest_bit, popcount
from .flood cimport ONE_WORD, SEVEN_WORDS, THREE_WORDS, TWO_WORDS, Size, flood, size_for
from .grid cimport MAX_CELLS, Pose, Position, Shape
from .lanes cimport store
from .packed cimport (
    MAX_WORDS,
    SPARE_WORDS,
    AnyWords,
    Bits,
    Layout,
    OneWord,
    SevenWords,
    Stack,
    ThreeWords,
    TwoWords,
    left_wall,
    pack,
    row_bits,
    word_bits,
    word_count,
    word_rows,
)
from .piece cimport Piece, spawn_position
from .playfield cimport Field


cdef enum:
    MAX_DEPTH = 32
    # Ctrl-C is looked for this many pieces from the end: every few milliseconds.
    SIGNAL_DEPTH = 4

cdef struct Ply:
    const Shape* shape
    Position start


def perft(Field field not None, queue):
    """The number of ways to place the queue's pieces in turn, each from its spawn, on the field's cells.

    It checks and times the placement generator. Raises ValueError unless the queue has 1 to 32 pieces.

    >>> square = Piece("O", ["##", "##"], kicks={}, field_width=10, spawn_row=18)
    >>> perft(Field(), [square, square])
    81
    """
    cdef tuple pieces = tuple(queue)
    cdef int depth = min(len(pieces), MAX_DEPTH + 1), i
    if not 1 <= depth <= MAX_DEPTH:
        raise ValueError(f"the queue must have 1 to {MAX_DEPTH} pieces, not {len(pieces)}")
    cdef Ply plies[MAX_DEPTH]
    cdef Field empty = Field(field.grid.width, field.grid.height)
    cdef Piece piece
    for i in range(depth):
        piece = pieces[i]
        if not empty.spawn(piece):
            return 0
        plies[i].shape, plies[i].start = &piece.shape, spawn_position(&piece.shape, 0)
    cdef Layout layout = field.layout
    cdef Stack stack
    cdef int64_t nodes
    pack(&layout, &field.grid, &stack)
    with nogil:
        nodes = count_from(&layout, &stack, plies, depth)
    return nodes


cdef int check_signals() except -1 with gil:
    return PyErr_CheckSignals()


cdef inline int64_t count_from(
    const Layout* layout, const Stack* stack, const Ply* ply, int depth
) except -1 nogil:
    cdef Size size = size_for(layout, ply.shape, ply.start, stack.top)
    if size == ONE_WORD:
        return walk(layout, stack, ply, depth, <OneWord*>NULL)
    if size == TWO_WORDS:
        return walk(layout, stack, ply, depth, <TwoWords*>NULL)
    if size == THREE_WORDS:
        return walk(layout, stack, ply, depth, <ThreeWords*>NULL)
    if size == SEVEN_WORDS:
        return walk(layout, stack, ply, depth, <SevenWords*>NULL)
    return walk(layout, stack, ply, depth, <AnyWords*>NULL)


cdef int64_t walk(
    const Layout* layout, const Stack* stack, const Ply* ply, int depth, Bits* kind
) except -1 nogil:
    cdef Bits resting
    cdef uint64_t places[MAX_WORDS][4]
    cdef Stack child
    cdef int64_t nodes = 0
    cdef uint64_t word
    cdef int r, i
    flood(layout, ply.shape, stack, ply.start, &resting)
    for i in range(word_count(layout, kind)):
        store(places[i], resting.words[i])
    if depth == 1:
        for r in range(ply.shape.footprints):
            for i in range(word_count(layout, kind)):
                nodes += popcount(places[i][r])
        return nodes
    if depth >= SIGNAL_DEPTH:
        check_signals()
    memset(&child, 0, sizeof(child))
    for r in range(ply.shape.footprints):
        for i in range(word_count(layout, kind)):
            word = places[i][r]
            while word:
                place(layout, stack, &ply.shape.poses[r], i, lowest_bit(word), &child, kind)
                nodes += count_from(layout, &child, ply + 1, depth - 1)
                word &= word - 1
    return nodes


cdef inline void place(
    const Layout* layout, const Stack* stack, const Pose* pose, int word, int index, Stack* child, Bits* kind
) noexcept nogil:
    cdef int width = row_bits(layout, kind), span = word_bits(layout, kind), i, cell
    cdef int spill = SPARE_WORDS if Bits is AnyWords else 1
    cdef int y = word * word_rows(layout, kind) + index // width
    cdef uint64_t left = left_wall(layout, kind), right = left << width - 1, full = 0
    for i in range(word_count(layout, kind) + spill):
        child.words[i] = stack.words[i]
    if Bits is AnyWords:
        for i in range(MAX_CELLS):
            cell = index + pose.offsets[i]
            child.words[word + cell // span] |= bit(cell % span)
    else:
        child.words[word] |= pose.stamp << index & low_bits(span)
        child.words[word + 1] |= pose.stamp >> span - index
    child.top = max(stack.top, y + pose.height)
    for i in range(word, word + spill + 1):
        # Adding one to a row carries into its last column only if all the others are filled.
        full |= ((child.words[i] & ~right) + left) & child.words[i] & right
    if full:
        clear_rows(layout, stack, child, kind)


cdef void clear_rows(const Layout* layout, const Stack* before, Stack* stack, Bits* kind) noexcept nogil:
    # A row that was full before the piece came stays, as a solid row does.
    cdef int width = row_bits(layout, kind), rows = word_rows(layout, kind), y, word, shift, kept = 0
    cdef uint64_t full = low_bits(width), row
    for y in range(stack.top):
        word = y // rows
        shift = y % rows * width
        row = stack.words[word] >> shift & full
        stack.words[word] ^= row << shift
        if row != full or before.words[word] >> shift & full == full:
            stack.words[kept // rows] |= row << kept % rows * width
            kept += 1
    stack.top = kept

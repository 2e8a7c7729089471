"""All that a seat is, as plain C: what is settled for the round, and what play changes."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from ...kernels.grid cimport MAX_HEIGHT, MAX_WIDTH, Grid, Pose, Position, fits
from .clock cimport SPAN, Clock
from .deals cimport MAX_PIECES, Dealer
from .rewards cimport Locked, Move
from .rule_tables cimport ACTION_COUNT, MAX_PREVIEWS, Rules


cdef enum:
    RECENT_LOCKS = 11
    NO_ONE = -1  # in place of a piece's number, or of what a part may set

cdef struct Handling:
    # As it is in force: the rule's where that fixes it, else the player's.
    int das, arr, soft_drop, dcd, drop_guard
    bint recharge

cdef struct Charge:
    # A repeat that is instant keeps its time in the past, and so is always due.
    int64_t shift_at
    int64_t cut_until      # when the pause after the last spawn or turn ends
    int held, direction    # how many directions are held, and the one that leads
    bint paused
    int64_t left           # ticks to the next repeat, while `shift_at` does not run
    int64_t pressed_at[2]  # left, and right

cdef struct Motion:
    int64_t soft_at        # stays in the past while the piece cannot fall, and so is always due
    int64_t fall_at
    int64_t fall_rows      # that are due then
    int64_t fall_carry     # and the part of a row that is left over, in the speed's ticks
    int64_t lock_at
    int64_t lowest
    int resets
    Move last_move
    int kick_x, kick_y     # if that was a turn
    int soft_dropped, held_dropped, soft_steps, hard_dropped
    bint soft_held
    bint instant           # gravity keeps the piece on the stack
    bint hanging           # the first piece has yet to move down
    bint waiting           # a delay is holding the charge still

cdef struct Queue:
    uint8_t count
    uint8_t coming[MAX_PREVIEWS + 1]
    int held
    bint may_hold
    Py_ssize_t scripted    # how many of the seat's script have been taken; the randomizer deals after the last

cdef struct Combo:
    int64_t ends           # stays NEVER under a rule with no timer, until a lock breaks the combo
    int64_t counter, lines
    int64_t longest        # the most time that this combo has had left: a full meter

cdef struct Progression:
    int64_t level
    int64_t lines          # towards the next

cdef struct Totals:
    int64_t pieces, lines, sent
    int64_t points         # in UNITs. The seat has the rest of the score, if any, as a Decimal
    int64_t blocked, received, max_combo
    int64_t recent[RECENT_LOCKS]  # a ring: the time of lock n is at n % RECENT_LOCKS, and the start is lock 0

# How a seat has stopped playing.
cdef enum Ending:
    PLAYING
    ROUND_OVER
    TOPPED_OUT
    BURIED
    TOP_OUT  # these three come with a reason in words
    LOSS
    WIN

cdef struct State:
    # What every key needs comes first, to share cache lines.
    int64_t now
    int64_t spawn_at       # of the first piece
    int64_t entry_at       # of the next, after its delays
    int64_t cleared_at     # when the clear delay ends
    int64_t blocked_until
    int64_t alarm          # the first of its parts'
    Ending ending
    # Invariant: this piece is inside the field at `at`, whether it is falling or not. While it is, it fits.
    int piece
    bint falling
    Position at
    int blocked            # a piece that has spawned in the stack
    int set_gravity, set_level  # by a part, in place of the rule's
    int spawn_drop
    int64_t guard_until
    Queue queue
    uint8_t pressed[ACTION_COUNT]  # for each key that is down, 1 + the action that it began
    uint8_t tapped_turn, tapped_hold  # with no piece to take them
    Motion motion
    Charge charge
    Progression progression
    Combo combo
    Grid grid
    Totals totals
    Dealer dealer
    uint64_t holes         # the stream that they are drawn from
    int last_hole
    int progress           # what a part last reported
    int64_t rests_until    # the garbage rule's interval after the last rise
    int64_t paid_until     # see `workload`
    int64_t hard_run       # hard clears since the last that was not one
    int64_t ended_at
    Locked last_clear      # with no lines if there has been none

cdef struct Cells:
    uint8_t kinds[MAX_HEIGHT * MAX_WIDTH]
    uint8_t before_clear[MAX_HEIGHT * MAX_WIDTH]  # during a clear delay: `kinds`, as `last_clear` found them

cdef struct Board:
    const Rules* rules
    int64_t start
    Handling handling
    State state
    # Asks a gravity rule that is a function. If that fails it gives 0, and the seat raises when its step is done.
    int64_t (*ask_gravity)(void* seat, int64_t time, int64_t level) noexcept nogil
    void* seat
    uint8_t spawn_turns[MAX_PIECES]
    Cells cells


cdef inline Clock clock_of(const Board* board, bint frames) noexcept nogil:
    return Clock(board.start, board.rules.frame_rate if frames else SPAN)


cdef inline int64_t level_of(const State* state) noexcept nogil:
    return state.progression.level if state.set_level == NO_ONE else state.set_level


cdef inline const Pose* pose_of(const Board* board) noexcept nogil:
    return &board.rules.pieces[board.state.piece].shape.poses[board.state.at.rotation]


cdef inline bint can_move(const Board* board, int dx, int dy) noexcept nogil:
    return fits(&board.state.grid, pose_of(board), board.state.at.x + dx, board.state.at.y + dy)


cdef inline bint is_grounded(const Board* board) noexcept nogil:
    return board.state.at.y <= board.state.grid.top and not can_move(board, 0, -1)

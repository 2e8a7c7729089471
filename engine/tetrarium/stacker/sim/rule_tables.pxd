"""A `RuleSet` as C reads it. The fields are those of the rules' own classes, which say what they mean."""

cimport cython
from libc.stdint cimport int64_t, uint8_t

from ...kernels.grid cimport Position, Shape
from .deals cimport MAX_PIECES, Deal
from .rewards cimport AttackTable, Locked, ScoreTable
from .spins cimport SpinTable
from .steps cimport Ramp, Steps


cdef enum:
    MAX_PREVIEWS = 7

# How a rule's function is given.
cdef enum Form:
    ABSENT
    TABLE
    FUNCTION

# In the order of the keys' codes: a key's is 3 × its action + its stroke.
cdef enum Action:
    NO_ACTION = -1
    LEFT
    RIGHT
    WALL_LEFT
    WALL_RIGHT
    SOFT_DROP
    HARD_DROP
    CW
    CCW
    HALF
    HOLD

cdef enum:  # Cython 3.1 takes no member of a named enum for the size of an array
    ACTION_COUNT = HOLD + 1

cdef enum Stroke:
    TAP
    PRESS
    RELEASE

cdef enum Clearing:
    BY_ROWS
    BY_GROUPS
    BY_CELLS

cdef enum Cancel:
    NEWEST_FIRST
    OLDEST_FIRST
    NO_CANCEL

cdef struct GravityRule:
    Form form
    bint frames
    Steps every, rows
    Ramp every_ramp, rows_ramp

cdef struct LockRule:
    Steps delay
    int resets
    bint frames, fall_resets, after_fall, soft_drop_locks, blocked_entry

cdef struct HandlingRule:
    bint shift_frames, soft_frames  # the rule gives those times, and in frames
    bint firm_drop, entry_turn, entry_hold, charge_in_entry, charge_in_clear, keep_charge, wall_charge
    bint right_wins, soft_drop_waits, soft_drop_repress, soft_drop_alone

cdef struct DelayRule:
    Steps entry, clear, entry_by_row
    int64_t clear_beat, first_fall
    bint frames

cdef struct LevelRule:
    Steps lines, first_lines
    Steps stops         # 1 for each level that is one
    int64_t start, last  # -1 for no last
    bint per_piece

cdef struct ComboRule:
    Form form
    Steps base, per_line
    int64_t penalty
    int hard_lines
    bint hard_perfect

cdef struct GarbageRule:
    Form form
    int64_t keep, keep_between, out_of
    int64_t delay, interval, cap, opening
    Cancel cancel
    bint solid, on_lock, frames

cdef struct ScoringRule:
    Form form, round_form
    int64_t limit  # in UNITs; -1 for none
    Steps places
    int64_t per_seat
    ScoreTable table

cdef struct PieceFacts:
    const Shape* shape
    Position spawns[4]  # on an empty field, for each number of turns. A turn that the walls rule out is not made
    uint8_t kind

cdef struct Rules:
    int width, visible_rows, previews
    int actions  # a bit for each that can do something
    int64_t frame_rate, leeway
    bint cut_holds_resumed_shift, spawn_turn_gives_way
    Clearing clearing
    GravityRule gravity
    LockRule locking
    HandlingRule keys
    DelayRule delays
    LevelRule levels
    ComboRule combo
    GarbageRule garbage
    Deal deal
    Form spin_form, attack_form
    SpinTable spins
    ScoringRule scoring
    AttackTable attack
    PieceFacts pieces[MAX_PIECES]


@cython.final
cdef class RuleTables:
    cdef Rules c
    cdef readonly object rules
    cdef readonly bint are_declared  # no rule is a Python function
    cdef tuple pieces, names
    cdef dict numbers    # of the pieces, by name
    cdef list spin_names  # it grows with each new name that a spin rule gives
    cdef list arrays     # what the Steps point into
    cdef object outline  # equal for tables under which a seat's state means the same

    cdef Steps steps(self, given, int unit=*) except *
    cdef int spin_number(self, str name) except -1
    cdef object lock_event(self, const Locked* lock, int seat)


cdef inline int quarters_of(int action) noexcept nogil:
    return 1 if action == CW else 2 if action == HALF else 3 if action == CCW else 0


cdef inline int direction_of(int action) noexcept nogil:
    return (action == RIGHT) - (action == LEFT)

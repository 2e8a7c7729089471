"""What a lock does to the cells, the level and the delays."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr, memcpy

from ...kernels.bits cimport popcount
from ...kernels.cells cimport GARBAGE, full_rows, remove_rows, stamp
from ...kernels.grid cimport MAX_HEIGHT, Grid, Shape
from ...kernels.settling cimport empty_full_rows, settle
from .clock cimport Clock, after, tick_at, time_of
from .piece_controller cimport wait
from .rewards cimport Locked
from .rule_tables cimport BY_GROUPS, BY_ROWS, DelayRule, LevelRule
from .state cimport Board, Progression, clock_of, pose_of
from .steps cimport entry


cdef inline void lock_and_clear(Board* board, Locked* lock) noexcept nogil:
    # Fills in what the lock cleared, with any chain.
    cdef Grid* grid = &board.state.grid
    cdef uint8_t* kinds = board.cells.kinds
    cdef int y, more
    if entry(board.rules.delays.clear, lock.level):
        memcpy(board.cells.before_clear, kinds, MAX_HEIGHT * grid.width)
    stamp(grid, kinds, pose_of(board), board.state.at, board.rules.pieces[board.state.piece].kind)
    board.state.falling = False
    lock.rows = full_rows(grid)
    lock.lines = lock.first_lines = lock.chain_length = lock.garbage = 0
    if not lock.rows:
        return
    lock.lines = lock.first_lines = popcount(lock.rows)
    for y in range(grid.top):
        if lock.rows >> y & 1 and memchr(kinds + y * grid.width, GARBAGE, grid.width):
            lock.garbage += 1
    if board.rules.clearing == BY_ROWS:
        remove_rows(grid, kinds, lock.rows)
        return
    empty_full_rows(grid, kinds)
    while True:  # each turn takes a row's worth of cells away, so the chain has room
        settle(grid, kinds, board.rules.clearing == BY_GROUPS)
        more = popcount(empty_full_rows(grid, kinds))
        if not more:
            return
        lock.chain[lock.chain_length] = more
        lock.chain_length += 1
        lock.lines += more


cdef inline Progression after_lines(const LevelRule* rule, Progression progression, int lines) noexcept nogil:
    cdef int64_t needed
    progression.lines += lines
    while progression.level != rule.last:
        needed = entry(rule.first_lines if progression.level == rule.start else rule.lines, progression.level)
        if not needed:
            progression.lines = 0
        if not 0 < needed <= progression.lines:
            break
        progression.level += 1
        progression.lines -= needed
    return progression


cdef inline void count_new_piece(const LevelRule* rule, Progression* progression) noexcept nogil:
    if rule.per_piece and progression.level != rule.last and not entry(rule.stops, progression.level):
        progression.level += 1


cdef inline bint start_delays(Board* board, const Locked* lock) noexcept nogil:
    # False if there are none, and the next piece is to come at once.
    cdef const DelayRule* rule = &board.rules.delays
    cdef const Shape* shape = board.rules.pieces[lock.piece].shape
    cdef Clock clock = clock_of(board, rule.frames)
    cdef int64_t cleared_at = board.state.now, each = entry(rule.clear, lock.level) if lock.lines else 0, tick
    cdef int centre = lock.at.y - shape.poses[lock.at.rotation].bottom + shape.box // 2
    cdef int64_t ticks = entry(rule.entry, lock.level) + entry(rule.entry_by_row, centre)
    if not (each or ticks):
        return False
    if each:
        tick = tick_at(clock, cleared_at) + each * (1 + lock.chain_length) + rule.clear_beat - 1
        cleared_at = board.state.cleared_at = time_of(clock, tick - tick % rule.clear_beat)
    board.state.entry_at = after(clock, cleared_at, ticks)
    wait(board, not (board.rules.keys.charge_in_clear if each else board.rules.keys.charge_in_entry))
    return True

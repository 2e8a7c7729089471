# Part of seat.pyx: the queue, the hold, and how a piece comes in.

cdef int fill_queue(Seat seat, int count) except -1 nogil:
    cdef Queue* queue = &seat.board.state.queue
    cdef int piece
    while queue.count < count:
        if queue.scripted < seat.script_length:
            piece = seat.script_pieces[queue.scripted]
            queue.scripted += 1
        elif seat.board.rules.deal.kind:
            piece = declared_deal(&seat.board.rules.deal, &seat.board.state.dealer)
        else:
            piece = call_deal(seat)
        queue.coming[queue.count] = piece
        queue.count += 1
    return 0


cdef int call_deal(Seat seat) except -1 with gil:
    if seat.deal_memory is None:
        seat.deal_memory, seat.has_objects = {}, True
    rules, random = seat.rules, Random(seat.board.state.dealer.random)
    name = rules.randomizer.deal(Draw(rules.pieces, random, seat.deal_memory, seat.new_field()))
    seat.board.state.dealer.random = random.state
    return seat.number_of(name)


cdef int take_piece(Seat seat) except -1 nogil:
    cdef Queue* queue = &seat.board.state.queue
    fill_queue(seat, seat.board.rules.previews + 1)
    cdef int piece = queue.coming[0]
    memmove(queue.coming, queue.coming + 1, sizeof(queue.coming) - 1)
    queue.count -= 1
    return piece


cdef int swapped(Seat seat, int piece) except -1 nogil:
    # Holds a piece, and gives the one that takes its place.
    cdef Queue* queue = &seat.board.state.queue
    piece, queue.held, queue.may_hold = queue.held, piece, False
    return take_piece(seat) if piece == NO_ONE else piece


cdef inline bint is_down(const State* state, int action) noexcept nogil:
    cdef int key
    for key in range(<int>ACTION_COUNT):
        if state.pressed[key] == action + 1:
            return True
    return False


cdef int enter(Seat seat) except -1 nogil:
    # Brings in the next piece, held or turned if its keys are down.
    cdef State* state = &seat.board.state
    cdef const Rules* rules = seat.board.rules
    cdef int turns = 0
    if state.totals.pieces:
        count_new_piece(&rules.levels, &state.progression)
    state.queue.may_hold = True
    cdef int piece = take_piece(seat)
    if rules.keys.entry_hold and (state.tapped_hold or is_down(state, HOLD)):
        piece = swapped(seat, piece)
    if rules.keys.entry_turn:
        turns = 1 if is_down(state, CW) else 2 if is_down(state, HALF) else 3 if is_down(state, CCW) else 0
        turns = turns or state.tapped_turn
    state.tapped_turn = state.tapped_hold = 0
    return spawn(seat, piece, turns)


cdef inline Position spawn_position(const Board* board, int piece, int turns) noexcept nogil:
    cdef Position at = board.rules.pieces[piece].spawns[turns & 3]
    at.y -= board.state.spawn_drop
    return at


cdef inline bint has_room(const Board* board, int piece, Position at) noexcept nogil:
    return fits(&board.state.grid, &board.rules.pieces[piece].shape.poses[at.rotation], at.x, at.y)


cdef bint find_entry(const Board* board, int piece, int entry_turns, Position* at) noexcept nogil:
    # Tries the turn at entry, then the player's preferred turn alone, and then none.
    at[0] = spawn_position(board, piece, board.spawn_turns[piece] + entry_turns)
    if has_room(board, piece, at[0]):
        return True
    at[0] = spawn_position(board, piece, board.spawn_turns[piece])
    if has_room(board, piece, at[0]):
        return True
    at[0] = spawn_position(board, piece, 0)
    return board.rules.spawn_turn_gives_way and has_room(board, piece, at[0])


cdef int spawn(Seat seat, int piece, int entry_turns) except -1 nogil:
    cdef State* state = &seat.board.state
    cdef Position at
    cdef int64_t interval
    if find_entry(&seat.board, piece, entry_turns, &at):
        return set_falling(seat, piece, at)
    state.falling = False
    interval = fall_interval(&seat.board) if seat.board.rules.locking.blocked_entry else 0
    if not interval:
        return seat.stop(TOPPED_OUT)
    state.blocked, state.blocked_until = piece, state.now + interval
    return 0


cdef int move_out(Seat seat, int turns, int dx, int dy) except -1 nogil:
    # Frees the piece that spawned in the stack, if one move takes it clear. Returns 0 if it does not.
    cdef State* state = &seat.board.state
    cdef int piece = state.blocked
    cdef Position at = spawn_position(&seat.board, piece, turns)
    at.x += dx
    at.y += dy
    if not has_room(&seat.board, piece, at):
        return 0
    state.blocked, state.blocked_until = NO_ONE, NEVER
    set_falling(seat, piece, at)
    return 1


cdef int set_falling(Seat seat, int piece, Position at) except -1 nogil:
    cdef Board* board = &seat.board
    cdef int64_t hang = 0 if board.state.totals.pieces else board.rules.delays.first_fall
    board.state.piece, board.state.at, board.state.falling = piece, at, True
    start_piece(board, after(clock_of(board, board.rules.delays.frames), board.start, hang))
    alert_bot(seat)
    return emit_spawn(seat, piece) if is_heard(seat, ON_SPAWN) else 0


cdef int emit_spawn(Seat seat, int piece) except -1 with gil:
    return seat.emit(Spawn(t=seat.board.state.now, seat=seat.index, piece=seat.tables.names[piece]), ON_SPAWN)

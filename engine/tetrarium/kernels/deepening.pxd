"""The course of a look-ahead search: a beam through the known pieces, then through those that may come."""

from libc.stdint cimport int64_t
from libc.stdlib cimport malloc

from .beam cimport NOTHING, Beam, Candidate, Move, Node, Seen
from .bits cimport popcount
from .expansion cimport MAX_PLIES, Expander, Model, Ply, begin_step, end_step, expand, offer, places_for
from .grid cimport MAX_POSITIONS, Position
from .judgement cimport DEATH


cdef enum:
    MAX_WIDE = 8192  # boards in a beam
    MAX_NARROW = 16  # in one that follows a piece that may come
    FINALISTS = 6    # first moves that are followed through two such pieces
    MAX_ROOTS = 4 * MAX_POSITIONS
    # With this many pieces known, the next one is too far off to be worth guessing at.
    FAR_SIGHTED = 4
    # The most that one unlucky piece is counted to cost, so that a slight risk does not outweigh all else.
    WORST_LUCK = 60000

cdef struct Search:
    Expander expander
    Node start
    int known  # plies whose piece is known
    Ply plies[MAX_PLIES]
    int last, before  # the last known piece, and the one before; or -1
    bint has_roots  # the first moves were given
    int root_count
    Move roots[MAX_ROOTS]
    int64_t root_best[MAX_ROOTS]
    int64_t behind[MAX_ROOTS]  # how far each fell short of the best, at the last ply that it was followed to
    int order[MAX_ROOTS]
    int width
    Beam wide[2]
    Beam narrow[2]
    Node best
    int depth  # of the best's line


cdef inline int children_each(const Search* search) noexcept nogil:
    return search.expander.model.usual_placements * (2 if search.start.standing.reserve >= 0 else 1)


cdef inline int count_roots(Search* search) noexcept nogil:
    # No fewer than `expand` will find; 0 if it will find none.
    cdef Position places[MAX_POSITIONS]
    cdef const Model* model = search.expander.model
    cdef int piece = search.plies[0].piece, reserve = search.start.standing.reserve
    cdef int count = places_for(&search.expander, &search.start, model.kinds[piece].shape, places)
    if count and reserve >= 0:
        count += places_for(&search.expander, &search.start, model.kinds[reserve].shape, places)
    return count


cdef inline void* make_room(Search* search, int budget) except NULL:
    # Sizes the beams for the budget, and returns the one block that holds them.
    cdef int bits = 8, i
    search.width = max(1, min(budget // (children_each(search) * max(1, search.known - 1)), MAX_WIDE))
    if search.known < FAR_SIGHTED:
        search.width = max(1, min(search.width // 4, 8 * MAX_NARROW))
    while 1 << bits < 8 * search.width:
        bits += 1
    cdef int widest = max(search.width, MAX_NARROW)
    cdef size_t nodes = 2 * search.width + 2 * MAX_NARROW, seen_size = sizeof(Seen) << bits
    cdef char* room = <char*>malloc(nodes * sizeof(Node) + widest * sizeof(Candidate) + seen_size)
    if room == NULL:
        raise MemoryError
    for i in range(2):
        search.wide[i].nodes = <Node*>room + i * search.width
        search.narrow[i].nodes = <Node*>room + 2 * search.width + i * MAX_NARROW
    search.expander.shortlist.heap = <Candidate*>(<Node*>room + nodes)
    search.expander.shortlist.seen = <Seen*>(search.expander.shortlist.heap + widest)
    search.expander.shortlist.seen_bits = bits
    for i in range(1 << bits):
        search.expander.shortlist.seen[i] = Seen(0, NOTHING)
    return room


cdef inline void run(Search* search, int budget) noexcept nogil:
    cdef int plies = min(search.known, 1 + budget // children_each(search)), i
    if search.expander.model.taste.instinct != NULL:  # which doubles the cost of a board
        budget //= 2
    for i in range(search.root_count):
        search.behind[i] = DEATH
    cdef const Beam* beam = follow(search, plies, search.width, True)
    search.best = beam.nodes[0]
    if search.depth == search.known < FAR_SIGHTED:
        weigh_chances(search, beam, budget + search.root_count - search.expander.nodes)
    elif search.depth == plies:
        try_for_perfect(search, plies)
    for i in range(search.root_count):
        search.behind[i] = max(1, search.behind[i]) if i != search.best.root else 0


cdef inline const Beam* follow(Search* search, int plies, int width, bint keeps_score) noexcept nogil:
    # The beam after the known pieces. If it `keeps_score` that is the last that had a board, and the roots are rated.
    cdef Expander* expander = &search.expander
    cdef Beam* beam = &search.wide[1]
    cdef Candidate child
    cdef int ply, i
    for ply in range(plies):
        begin_step(expander, width)
        for i in range(search.root_count):
            search.root_best[i] = NOTHING
        if ply:
            for i in range(beam.count):
                expand(expander, &search.plies[ply], &beam.nodes[i])
        elif search.has_roots:
            expander.nodes += search.root_count
            for i in range(search.root_count):
                child.parent, child.root, child.move = &search.start, i, search.roots[i]
                offer(expander, &search.plies[0], &child, NULL, 0)
        else:
            expand(expander, &search.plies[0], &search.start)
        if not expander.shortlist.count:
            return beam if keeps_score else NULL
        beam = &search.wide[ply & 1]
        end_step(expander, &search.plies[ply], beam)
        if keeps_score:
            search.depth = ply + 1
            for i in range(search.root_count):
                if search.root_best[i] != NOTHING:
                    search.behind[i] = beam.nodes[0].value - search.root_best[i]
    return beam


cdef inline void try_for_perfect(Search* search, int plies) noexcept nogil:
    # The way to a perfect clear leads through ugly boards, so each height that allows one gets a beam to itself.
    cdef const Model* model = search.expander.model
    cdef const Beam* beam
    cdef int size = model.kinds[search.plies[0].piece].shape.cell_count, cells = 0, rows, room, i
    cdef int64_t gain
    if model.perfect_worth[1] <= 0 or search.start.grid.solid or search.start.standing.pending:
        return
    for i in range(model.taste.width):
        cells += popcount(search.start.columns.at[i])
    for rows in range(max(1, search.start.grid.top), 7):
        room = rows * model.taste.width - cells
        if room % size or room // size > plies:
            continue
        search.start.standing.ceiling = rows
        beam = follow(search, plies, (search.width + 1) // 2, False)
        if beam != NULL and beam.nodes[0].value > search.best.value:
            gain = beam.nodes[0].value - search.best.value
            search.best = beam.nodes[0]
            for i in range(search.root_count):
                search.behind[i] += gain


cdef inline void weigh_chances(Search* search, const Beam* beam, int64_t budget) noexcept nogil:
    # Plays the best first moves on through the pieces that may come: many through one, then a few through two.
    cdef int kinds = search.expander.model.kind_count, count = 0, i, j
    for i in range(beam.count):
        j = 0
        while j < count and search.order[j] != beam.nodes[i].root:
            j += 1
        if j == count:
            search.order[count] = beam.nodes[i].root
            count += 1
    # The budget, as boards that can be taken on through one piece, and through two.
    cdef int64_t near = budget // (children_each(search) * kinds), far = near * 3 // 4 // (1 + kinds)
    cdef int finalists = min(far // 2, <int64_t>FINALISTS)
    if finalists > 1:
        near //= 4
    cdef int width = max(1, min(near // 4, <int64_t>4))
    count = min(<int64_t>count, near // width)
    if count > 1:
        rank_roots(search, beam, count, width, 1)
    if count > 1 and finalists > 1:
        rank_roots(search, beam, min(count, finalists), min(far // finalists, <int64_t>MAX_NARROW), 2)


cdef inline void rank_roots(Search* search, const Beam* beam, int count, int width, int pieces) noexcept nogil:
    # Sorts the first `count` of `order` by what they can expect.
    cdef Beam* own = &search.narrow[0]
    cdef int root, place, i
    for place in range(count):
        root, own.count = search.order[place], 0
        for i in range(beam.count):
            if beam.nodes[i].root == root and own.count < width:
                own.nodes[own.count] = beam.nodes[i]
                own.count += 1
        search.behind[root] = -expected(search, own, search.known, width, pieces, search.last, search.before)
        while place and search.behind[search.order[place - 1]] > search.behind[root]:
            search.order[place] = search.order[place - 1]
            place -= 1
        search.order[place] = root
    for i in range(beam.count - 1, -1, -1):
        if beam.nodes[i].root == search.order[0]:
            search.best = beam.nodes[i]
    search.best.value = -search.behind[search.order[0]]
    for place in range(count):
        search.behind[search.order[place]] += search.best.value


cdef inline int64_t expected(
    Search* search, const Beam* beam, int ply, int width, int pieces, int last, int before
) noexcept nogil:
    # The mean of the best that the beam leads to, over so many unknown pieces. Two that came before sway their odds.
    cdef const Model* model = search.expander.model
    cdef int64_t worth = 0, total = 0, odds, best
    cdef int piece, i
    for piece in range(model.kind_count):
        odds = model.repeats[0] if piece == last else model.repeats[1] if piece == before else 100
        odds *= model.kinds[piece].odds
        if not odds:
            continue
        search.plies[ply].piece = piece
        begin_step(&search.expander, width if pieces > 1 else 1)
        for i in range(beam.count):
            expand(&search.expander, &search.plies[ply], &beam.nodes[i])
        if not search.expander.shortlist.count:
            best = NOTHING
        elif pieces > 1:
            end_step(&search.expander, &search.plies[ply], &search.narrow[pieces - 1])
            best = expected(search, &search.narrow[pieces - 1], ply + 1, width, pieces - 1, piece, last)
        else:
            best = search.expander.shortlist.heap[0].value
        worth += odds * max(best - beam.nodes[0].value, -WORST_LUCK)
        total += odds
    return beam.nodes[0].value + worth // max(1, total)

"""Works out the tables of a look-ahead search that follow from its style, rules and pieces."""

from libc.stdint cimport int64_t

from .beam cimport NOTHING
from .expansion cimport SPIN_KINDS, STREAKS, Kind, Model
from .forecast cimport COUNTERS, fill_running, fill_waiting, scale_running
from .grid cimport MAX_CELLS, MAX_HEIGHT, Position, Shape
from .judgement cimport Style, fill_shape_tables
from .piece cimport spawn_position
from .spins cimport box_kick


cdef inline void prepare(Model* model) noexcept nogil:
    cdef const Style* style = &model.taste.style
    cdef int64_t* worth = <int64_t*>model.worth
    cdef int i, lines, spin
    for i in range(STREAKS * COUNTERS * SPIN_KINDS * MAX_CELLS):
        worth[i] = worth[i] * style.reward // 100
    for lines in range(MAX_CELLS):
        model.perfect_worth[lines] = model.perfect_worth[lines] * style.reward // 100 + style.perfect
        for i in range(COUNTERS):
            model.combos.worth[i][lines] = model.worth[0][i][0][lines]
    for i in range(1, STREAKS):
        # The bonus for the next hard clear, and what breaking the run would pay.
        model.streak_worth[i] = (
            (model.worth[i][0][0][3] - model.worth[0][0][0][3]) * style.back_to_back // 100
            + model.worth[i][0][0][0] - model.worth[0][0][0][0]
        )
    for lines in range(4):
        model.taste.slots[lines] = style.slot + style.slot_row * lines if lines < 2 else NOTHING
        for spin in range(SPIN_KINDS if lines >= 2 else 0):
            model.taste.slots[lines] = max(
                model.taste.slots[lines],
                model.worth[1][0][spin][lines - 1] * style.full_slot // 100 + style.line * lines,
            )
    model.taste.beat = model.combos.beat
    fill_shape_tables(&model.taste)
    survey_pieces(model)
    if style.hits:
        fill_running(&model.taste.forecast, &model.combos, percent(style.hits), percent(style.doubles))
        fill_waiting(&model.taste.forecast, &model.combos, style.waiting, percent(style.opening))
        scale_running(&model.taste.forecast, style.running)


cdef inline int percent(int64_t weight) noexcept nogil:
    return max(0, min(weight, 100))


cdef inline void survey_pieces(Model* model) noexcept nogil:
    cdef Kind* kind
    cdef const Shape* shape
    cdef Position spawn
    cdef int i, rotation, x, y, number, longest = 0, places = 0
    cdef bint spins_pay = False
    for i in range(1, SPIN_KINDS):
        spins_pay |= model.worth[0][0][i][1] > model.worth[0][0][0][1]
    model.taste.spawn_row, model.taste.spawn_left = MAX_HEIGHT, model.taste.width - 1
    for i in range(model.kind_count):
        kind = &model.kinds[i]
        shape = kind.shape
        spawn = spawn_position(shape, 0)
        model.taste.spawn_row = min(model.taste.spawn_row, spawn.y)
        model.taste.spawn_left = max(0, min(model.taste.spawn_left, spawn.x))
        x = min(spawn.x + shape.poses[0].width, model.taste.width)
        model.taste.spawn_right = max(model.taste.spawn_right, x - 1)
        longest = max(longest, shape.poses[0].width, shape.poses[0].height)
        for rotation in range(4):
            places += (rotation < shape.footprints) * max(0, model.taste.width + 1 - shape.poses[rotation].width)
            for y in range(shape.poses[rotation].height - 1, -1, -1):
                for x in range(shape.poses[rotation].width):
                    if shape.poses[rotation].rows[y] >> x & 1:
                        kind.columns[rotation][x] |= 1 << y
                        kind.feet[rotation][x] = y
            if spins_pay and kind.spins != NULL and is_tee_pointing_up(shape, rotation):
                kind.is_tee = model.has_tees = True
                for number in range(shape.poses[rotation].turns[0].count):
                    x, y = box_kick(shape, rotation, 1, number)
                    model.taste.twists |= x == -1 and y == -2
    for i in range(model.kind_count):
        shape = model.kinds[i].shape
        model.kinds[i].is_long = max(shape.poses[0].width, shape.poses[0].height) == longest
    model.usual_placements = max(1, places // model.kind_count)


cdef inline bint is_tee_pointing_up(const Shape* shape, int rotation) noexcept nogil:
    return shape.cell_count == 4 and shape.poses[rotation].rows[0] == 7 and shape.poses[rotation].rows[1] == 2

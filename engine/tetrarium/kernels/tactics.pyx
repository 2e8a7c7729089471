"""Looks a few turns ahead among hunting creatures, for the move that costs least.

It is an expectimax search on the player's own map. Each creature is taken to hit when it can, and else to take
any one of the steps that bring it nearest. Costs are whole numbers, so that a choice is the same everywhere.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport abs, calloc, free

from .reach cimport AVOID, FAR, PERSON, SOLID, SWIMS, WATER, Terrain


cdef enum:
    MOST_FOES = 4
    MOST_ACTIONS = 3    # of one creature in one turn
    MOST_SPOTS = 4096   # more than lie within DEEPEST steps in open water
    DEEPEST = 8         # turns
    TABLE_SIZE = 1 << 16
    WAIT = 8            # moves are the eight steps, this, and the eight throws
    THROW = 9
    MOVES = 17
    MOST_HIT_POINTS = 8
    PRECISION = 64      # costs are multiplied by this, as they get divided among outcomes
    ILLEGAL = -1

cdef struct Place:
    int cell
    int at[4]

cdef struct Spot:
    # A cell that the player can reach.
    Place place
    int entered[8]      # the cell that each step enters, before any fall
    int next[8]         # the spot where it ends, or ILLEGAL
    int to_go           # steps to the goal
    int cost            # of ending a turn here

cdef struct Kind:
    int ticks, damage, range, reach, abilities, armour, drowns
    int worth           # the cost of each hit point that it has left
    int menace          # more of the same, while the player is in water

cdef struct Foe:
    Place place
    int hit_points, wait

cdef struct State:
    int spot, hit_points, air, missiles, arrived
    Foe foes[MOST_FOES]

cdef struct Entry:
    uint64_t key
    int64_t cost


cdef inline int distance(const Place* one, const Place* other) noexcept nogil:
    cdef int axis, total = 0
    for axis in range(4):
        total += abs(one.at[axis] - other.at[axis])
    return total


cdef inline uint64_t mixed(uint64_t key, uint64_t value) noexcept nogil:
    key = (key ^ value) * 0x9E3779B97F4A7C15ULL
    return key ^ key >> 29


cdef int bounded(value, int low, int high) except? -1:
    return max(low, min(high, value))


@cython.final
cdef class Tactics:
    """The search, with its working memory. It reads the terrain that it is given as that changes."""

    cdef Terrain terrain
    cdef Spot* spots
    cdef Entry* table
    cdef uint64_t salt      # differs for each search, so the table need never be cleared
    cdef Kind kinds[MOST_FOES]
    cdef int64_t wounds[MOST_HIT_POINTS + 1]  # the cost of being left with so many hit points
    cdef int step_ticks, ledge_ticks, swap_ticks, throw_range
    cdef int foe_count, goal, works_there, final, haste, air_capacity, armour, weapon, missile, missile_cost
    cdef int64_t work_left

    def __cinit__(self, Terrain terrain not None, step_ticks, ledge_ticks, swap_ticks, throw_range):
        """With `swap_ticks` 0, creatures cannot be passed."""
        self.terrain = terrain
        self.step_ticks, self.ledge_ticks = bounded(step_ticks, 1, 999), bounded(ledge_ticks, 1, 999)
        self.swap_ticks, self.throw_range = bounded(swap_ticks, 0, 999), bounded(throw_range, 0, 99)
        self.spots = <Spot*>calloc(MOST_SPOTS, sizeof(Spot))
        self.table = <Entry*>calloc(TABLE_SIZE, sizeof(Entry))
        if self.spots == NULL or self.table == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.spots)
        free(self.table)

    def best_move(self, player, foes, errand, costs, int64_t work):
        """The cheapest move, and whether the player can be hurt before the next. skirmish.py has the arguments."""
        cdef State state
        cdef int index, depth, move, best = WAIT, choice
        cdef int64_t cost, least
        self.foe_count = min(len(foes), <int>MOST_FOES)
        for index in range(self.foe_count):
            self.read_foe(foes[index], &self.kinds[index], &state.foes[index])
        state.spot, state.arrived = 0, 0
        state.hit_points = bounded(player.hit_points, 1, MOST_HIT_POINTS)
        state.air, self.air_capacity = bounded(player.air, 0, 999), bounded(player.air_capacity, 0, 999)
        state.missiles, self.missile = bounded(player.missiles, 0, 99), bounded(player.missile, 0, 999)
        self.weapon, self.armour = bounded(player.weapon, 0, 999), bounded(player.armour, 0, 999)
        self.haste, self.missile_cost = bounded(costs.step, 0, 10**6), bounded(costs.missile, 0, 10**6)
        for index in range(MOST_HIT_POINTS + 1):
            self.wounds[index] = bounded(sum(costs.hit_points[index:]), 0, 10**9)
        self.works_there, self.final = bool(errand.works_there), bool(errand.final)
        self.lay_out(player.cell, errand.route, costs.cells)

        self.salt, self.work_left = mixed(self.salt, 1), work
        with nogil:
            for depth in range(1, DEEPEST + 1):
                least, choice = ILLEGAL, WAIT
                for move in range(MOVES):
                    cost = self.after_move(&state, move, depth)
                    if cost != ILLEGAL and (least == ILLEGAL or cost < least):
                        least, choice = cost, move
                if depth == 1 or self.work_left > 0:
                    best = choice
                if self.work_left < work - work // 4:  # the next depth would not be finished
                    break
        return best, self.is_risky(&state, best, work)

    cdef int read_foe(self, foe, Kind* kind, Foe* standing) except -1:
        standing.place = self.place_of(self.terrain.checked(foe.cell))
        standing.hit_points, standing.wait = bounded(foe.hit_points, 1, 999), bounded(foe.wait, 1, 9999)
        kind.ticks, kind.damage = bounded(foe.ticks, 1, 999), bounded(foe.damage, 0, 99)
        kind.range, kind.reach = bounded(foe.range, 0, 99), bounded(foe.reach, 0, 99)
        kind.abilities, kind.armour = bounded(foe.abilities, 0, PERSON), bounded(foe.armour, 0, 99)
        kind.worth, kind.menace = bounded(foe.worth, 0, 10**6), bounded(foe.menace, 0, 10**6)
        kind.drowns = not kind.abilities & SWIMS
        return 0

    cdef bint is_risky(self, const State* state, int move, int64_t work) noexcept:
        # Looks one turn ahead, with every cost but that of a wound taken away.
        cdef int index
        self.salt, self.work_left, self.haste, self.missile_cost = mixed(self.salt, 1), work, 0, 0
        for index in range(self.foe_count):
            self.kinds[index].worth = self.kinds[index].menace = 0
        for index in range(MOST_SPOTS):
            self.spots[index].cost = 0
        for index in range(MOST_HIT_POINTS + 1):
            self.wounds[index] = 10**6 * (index < state.hit_points)
        return self.after_move(state, move, 1) > 0

    cdef Place place_of(self, int cell) noexcept nogil:
        cdef Place place
        cdef int axis
        place.cell = cell
        for axis in range(4):
            place.at[axis] = cell // self.terrain.strides[2 * axis + 1]
            cell %= self.terrain.strides[2 * axis + 1]
        return place

    cdef int lay_out(self, int start, route, cell_costs) except -1:
        # Numbers the cells within DEEPEST steps, and works out how far each is from the route's end.
        cdef int head = 0, count = 1, ring_end = 1, depth = 0, direction, cell, index
        cdef bint changed = True
        cdef Spot* spot
        cdef dict numbers = {start: 0}
        self.spots[0].place = self.place_of(self.terrain.checked(start))
        while head < count:
            spot = &self.spots[head]
            spot.to_go, spot.cost = FAR, 0
            for direction in range(8):
                spot.entered[direction] = self.terrain.entered(spot.place.cell, direction, PERSON)
                cell = self.terrain.stepped(spot.place.cell, direction)
                index = ILLEGAL if cell < 0 else numbers.get(cell, ILLEGAL)
                if index == ILLEGAL and cell >= 0 and depth < DEEPEST and count < MOST_SPOTS:
                    self.spots[count].place, numbers[cell], index = self.place_of(cell), count, count
                    count += 1
                spot.next[direction] = ILLEGAL if index == head else index
            head += 1
            if head == ring_end:
                ring_end, depth = count, depth + 1
        for cell, cost in cell_costs.items():
            if cell in numbers:
                self.spots[<int>numbers[cell]].cost = bounded(cost, 0, 10**6)
        route = [start, *route][:FAR // 2]
        for index, cell in enumerate(route):
            if cell in numbers:
                self.spots[<int>numbers[cell]].to_go = len(route) - 1 - index
        self.goal = numbers.get(route[-1], ILLEGAL)
        while changed:
            changed = False
            for head in range(count):
                spot = &self.spots[head]
                for index in spot.next:
                    if index != ILLEGAL and self.spots[index].to_go + 1 < spot.to_go:
                        spot.to_go, changed = self.spots[index].to_go + 1, True
        for head in range(count):  # a drop with no way back that is near is a detour, not a disaster
            self.spots[head].to_go = min(self.spots[head].to_go, self.spots[0].to_go + 3 * DEEPEST)
        return 0

    cdef int foe_at(self, const State* state, int cell) noexcept nogil:
        cdef int index
        for index in range(self.foe_count):
            if state.foes[index].hit_points > 0 and state.foes[index].place.cell == cell:
                return index
        return ILLEGAL

    cdef int aside(self, const State* state) noexcept nogil:
        # The spot that something rolls to, on landing on whoever is in the player's.
        cdef const Spot* spot = &self.spots[state.spot]
        cdef int direction, index
        for direction in range(2, 8):
            index = spot.next[direction]
            if index != ILLEGAL and spot.entered[direction] == spot.place.cell + self.terrain.strides[direction]:
                if self.foe_at(state, self.spots[index].place.cell) == ILLEGAL:
                    return index
        return ILLEGAL

    cdef int foe_in_line(self, const State* state, int direction) noexcept nogil:
        cdef int cell = self.spots[state.spot].place.cell, index, _step
        for _step in range(self.throw_range):
            cell += self.terrain.strides[direction]
            if self.terrain.at(cell) & SOLID:
                break
            index = self.foe_at(state, cell)
            if index != ILLEGAL:
                return index
        return ILLEGAL

    cdef int64_t standing(self, const State* state) noexcept nogil:
        # The cost of a state where the search ends.
        cdef const Spot* spot = &self.spots[state.spot]
        cdef int64_t cost = <int64_t>self.haste * spot.to_go * (not state.arrived), each
        cdef bint wet = (self.terrain.flags[spot.place.cell] & WATER) != 0
        cdef int index
        for index in range(self.foe_count):
            each = self.kinds[index].worth + wet * self.kinds[index].menace
            cost += each * max(0, state.foes[index].hit_points)
        return (cost + self.wounds[max(0, state.hit_points)]) * PRECISION

    cdef int64_t least_cost(self, const State* state, int depth) noexcept nogil:
        if depth == 0 or state.hit_points <= 0 or self.work_left <= 0 or state.arrived and self.final:
            return self.standing(state)
        cdef uint64_t key = mixed(self.salt, state.spot | depth << 12 | state.hit_points << 16 | state.arrived << 20)
        cdef int index, move
        cdef const Foe* foe
        key = mixed(key, state.air | state.missiles << 12)
        for index in range(self.foe_count):
            foe = &state.foes[index]
            if foe.hit_points > 0:
                key = mixed(key, foe.place.cell | <uint64_t>foe.hit_points << 24 | <uint64_t>foe.wait << 40)
            key = mixed(key, index)
        cdef Entry* entry = &self.table[key % TABLE_SIZE]
        if entry.key == key:
            return entry.cost
        cdef int64_t cost, least = self.after_move(state, WAIT, depth)
        for move in range(MOVES):
            cost = ILLEGAL if move == WAIT else self.after_move(state, move, depth)
            if cost != ILLEGAL and cost < least:
                least = cost
        entry.key, entry.cost = key, least
        return least

    cdef int64_t after_move(self, const State* before, int move, int depth) noexcept nogil:
        # The expected cost of a move and all that follows, or ILLEGAL if it cannot be made or is a miss.
        cdef const Spot* spot = &self.spots[before.spot]
        cdef int ticks = self.step_ticks, target = ILLEGAL, index
        cdef int64_t cost = self.haste * (not before.arrived)
        if move >= THROW:
            if before.missiles:
                target = self.foe_in_line(before, move - THROW)
            if target == ILLEGAL or self.missile <= self.kinds[target].armour:
                return ILLEGAL
        elif move != WAIT:
            target = self.foe_at(before, spot.entered[move])
            if target == ILLEGAL or not self.weapon:
                if spot.next[move] == ILLEGAL or target != ILLEGAL and not self.swap_ticks:
                    return ILLEGAL
        cdef State state = before[0]
        if move >= THROW:
            state.foes[target].hit_points -= self.missile - self.kinds[target].armour
            state.missiles -= 1
            cost += self.missile_cost
        elif target != ILLEGAL and self.weapon:
            state.foes[target].hit_points -= self.weapon
        elif move != WAIT:
            state.spot = spot.next[move]
            if target != ILLEGAL:
                state.foes[target].place, ticks = spot.place, self.swap_ticks
            elif spot.entered[move] != spot.place.cell + self.terrain.strides[move]:
                ticks = self.ledge_ticks
            target = self.foe_at(&state, self.spots[state.spot].place.cell)
            if target != ILLEGAL:  # the player lands on it
                state.foes[target].hit_points -= not self.kinds[target].armour
                if state.foes[target].hit_points > 0:
                    state.spot = self.aside(&state)
                    if state.spot == ILLEGAL:
                        return ILLEGAL
        state.arrived |= state.spot == self.goal and (move == WAIT or not self.works_there)
        if self.terrain.has_air(self.spots[state.spot].place.cell):
            state.air = self.air_capacity
        elif state.air:
            state.air -= 1
        else:
            state.hit_points -= 1
        for index in range(self.foe_count):
            state.foes[index].wait = max(state.foes[index].wait - ticks, 1 - MOST_ACTIONS * self.kinds[index].ticks)
        cost += self.spots[state.spot].cost * (not state.arrived)
        return cost * PRECISION + self.after_foes(&state, 0, depth)

    cdef int64_t after_foes(self, State* state, int index, int depth) noexcept nogil:
        # The mean cost over all that the foes from `index` on may do this turn. It changes `state`.
        cdef const Place* player = &self.spots[state.spot].place
        cdef Foe* foe
        cdef const Kind* kind
        cdef Place ends[8]
        cdef int delays[8]
        cdef int gap, count, choice
        cdef int64_t total = 0
        cdef State branch
        self.work_left -= 1
        while index < self.foe_count and state.hit_points > 0:
            foe, kind = &state.foes[index], &self.kinds[index]
            if foe.hit_points <= 0 or foe.wait > 0:
                index += 1
                continue
            foe.wait += kind.ticks
            gap = distance(&foe.place, player)
            if gap <= kind.reach:
                state.hit_points -= kind.damage
            elif gap <= kind.range:
                count = self.nearest_steps(state, index, gap, ends, delays)
                if self.work_left <= 0:
                    count = min(count, 1)
                for choice in range(count):
                    branch = state[0]
                    self.arrive(&branch, index, &ends[choice], delays[choice])
                    total += self.after_foes(&branch, index, depth)
                if count:
                    return total // count
        return self.least_cost(state, depth - 1)

    cdef int nearest_steps(self, const State* state, int index, int gap, Place* ends, int* delays) noexcept nogil:
        # Where each of a foe's best steps ends, and the ticks that it takes beyond the usual. Returns how many.
        cdef const Place* start = &state.foes[index].place
        cdef const Place* player = &self.spots[state.spot].place
        cdef int abilities = self.kinds[index].abilities, direction, rest, count = 0, nearest = gap - 1
        cdef int slower = max(0, self.ledge_ticks - self.step_ticks)
        cdef bint climbs
        cdef Place end
        for direction in range(8):
            end = start[0]
            end.cell = self.terrain.entered(start.cell, direction, abilities)
            if end.cell < 0:
                continue
            climbs = end.cell != start.cell + self.terrain.strides[direction]
            end.at[direction >> 1] += 2 * (direction & 1) - 1
            end.at[0] -= climbs
            gap = distance(&end, player)
            if not 0 < gap <= nearest or self.foe_at(state, end.cell) != ILLEGAL:
                continue
            rest = self.terrain.fallen(end.cell, abilities)
            if rest >= 0 and rest != start.cell:
                if gap < nearest:
                    nearest, count = gap, 0
                ends[count] = end if rest == end.cell else self.place_of(rest)
                delays[count] = climbs * self.kinds[index].ticks * slower // self.step_ticks
                count += 1
        return count

    cdef void arrive(self, State* state, int index, const Place* end, int delay) noexcept nogil:
        cdef Foe* foe = &state.foes[index]
        cdef const Kind* kind = &self.kinds[index]
        cdef int aside
        if end.cell == self.spots[state.spot].place.cell:  # it lands on the player
            state.hit_points -= not self.armour
            aside = self.aside(state)
            end = &foe.place if aside == ILLEGAL else &self.spots[aside].place
        foe.place = end[0]
        foe.wait += delay
        if self.terrain.flags[end.cell] & AVOID and not kind.armour:
            foe.hit_points -= 1
        if self.terrain.flags[end.cell] & WATER and kind.drowns:
            foe.hit_points = min(foe.hit_points, 1)  # it cannot move, but bites until it has drowned

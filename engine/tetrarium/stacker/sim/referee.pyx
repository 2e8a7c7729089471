"""Watches the seats and answers with inputs: garbage, and the end of the round."""

cimport cython
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from ...kernels.splitmix cimport draw_below, stream_of
from .clock cimport LAST_TIME, NEVER
from .news cimport MOST_SEATS, ON_EXIT
from .rewards cimport MAX_ATTACK
from .seat cimport Seat
from .state cimport LOSS, ROUND_OVER, WIN, State

from ...core.game import Outcome
from ..rules.control import Entrant
from ..rules.events import Lock
from ..rules.inputs import Forfeit
from .judges import Attack, Judges, kinds_judged


@cython.final
cdef class Referee:
    """The referee of these seats, which are all those of the setup."""

    def __cinit__(self, setup, seats, Referee like=None):
        cdef Seat seat
        cdef int index
        self.seats = tuple(seats)
        if not 1 <= len(self.seats) <= MOST_SEATS or not all([type(each) is Seat for each in self.seats]):
            raise ValueError(f"a referee takes 1 to {MOST_SEATS} seats")
        seat = self.seats[0]
        self.members, self.count = <void**>PySequence_Fast_ITEMS(self.seats), len(self.seats)
        self.news, self.start, self.attacks, self.known = seat.news, seat.board.start, [], [None] * self.count
        if like is not None:
            self.parts, self.minds, self.targets = like.parts, like.minds, like.targets
            self.take_state(like)
            return
        rules = seat.tables.rules
        self.targets, self.parts = rules.targets, tuple([part for part in rules.parts if "judge" in part.methods])
        for part in self.parts:
            self.minds |= ON_START | <int>kinds_judged(part)
        for index in range(self.count):
            team = setup.seats[index].team
            self.contenders[index].team = -1 - index if team is None else team
        self.restart(setup.seed)

    cdef int restart(self, uint64_t seed) except -1 nogil:
        cdef int index
        for index in range(self.count):
            self.contenders[index].last_target = self.contenders[index].last_attacker = index
        self.over, self.alarm, self.dice = False, NEVER, stream_of(seed, b"targets", 7)
        self.news.stirred = ON_START | ON_EXIT  # a part may have put a seat out already
        if self.has_judges:
            with gil:
                self.has_judges, self.judges, self.kept_judges, self.known = False, None, None, [None] * self.count
        return 0

    cdef int take_state(self, Referee other) except -1:
        if other.count != self.count or len(other.parts) != len(self.parts):
            raise ValueError("that snapshot is of a game with other seats or rules")
        if other is self:
            return 0
        self.kept_judges = other.kept_judges if other.judges is None else other.judges.kept()
        self.judges, self.has_judges, self.known = None, True, [None] * self.count
        self.over, self.alarm, self.dice, self.news.stirred = other.over, other.alarm, other.dice, other.news.stirred
        memcpy(self.contenders, other.contenders, self.count * sizeof(Contender))
        return 0

    # Attacks

    cdef list deal(self, int sender, packets):
        # The attacks that a lock's packets make, each as its sender, target and lines.
        cdef Contender* own = &self.contenders[sender]
        cdef int targets[MOST_SEATS]
        cdef int count = opponents(self, sender, targets), lines, turn, target
        cdef list dealt = []
        if not count:
            return dealt
        if self.targets == "spread":  # line by line round them
            for lines in packets:
                opponents(self, sender, targets)
                for turn in range(min(count, lines)):
                    dealt.append((sender, targets[turn], lines // count + (turn < lines % count)))
                own.last_target = targets[max(0, lines - 1) % count]
        else:
            target = targets[draw_below(&self.dice, count) if self.targets == "random" else 0]
            for turn in range(count if self.targets == "payback" else 0):
                target = own.last_attacker if targets[turn] == own.last_attacker else target
            own.last_target, self.contenders[target].last_attacker = target, sender
            dealt = [(sender, target, each) for each in packets]
        self.attacks += dealt
        if len(self.attacks) > 2 * MAX_ATTACK:  # nobody is looking on
            del self.attacks[:-MAX_ATTACK]
        return dealt

    def hear(self, events, /):
        """For seats that no match runs: deals out the attacks among some of their events, and returns them."""
        attacks = []
        for event in events:
            if isinstance(event, Lock) and event.packets:
                attacks += map(Attack._make, self.deal(range(self.count).index(event.seat), tuple(event.packets)))
        return attacks

    def take_attacks(self):
        """Who has lately sent lines to whom, for those who look on."""
        attacks, self.attacks = self.attacks, []
        return [Attack(*attack) for attack in attacks[-MAX_ATTACK:]]

    # The end of the round

    cdef list consult(self, int64_t now, int stirred):
        # Has the parts judge, and returns their orders.
        if self.judges is None:
            self.judges, self.has_judges = Judges(self.parts, self.start, self.kept_judges), True
        judges = self.judges
        cdef list orders = judges.judge(self, now, -1 if stirred & ON_START or self.alarm <= now else stirred)
        self.alarm = judges.first_alarm()
        for _, order in orders:
            if isinstance(order, Forfeit) and not self.over:  # who is out is about to change
                self.news.stirred |= ON_START
                return orders
        self.conclude()
        return orders

    cdef void conclude(self) noexcept nogil:
        # Ends the round if a seat has won, or none plays.
        cdef bint won = False, playing = False
        cdef int index
        for index in range(self.count):
            won |= state_of(self, index).ending == WIN
            playing |= state_of(self, index).ending <= ROUND_OVER
        if not self.over and (won or not playing):
            place_seats(self, NULL)
            self.over = True

    def finish(self, rank_by, /):
        """Ends the round. Seats that still play are placed by what `rank_by` gives for their Entrant, lowest first."""
        cdef int ties[MOST_SEATS]
        if self.over:
            return
        marks = {entrant.seat: (rank_by(entrant),) for entrant in self.entrants if entrant.playing}
        ranked = sorted(marks.values())
        for index in range(self.count):
            ties[index] = ranked.index(marks[index]) if index in marks else 0
        place_seats(self, ties)
        self.over = True

    def standings(self):
        """Each seat's place as things stand: who won, who plays on, then who lasted. A team's best counts."""
        if not self.over:
            place_seats(self, NULL)
        return [self.contenders[index].place for index in range(self.count)]

    def outcome(self, seat, /):
        cdef int own = range(self.count)[seat], team = self.contenders[own].team, index
        cdef bint beaten = True, drawn = False
        for index in range(self.count):
            if self.contenders[index].team == team:
                beaten &= ROUND_OVER < state_of(self, index).ending != WIN
            else:
                drawn |= self.contenders[index].place == 1
        if not self.over:
            return Outcome.LOST if beaten else Outcome.UNFINISHED
        if self.contenders[own].place > 1:
            return Outcome.LOST
        return Outcome.DRAW if drawn else Outcome.LOST if beaten else Outcome.WON

    @property
    def entrants(self):
        """Every seat, as the parts that judge know it."""
        return tuple([entrant_of(self, index) for index in range(self.count)])


cdef inline const State* state_of(Referee self, int index) noexcept nogil:
    return &(<Seat>self.members[index]).board.state


cdef object entrant_of(Referee self, int index):
    cdef Seat seat = self.seats[index]
    cdef const State* state = &seat.board.state
    cdef bint has_left = state.ending > ROUND_OVER
    known = self.known[index]
    if known is None or (known.pieces, known.progress, known.left_at is not None) != (
        state.totals.pieces, state.progress, has_left
    ):
        self.has_judges = True
        known = self.known[index] = Entrant(
            index,
            self.contenders[index].team,
            seat.setup.opponent,
            state.totals.pieces,
            state.totals.lines,
            state.progress,
            tuple([time - self.start for time in seat.recent]),
            state.ended_at if has_left else None,
            state.ending == WIN,
            state.ending == LOSS,
        )
    return known


cdef int opponents(Referee self, int sender, int* found) noexcept nogil:
    # The living ones, carrying on from the sender's last target. Returns how many.
    cdef int count = 0, step, index
    for step in range(self.count):
        index = (self.contenders[sender].last_target + 1 + step) % self.count
        if state_of(self, index).ending <= ROUND_OVER and self.contenders[index].team != self.contenders[sender].team:
            found[count] = index
            count += 1
    return count


cdef int64_t rank_of(const State* state, int tie) noexcept nogil:
    # Lower is better: the winners by time, those who play on, and then the losers, latest first.
    if state.ending == WIN:
        return state.ended_at - 2 * LAST_TIME
    if state.ending <= ROUND_OVER:
        return tie
    return 4 * LAST_TIME - 2 * state.ended_at + (state.ending == LOSS)


cdef void place_seats(Referee self, const int* ties) noexcept nogil:
    cdef int64_t best[MOST_SEATS]  # of each team, kept under its first seat
    cdef int first[MOST_SEATS]
    cdef int index, other
    cdef int64_t rank
    for index in range(self.count):
        other = 0
        while self.contenders[other].team != self.contenders[index].team:
            other += 1
        rank = rank_of(state_of(self, index), ties[index] if ties else 0)
        first[index], best[other] = other, rank if other == index else min(rank, best[other])
    for index in range(self.count):
        self.contenders[index].place = 1
        for other in range(self.count):
            self.contenders[index].place += first[other] == other and best[other] < best[first[index]]

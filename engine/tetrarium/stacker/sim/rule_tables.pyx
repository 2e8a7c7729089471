"""Compiles a match's rules into C arrays, once for all of its seats."""

from array import array

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from ...kernels.bits cimport bit, low_bits
from ...kernels.grid cimport MAX_HEIGHT, Grid, Pose, fits
from ...kernels.piece cimport Piece, spawn_position
from ...kernels.playfield cimport Field
from .clock cimport NEVER, SPAN
from .deals cimport BY_HISTORY, BY_ODDS, BY_WEIGHT, FROM_BAG, MAX_COPIES, MAX_HISTORY, MAX_PIECES, NO_PIECE
from .rewards cimport LISTED_SPINS, TURNED
from .spins cimport declared_spin
from .steps cimport UNIT, entry

from ..rules import deals, tables
from ..rules.events import Clear, Lock
from ..rules.inputs import Action as Actions
from ..rules.steps import dense


cdef tuple MOVES = ("spawn", "shift", "fall", "turn")


@cython.final
cdef class RuleTables:
    """The tables of a `RuleSet`, which is `rules`. A rule that is a Python function stays one."""

    def __cinit__(self, rules):
        self.rules, self.arrays, self.spin_names = rules, [], [""]
        read_general(&self.c, rules)
        read_pieces(self, rules.pieces)
        read_deal(self, &self.c.deal, rules.randomizer.deal)
        read_gravity(self, &self.c.gravity, rules.gravity.interval)
        read_locking(self, &self.c.locking, rules.locking)
        read_handling(&self.c.keys, rules.handling)
        read_delays(self, &self.c.delays, rules.delays)
        read_levels(self, &self.c.levels, rules.progression, rules.start_level)
        read_combo(self, &self.c.combo, rules.combo)
        read_garbage(&self.c.garbage, rules.garbage)
        read_spin_names(self, rules.spins.classify, rules.attack.lines, rules.scoring.points)
        read_attack(self, &self.c.attack, rules.attack.lines)
        read_scoring(self, &self.c.scoring, rules.scoring)
        self.are_declared = self.c.deal.kind and FUNCTION not in (
            self.c.gravity.form, self.c.combo.form, self.c.garbage.form, self.c.spin_form, self.c.attack_form,
            self.c.scoring.form, self.c.scoring.round_form,
        )
        poses = [(<Piece>piece).poses for piece in self.pieces]
        self.outline = self.c.width, self.c.previews, self.c.deal.kind, self.c.deal.history_length, self.names, poses

    def spin(self, Field field not None, kick):
        """What the spin rule makes of the field's piece, after a turn with this kick."""
        if self.c.spin_form != TABLE:
            return self.rules.spins.classify(field, kick)
        cdef int dx = kick[0], dy = kick[1]
        cdef const Pose* pose = field.pose()
        cdef int cells = field.piece.shape.cell_count
        return self.spin_names[declared_spin(&self.c.spins, &field.grid, pose, cells, field.at, dx, dy)]

    def gain(self, int counter, int lines):
        """The ms that the combo rule gives for a clear."""
        if self.c.combo.form != TABLE:
            return self.rules.combo.gain(counter, lines)
        return entry(self.c.combo.base, counter) + lines * entry(self.c.combo.per_line, counter)

    cdef Steps steps(self, given, int unit=1) except *:
        values = dense(given)
        cdef bytes packed = array("q", values if unit == 1 else [int(value * unit) for value in values]).tobytes()
        if not packed:
            raise ValueError("a table must have an entry")
        self.arrays.append(packed)
        return Steps(<const int64_t*><const char*>packed, len(packed) // sizeof(int64_t) - 1)

    cdef int spin_number(self, str name) except -1:
        if name not in self.spin_names:
            self.spin_names.append(name)
        return self.spin_names.index(name)

    cdef object lock_event(self, const Locked* lock, int seat):
        cdef Piece piece = self.pieces[lock.piece]
        cdef int i
        return Lock(
            t=lock.time,
            seat=seat,
            piece=piece.name,
            cells=piece.cells_at(lock.at),
            lines=lock.lines,
            rows=tuple([i for i in range(MAX_HEIGHT) if lock.rows >> i & 1]) if lock.rows else (),
            combo=lock.combo,
            combo_ends=None if lock.combo_ends == NEVER else lock.combo_ends,
            level=lock.level,
            last_move=MOVES[<int>lock.last_move],
            kick=(lock.kick_x, lock.kick_y) if lock.last_move == TURNED else None,
            spin=self.spin_names[lock.spin],
            perfect=lock.perfect,
            previous=Clear(lock.previous_lines, self.spin_names[lock.previous_spin]) if lock.previous_lines else None,
            soft_dropped=lock.soft_dropped,
            hard_dropped=lock.hard_dropped,
            attack=lock.attack,
            blocked=lock.blocked,
            packets=tuple([lock.packets.lines[i] for i in range(lock.packets.count)]),
            chain=tuple(lock.chain[:lock.chain_length]) if lock.chain_length else (),
            hard=lock.hard,
            back_to_back=lock.back_to_back,
            combo_lines=lock.combo_lines,
            garbage=lock.garbage,
            levels_gained=lock.levels_gained,
            held_dropped=lock.held_dropped,
            soft_steps=lock.soft_steps,
        )


# The rules have checked their own fields. What is checked again here is what memory or a division depends on.

cdef int64_t whole(owner, str name, int64_t low=0, int64_t high=NEVER) except? -1:
    cdef int64_t value = getattr(owner, name)
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return value


cdef int64_t amount(owner, str name) except? -1:
    return int(getattr(owner, name) * UNIT)


cdef bint flag(owner, str name) except -1:
    return getattr(owner, name)


cdef Form form_of(function, table_class) except *:
    return ABSENT if function is None else TABLE if type(function) is table_class else FUNCTION


cdef Ramp ramp_of(ramp, int unit=1) except *:
    if ramp is None:
        return Ramp(0, 0, 0, 0)
    return Ramp(int(ramp.step * unit), whole(ramp, "every", 1), whole(ramp, "after"), whole(ramp, "times"))


cdef int read_general(Rules* c, rules) except -1:
    c.width, c.visible_rows = whole(rules, "width"), whole(rules, "visible_rows")
    c.previews, c.frame_rate = whole(rules, "previews", 0, MAX_PREVIEWS), whole(rules, "frame_rate", 1, SPAN)
    c.clearing = <Clearing><int>("rows", "groups", "cells").index(rules.clearing)
    for action in rules.actions:
        c.actions |= 1 << <int>list(Actions).index(action)
    c.leeway = whole(rules.revision, "leeway")
    c.cut_holds_resumed_shift = flag(rules.revision, "cut_holds_resumed_shift")
    c.spawn_turn_gives_way = flag(rules.revision, "spawn_turn_gives_way")
    return 0


cdef int read_pieces(RuleTables self, pieces) except -1:
    cdef Grid empty
    cdef Piece piece
    cdef PieceFacts* facts
    cdef Position at
    cdef int number, turns
    memset(&empty, 0, sizeof(empty))
    empty.width, empty.height = self.c.width, MAX_HEIGHT
    self.pieces = tuple(pieces.values())
    if not 1 <= len(self.pieces) <= MAX_PIECES:
        raise ValueError(f"a match has 1 to {MAX_PIECES} pieces")
    for number, piece in enumerate(self.pieces):
        if piece is None or piece.shape.field_width != empty.width:
            raise ValueError(f"{piece} is not a piece for a field {empty.width} wide")
        facts = &self.c.pieces[number]
        facts.shape, facts.kind = &piece.shape, piece.kind
        for turns in range(4):
            at = spawn_position(facts.shape, turns)
            if not fits(&empty, &facts.shape.poses[turns], at.x, at.y):
                if not turns:
                    raise ValueError(f"{piece} has no room to spawn")
                at = facts.spawns[0]
            facts.spawns[turns] = at
    self.names = tuple([piece.name for piece in self.pieces])
    self.numbers = {name: number for number, name in enumerate(self.names)}
    return 0


cdef uint64_t named(RuleTables self, str names) except? 0:
    cdef uint64_t pieces = 0
    for name in names:
        pieces |= bit(self.numbers[name]) if name in self.numbers else 0
    return pieces


cdef int read_deal(RuleTables self, Deal* deal, table) except -1:
    cdef int i
    deal.pieces = len(self.pieces)
    deal.usual = deal.first = low_bits(deal.pieces)
    if type(table) is deals.BagDeal:
        deal.kind, deal.copies = FROM_BAG, whole(table, "copies", 1, MAX_COPIES)
    elif type(table) is deals.HistoryDeal:
        deal.kind, deal.tries, deal.first = BY_HISTORY, whole(table, "tries", 1), named(self, table.first) or deal.usual
        deal.history_length = min(len(table.history), <int>MAX_HISTORY)
        for i in range(deal.history_length):
            deal.history[i] = self.numbers.get(table.history[i], NO_PIECE)
    elif type(table) is deals.OddsDeal:
        odds = []
        for last in self.names:
            row = [min(max(0, table.after.get(last, {}).get(name, table.usual)), 1 << 30) for name in self.names]
            odds += row if any(row) else [1] * deal.pieces
        deal.kind, deal.odds = BY_ODDS, self.steps(odds + [1] * deal.pieces).values
    elif type(table) is deals.WeightDeal:
        deal.kind, deal.usual = BY_WEIGHT, named(self, table.only) or deal.usual
        deal.first = deal.usual & ~named(self, table.not_first) or deal.usual
        deal.kept, deal.dealt = table.kept, table.dealt
        if not (0 <= deal.kept[0] < deal.kept[1] <= 100 and 0 <= deal.dealt[0] < deal.dealt[1] <= 100):
            raise ValueError("kept and dealt must be fractions below 1")
    return 0


cdef int read_gravity(RuleTables self, GravityRule* c, table) except -1:
    c.form = form_of(table, tables.GravityTable)
    if c.form == TABLE:
        c.frames, c.every, c.rows = flag(table, "frames"), self.steps(table.every), self.steps(table.rows)
        c.every_ramp, c.rows_ramp = ramp_of(table.every_ramp), ramp_of(table.rows_ramp)
    return 0


cdef int read_locking(RuleTables self, LockRule* c, rule) except -1:
    c.delay, c.resets, c.frames = self.steps(rule.delay), whole(rule, "resets"), flag(rule, "frames")
    c.fall_resets, c.after_fall = flag(rule, "fall_resets"), flag(rule, "after_fall")
    c.soft_drop_locks, c.blocked_entry = flag(rule, "soft_drop_locks"), flag(rule, "blocked_entry")
    return 0


cdef int read_handling(HandlingRule* c, rule) except -1:
    c.shift_frames = flag(rule, "frames") and rule.das is not None
    c.soft_frames = flag(rule, "frames") and rule.soft_drop is not None
    c.firm_drop, c.right_wins = flag(rule, "firm_drop"), flag(rule, "right_wins")
    c.entry_turn, c.entry_hold = flag(rule, "entry_turn"), flag(rule, "entry_hold")
    c.charge_in_entry, c.charge_in_clear = flag(rule, "charge_in_entry"), flag(rule, "charge_in_clear")
    c.keep_charge, c.wall_charge = flag(rule, "keep_charge"), flag(rule, "wall_charge")
    c.soft_drop_waits, c.soft_drop_repress = flag(rule, "soft_drop_waits"), flag(rule, "soft_drop_repress")
    c.soft_drop_alone = flag(rule, "soft_drop_alone")
    return 0


cdef int read_delays(RuleTables self, DelayRule* c, rule) except -1:
    c.entry, c.clear, c.entry_by_row = self.steps(rule.entry), self.steps(rule.clear), self.steps(rule.entry_by_row)
    c.clear_beat, c.first_fall, c.frames = whole(rule, "clear_beat", 1), whole(rule, "first_fall"), flag(rule, "frames")
    return 0


cdef int read_levels(RuleTables self, LevelRule* c, rule, int64_t start) except -1:
    c.lines = self.steps(rule.lines)
    c.first_lines = c.lines if rule.first_lines is None else self.steps(rule.first_lines)
    c.start, c.last, c.per_piece = start, -1 if rule.last is None else whole(rule, "last"), flag(rule, "per_piece")
    stops = [0] * (max(rule.stops, default=0) + 2)
    for level in rule.stops:
        stops[level] = 1
    c.stops = self.steps(stops)
    return 0


cdef int read_combo(RuleTables self, ComboRule* c, rule) except -1:
    c.form, c.penalty = form_of(rule.gain, tables.ComboTable), whole(rule, "penalty")
    c.hard_lines, c.hard_perfect = whole(rule, "hard_lines"), flag(rule, "hard_perfect")
    if c.form == TABLE:
        c.base, c.per_line = self.steps(rule.gain.base), self.steps(rule.gain.per_line)
    return 0


cdef int read_garbage(GarbageRule* c, rule) except -1:
    c.form, c.on_lock, c.frames = form_of(rule.hole, tables.HoleTable), flag(rule, "on_lock"), flag(rule, "frames")
    c.delay, c.interval = whole(rule, "delay"), whole(rule, "interval")
    c.cap, c.opening = whole(rule, "cap") or NEVER, whole(rule, "opening")
    c.cancel = <Cancel><int>("newest", "oldest", "none").index(rule.cancel)
    if c.form == TABLE:
        c.keep, c.keep_between = whole(rule.hole, "keep"), whole(rule.hole, "keep_between")
        c.out_of, c.solid = whole(rule.hole, "out_of", 1), flag(rule.hole, "solid")
    return 0


cdef int read_spin_names(RuleTables self, table, attack, points) except -1:
    # Every name that a table has gets its number now.
    cdef SpinTable* c = &self.c.spins
    cdef int dx, dy
    self.c.spin_form = form_of(table, tables.SpinTable)
    if self.c.spin_form == TABLE:
        c.full, c.mini = self.spin_number(table.full), self.spin_number(table.mini)
        c.immobile = self.spin_number(table.immobile)
        for dx, dy in table.far_kicks:
            c.far_kicks |= bit(8 * dx + dy & 63)
    for table in attack, points:
        if type(table) in (tables.AttackTable, tables.ScoreTable):
            for name in table.spins:
                self.spin_number(name)
    return 0


cdef int read_by_spin(RuleTables self, Steps* by_spin, table) except -1:
    cdef int spin
    by_spin[0] = self.steps(table.lines, UNIT)
    by_spin[LISTED_SPINS] = self.steps(table.spins["*"], UNIT) if "*" in table.spins else by_spin[0]
    for spin in range(1, LISTED_SPINS):
        own = table.spins.get(self.spin_names[spin]) if spin < len(self.spin_names) else None
        by_spin[spin] = by_spin[LISTED_SPINS] if own is None else self.steps(own, UNIT)
    return 0


cdef int read_attack(RuleTables self, AttackTable* c, table) except -1:
    self.c.attack_form = form_of(table, tables.AttackTable)
    if self.c.attack_form == TABLE:
        read_by_spin(self, c.lines, table)
        c.back_to_back, c.combo_factor = self.steps(table.back_to_back, UNIT), self.steps(table.combo_factor, UNIT)
        c.combo_least, c.factor_ramp = self.steps(table.combo_least, UNIT), ramp_of(table.factor_ramp, UNIT)
        c.combo, c.chain, c.ramp_combo = self.steps(table.combo), self.steps(table.chain), self.steps(table.ramp_combo)
        c.ramp, c.dig, c.perfect = ramp_of(table.ramp), whole(table, "dig"), whole(table, "perfect")
        c.surge_from, c.surge_packets = whole(table, "surge_from"), whole(table, "surge_packets", 1, 100)
        c.perfect_apart = flag(table, "perfect_apart")
    return 0


cdef int read_scoring(RuleTables self, ScoringRule* scoring, rule) except -1:
    cdef ScoreTable* c = &scoring.table
    table = rule.points
    scoring.form, scoring.round_form = form_of(table, tables.ScoreTable), form_of(rule.round_points, tables.PlaceTable)
    scoring.limit = -1 if rule.limit is None else amount(rule, "limit")
    if scoring.round_form == TABLE:
        scoring.places, scoring.per_seat = self.steps(rule.round_points.places), whole(rule.round_points, "per_seat")
    if scoring.form == TABLE:
        read_by_spin(self, c.lines, table)
        c.perfect, c.chain = self.steps(table.perfect, UNIT), self.steps(table.chain)
        c.back_to_back, c.combo = amount(table, "back_to_back"), amount(table, "combo")
        c.flat_combo, c.hard_drop = amount(table, "flat_combo"), amount(table, "hard_drop")
        c.soft_drop, c.held_drop = amount(table, "soft_drop"), amount(table, "held_drop")
        c.by_level, c.level_after = flag(table, "by_level"), flag(table, "level_after")
    return 0

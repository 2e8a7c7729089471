"""Careful play, on the player's knowledge alone: the explorer's, and that of the keys that explore and travel."""

from collections import Counter, deque
from collections.abc import Collection
from typing import NamedTuple

from ..kernels import skirmish
from ..kernels.random import Random
from ..kernels.skirmish import Costs, Fighter, Foe
from ..kernels.tactics import Tactics
from .errands import (
    Errand,
    Planner,
    Purpose,
    has_work_at,
    improves_on,
    is_worthwhile,
    wanted_items,
    way_to_air,
)
from .knowledge import Knowledge, Sighting
from .level import Fixture
from .memory import RADIUS
from .specs import missiles_among
from .things import Mood, Move
from .world import LEDGE_TICKS, STEP_TICKS, SWAP_TICKS, THROW_RANGE, abilities_of

# Costs, of which a step is the unit.
_STEP = 10
_HIT_POINTS = 9000, 2400, 1500, 1100, 900  # the last, the last but one, ...
_MISSILE = 25
_RETURN = 6  # of a cell, for each time that it was lately dodged into
_SLOW_FOE, _FOE, _QUICK_FOE = 60, 30, 700  # each hit point that one is left with
_MENACE = 300

_RECENT = 16  # turns
_FORBEARANCE = 40  # turns among creatures, with nothing gained, after which another errand is tried
_DEFERRAL = 400  # turns for which a guarded place is left alone, if there is anything else to do
_BETWEEN_DIVES = 50  # turns before water is looked for again, as a search that fails covers the whole map
_MOST_IMPATIENCE = 100  # times the usual cost of a step
_WORK, _WORK_IN_WATER = 12_000, 250_000  # positions searched for a move
_AIR_TO_SPARE = 3


class Advice(NamedTuple):
    move: int
    risky: bool = False  # the player may be hurt before the next


def careful_move(known: Knowledge, goals: Collection[int] | None = None) -> int | None:
    """The next Move towards the nearest of `goals` or, with none, towards clearing the level.

    It fetches and wears gear, pulls levers, dives no further than it can swim back, and searches several turns
    ahead to dodge, lure and fight. It takes a wound only when that is the least harm, or nothing else has worked.
    None if it has arrived, or knows no way. It keeps its plan in `known.notes`, so call it every turn.
    """
    advice = advice_for(known, goals)
    return None if advice is None else advice.move


def advice_for(known: Knowledge, goals: Collection[int] | None) -> Advice | None:
    if Guide not in known.notes:
        known.notes[Guide] = Guide(known)
    guide: Guide = known.notes[Guide]
    return guide.advise(known, goals)


class Guide:
    """Advises on one level."""

    def __init__(self, known: Knowledge) -> None:
        swap_ticks = SWAP_TICKS * known._revision.swaps_places
        self._terrain = known._memory.terrain
        self._tactics = Tactics(self._terrain, STEP_TICKS, LEDGE_TICKS, swap_ticks, THROW_RANGE)
        self._errand: Errand | None = None
        self._circumstances: object = None  # that the errand was planned in
        self._gold_left = known.gold_left
        self._turn = self._next_dive = self._next_gathering = 0
        self._thwarted = 0  # turns among creatures since an errand was last done
        self._dodges: deque[int] = deque(maxlen=_RECENT)
        self._guarded: dict[int, int] = {}  # cells to keep out of, until these turns
        self._whim = Random(known.cell, "guide")

    def advise(self, known: Knowledge, goals: Collection[int] | None) -> Advice | None:
        if goals is not None and known.cell in goals:
            return None
        self._turn += 1
        if known.creatures:
            self._next_gathering = self._turn + _RECENT
        foes = [each for each in known.creatures if is_threat(known, each)]
        chore = _chore(known) if goals is None else _diving_chore(known)
        errand = self._current_errand(known, goals)
        if foes and not (chore == Move.USE and not known.gold_left):
            return self._dodge(known, foes, errand, chore)
        if chore is not None:
            return Advice(chore)
        way = self._terrain.direction_to(known.cell, errand.route[0]) if errand else None
        return None if way is None else Advice(way)

    def _current_errand(self, known: Knowledge, goals: Collection[int] | None) -> Errand | None:
        errand, route = self._errand, self._errand.route if self._errand else []
        if route and route[0] == known.cell:
            del route[0]
        done = not route or (
            errand is not None
            and errand.purpose in (Purpose.FETCH, Purpose.PROGRESS)
            and not is_worthwhile(known, route[-1])
        )
        if known.gold_left != self._gold_left or (done and errand and errand.purpose is Purpose.PROGRESS):
            self._gold_left, self._thwarted = known.gold_left, 0
        level = known.level
        circumstances = goals, known.hit_points, known.air_capacity, len(level.items), len(level.fixtures)
        if (
            done
            or circumstances != self._circumstances
            or self._terrain.direction_to(known.cell, route[0]) is None
        ):
            self._circumstances = circumstances
            self._guarded = {cell: until for cell, until in self._guarded.items() if until > self._turn}
            planner = Planner(
                known, self._guarded, self._turn >= self._next_dive, self._turn >= self._next_gathering
            )
            self._errand = planner.plan(goals)
            if not planner.found_water and self._turn >= self._next_dive:
                self._next_dive = self._turn + _BETWEEN_DIVES
            if self._errand is None and self._guarded:
                self._guarded.clear()
                self._errand = Planner(known).plan(goals)
        return self._errand

    def _note_delay(self, known: Knowledge, foes: list[Sighting]) -> dict[int, int]:
        """Keeps a stand-off from repeating itself. Returns the costs of cells, which are part whim."""
        self._thwarted += 1
        self._dodges.append(known.cell)
        costs = {cell: _RETURN * times for cell, times in Counter(self._dodges).items()}
        if self._thwarted % _FORBEARANCE == 0 and self._errand is not None:
            blocked = [cell for cell in self._errand.route if known.level.distance(cell, foes[0].cell) <= 1]
            self._guarded |= dict.fromkeys(blocked, self._turn + _DEFERRAL)
        if self._thwarted > _FORBEARANCE // 2:
            for way in range(8):
                cell = self._terrain.step(known.cell, way)
                cell = None if cell is None else self._terrain.fall(cell)
                if cell is not None:
                    costs[cell] = costs.get(cell, 0) + self._whim.below(4 * _STEP * self._impatience)
        return costs

    @property
    def _impatience(self) -> int:
        return min(_MOST_IMPATIENCE, 1 + (self._thwarted // (2 * _FORBEARANCE)) ** 2)

    def _dodge(
        self, known: Knowledge, foes: list[Sighting], errand: Errand | None, chore: int | None
    ) -> Advice:
        cell_costs = self._note_delay(known, foes)
        self._circumstances = None  # whatever it does now, the route may be left behind
        to_air = way_to_air(known)
        hurried = bool(to_air) and known.air - len(to_air) <= _AIR_TO_SPARE
        route = to_air if hurried else [] if chore is not None or errand is None else errand.route
        works_there = not hurried and (chore is not None or bool(route and has_work_at(known, route[-1])))
        leaves = works_there and chore is None and not known.gold_left and route[-1] in known.level.fixtures
        missiles = missiles_among(known.inventory) * known._revision.throws
        player = Fighter(
            known.cell,
            known.hit_points,
            known.air,
            known.air_capacity,
            sum(item.armour for item, worn in known.inventory if worn),
            sum(item.damage for item, worn in known.inventory if worn),
            len(missiles),
            known.inventory[missiles[0]][0].thrown if missiles else 0,
        )
        step = _STEP * self._impatience + hurried * _HIT_POINTS[-1] // max(1, known.air - len(to_air) + 1)
        move, risky = self._tactics.best_move(
            player,
            [_foe(each) for each in foes],
            skirmish.Errand(route, works_there and not leaves, final=leaves),
            Costs(step, _MISSILE, (_HIT_POINTS[0] + 20 * step, *_HIT_POINTS[1:]), cell_costs),
            _WORK_IN_WATER if any(each.creature.ticks < STEP_TICKS for each in foes) else _WORK,
        )
        if move == skirmish.WAIT:
            return Advice(Move.WAIT if chore is None else chore, risky)
        return Advice(move - skirmish.THROW + Move.THROW if move >= skirmish.THROW else move, risky)


def is_threat(known: Knowledge, sighting: Sighting) -> bool:
    """Whether a creature is after the player, or soon may be."""
    near = max(sighting.creature.range, sighting.creature.reach) + 2
    return sighting.mood is Mood.HUNTING or known.level.distance(known.cell, sighting.cell) <= near


def _foe(sighting: Sighting) -> Foe:
    kind = sighting.creature
    quick = kind.ticks < STEP_TICKS
    return Foe(
        sighting.cell,
        sighting.hit_points,
        sighting.wait,
        kind.ticks,
        kind.damage,
        {Mood.HUNTING: RADIUS, Mood.GOING_HOME: kind.range * quick}.get(sighting.mood, kind.range),
        kind.reach,
        abilities_of(kind),
        kind.armour,
        _QUICK_FOE if quick else _SLOW_FOE if kind.ticks > STEP_TICKS else _FOE,
        _MENACE * quick,
    )


def _diving_chore(known: Knowledge) -> int | None:
    """A traveller leaves the rest of the gear as the player has it."""
    worn = [item for item, on in known.inventory if on]
    for index, (item, _) in enumerate(known.inventory):
        if item.air and improves_on(item, worn):
            return Move.EQUIP + index
    here = wanted_items(known)[0].intersection(known.level.items.get(known.cell, ()))
    return Move.PICK_UP if any(known.items[name].air for name in here) else None


def _chore(known: Knowledge) -> int | None:
    """What there is to do without moving."""
    worn = [item for item, on in known.inventory if on]
    for index, (item, _) in enumerate(known.inventory):
        if item.slot and improves_on(item, worn):
            return Move.EQUIP + index
    if not has_work_at(known, known.cell):
        return None
    usable = known.level.fixtures.get(known.cell) is (Fixture.LEVER if known.gold_left else Fixture.PORTAL)
    return Move.USE if usable else Move.PICK_UP

"""Reads each placement off a tape: what the player saw, chose and pressed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...kernels.placement import Placement
from ...kernels.playfield import Field
from ...kernels.random import Random
from ...views.widgets import Cells
from ..bots.situation import SituationBuilder
from ..rules.bot import Situation
from ..rules.events import ComboEnd, Garbage, Lock, Spawn
from ..rules.finesse import is_counted, shortest_keys
from ..rules.inputs import Action, Key
from ..sim.match import Match
from .course import Course
from .tape import Step
from .weighing import Choice

_SHIFTS = Action.LEFT, Action.RIGHT, Action.WALL_LEFT, Action.WALL_RIGHT
_REACTION = 150  # ms


class Placing(NamedTuple):
    lock: Lock
    seen: tuple[int, int]  # the step at which it was chosen, for `Tape.at`
    choice: Choice | None  # None if there was none to make, or the board changed past telling
    risen: int  # rows by which the stack rose after that
    pressed: tuple[Action, ...]
    shortest: list[Action] | None


class _Sight(NamedTuple):
    """What the player saw: as the piece appeared, or after garbage rose under it."""

    situation: Situation  # with the piece where it appears
    step: tuple[int, int]
    holds: int  # that had been made in this turn by then
    risen: int  # and rows that had risen


class PlacingReader:
    def __init__(self, first: Match, course: Course, beat: int) -> None:
        """`beat` is the player's usual ms a piece."""
        self.situations = SituationBuilder(first)
        self.combo_ends: list[tuple[int, int]] = []  # each time, and the pieces placed by then
        self._first, self._course, self._beat = first, course, beat
        self._random = Random(first.setup.seed, "review")
        self._placed = 0
        self._begin()

    def _begin(self) -> None:
        self._sights: list[_Sight] = []
        self._holds = self._risen = 0
        self._spawned: Field | None = None  # with the piece that is falling, as that appeared
        self._pressed: list[Action] = []

    def __iter__(self) -> Iterator[Placing]:
        index = self._course.seat
        if self._first.seats[index].has_piece:  # a game that was taken over
            self._spawn(self._first, 0)
        for match, step in self._course.following():
            self._press(step)
            spawned = rose = False
            for event in step.events:
                if event.seat != index:
                    continue
                if isinstance(event, Lock):
                    yield self._placing(event, step)
                    self._placed, spawned = self._placed + 1, False
                    self._begin()
                elif isinstance(event, ComboEnd):
                    self.combo_ends.append((event.t, self._placed))
                elif isinstance(event, Garbage):
                    self._risen, rose = self._risen + 1, True
                spawned |= isinstance(event, Spawn)
            if (spawned or rose) and match.seats[index].has_piece:
                (self._spawn if spawned else self._look)(match, step.done)

    def _press(self, step: Step) -> None:
        """Before a piece appears, only a shift that is charged counts: a turn is then in how it appears."""
        entry = step.entry
        if entry is None or entry.seat != self._course.seat or not isinstance(key := entry.input, Key):
            return
        if is_counted(key) and (self._spawned is not None or (key.action in _SHIFTS and self._placed)):
            self._pressed.append(key.action)

    def _spawn(self, match: Match, done: int) -> None:
        first, self._spawned = self._spawned is None, match.seats[self._course.seat].field
        if first:
            self._look(match, done)
        else:  # it comes from the hold, and the keys so far moved another piece
            self._pressed, self._holds = [], self._holds + 1

    def _look(self, match: Match, done: int) -> None:
        situation = self.situations.situation(match.seats[self._course.seat], self._random, match.time)
        field, spawned = situation.field.copy(), self._spawned
        if (
            spawned is not None
            and spawned.piece is not None
            and field.place(spawned.piece, *spawned.position)
        ):
            situation = replace(situation, field=field, outlook=situation.outlook._replace(beat=self._beat))
            self._sights.append(_Sight(situation, (match.time, done), self._holds, self._risen))

    def _placing(self, lock: Lock, step: Step) -> Placing:
        """It is judged by the last sight that there was time to act on."""
        placing = Placing(lock, (lock.t, step.done), None, 0, tuple(self._pressed), None)
        if not self._sights:
            return placing
        sight = next(
            (each for each in self._sights[::-1] if each.step[0] + _REACTION <= lock.t), self._sights[0]
        )
        situation, held, actions = sight.situation, self._holds > sight.holds, self._first.rules.actions
        moves, swapped = situation.moves(), situation.after_hold
        field = swapped if held else situation.field
        if field is None or not (found := _move_of(field, moves, lock, held, self._risen - sight.risen)):
            # With no preview, hold brings a piece that could not be planned for.
            shortest = (
                None if self._risen else shortest_keys(self._spawned or situation.field, lock.cells, actions)
            )
            return placing._replace(seen=sight.step, shortest=shortest)
        played, risen = found
        situation = replace(situation, time_left=lock.t - situation.time)
        return placing._replace(
            seen=sight.step,
            choice=Choice(situation, moves, (_name(situation.field), _name(swapped)), played),
            risen=risen,
            shortest=shortest_keys(field, played.cells, actions, spin=bool(lock.spin and played.spin)),
        )


def _name(field: Field | None) -> str:
    return "" if field is None or field.piece is None else field.piece.name


def _move_of(
    field: Field, moves: list[Placement], lock: Lock, held: bool, risen: int
) -> tuple[Placement, int] | None:
    """The move that a lock was, on the board as its piece appeared, and how far the stack had risen since.

    A part may raise rows with no event, so other heights are tried after the one that is expected.
    """
    if field.piece is None or field.piece.name != lock.piece:
        return None
    own = [move for move in moves if move.hold == held] or moves
    for rows in (risen, *range(min(y for _, y in lock.cells) + 1)):
        cells = set(raised(lock.cells, -rows))
        if alike := [move for move in own if cells.issuperset(move.cells)]:
            return min(alike, key=lambda move: move.spin != lock.spin), rows
    return None


def raised(cells: Cells, rows: int) -> Cells:
    return tuple((x, y + rows) for x, y in cells)

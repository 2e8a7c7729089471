"""Takes a falling piece to a placement by pressing keys, and locks it on the beat."""

from itertools import chain

from ...core.timers import NEVER
from ...kernels.placement import Placement
from ...kernels.placements import route_to
from ..rules.inputs import KEYS, Action, Key
from ..sim.seat import Seat
from .moves import STEERING_KEYS, freedom_of

_DOWN = STEERING_KEYS.index(Action.SOFT_DROP)
_MOST_KEYS_AT_ONCE = 200
_ELBOW_ROOM = 4  # rows above the stack in which a fall may shut the way


class Steering:
    """It finds the way afresh whenever time has passed, so gravity cannot throw it off."""

    def __init__(self, seat: Seat, has_spins: bool) -> None:
        self._seat = seat
        self._has_spins = has_spins
        self.due = NEVER  # when `key` is next to be called; the present if more must follow at once
        self.beat = NEVER  # when the piece is to lock
        self.tap_time = 0  # ms between keys, while there is no hurry
        self._keys_at_once = 0
        self._route = b""  # what is left of it, at the time `_route_at`
        self._route_at = NEVER

    def begin(self, beat: int, tap_time: int) -> None:
        """For a new piece."""
        self.beat, self.tap_time, self._keys_at_once, self._route_at = beat, tap_time, 0, NEVER

    def find_way(self, now: int, target: Placement) -> bool:
        """False if the target cannot be reached."""
        if self._route_at != now:
            seat, kick = self._seat, target.kick
            if kick is not None and seat.field.position == target[:3] and seat.controller.motion.kick == kick:
                kick = None  # that turn has been made
            route = route_to(seat.field, target, kick, self._has_spins, freedom_of(seat))
            if route is None:
                return False
            self._route, self._route_at = route, now
        return True

    def forget_way(self) -> None:
        self._route_at = NEVER

    def key(self, now: int) -> Key | None:
        """The key to press now on the way that has been found, if any. Sets `due`."""
        route = self._route
        if now < self.beat and (wait := self._wait_before(route, now)) > now:
            self.due = wait
            return None
        self._route = route[1:]
        if not route:
            self.forget_way()
        if now >= self.beat or route[0] == _DOWN or self._must_hurry(now):
            self._keys_at_once += 1
            # Parts may be keeping the piece from its place.
            self.due = now if self._keys_at_once <= _MOST_KEYS_AT_ONCE else NEVER
        else:
            self.due = min(self.beat, now + self.tap_time)
        return self.key_for(STEERING_KEYS[route[0]] if route else Action.HARD_DROP)

    def _wait_before(self, route: bytes, now: int) -> int:
        """Lowering waits for the beat, as a grounded piece would lock early, unless gravity is there first."""
        if not route:
            return self.beat
        rows = len(route) - len(route.lstrip(bytes([_DOWN])))
        if not rows or self._keys_at_once:
            return now
        gravity = self._seat.gravity()
        return min(self.beat, now + (rows - 1) * gravity) if gravity else self.beat

    def _must_hurry(self, now: int) -> bool:
        """Whether the piece might fall or lock short of its place before the next tap."""
        seat = self._seat
        if self._keys_at_once or seat.deadline > now + self.tap_time:
            return self._keys_at_once > 0
        falls = self.tap_time // (seat.gravity() or NEVER)
        return seat.field.position[2] - falls < seat.field.top + _ELBOW_ROOM

    def key_for(self, wanted: Action) -> Key | None:
        """A part may have swapped the keys about."""
        for action in chain([wanted], Action):
            if self._seat.rewritten(action) is wanted:
                return KEYS[action]
        self.due = NEVER
        return None

    def snapshot(self) -> tuple[int, int, int, int]:
        return self.due, self.beat, self.tap_time, self._keys_at_once

    def restore(self, snapshot: tuple[int, int, int, int]) -> None:
        self.due, self.beat, self.tap_time, self._keys_at_once = snapshot
        self.forget_way()

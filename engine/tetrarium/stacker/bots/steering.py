"""Takes a falling piece to a placement by pressing keys, and locks it on the beat."""

from ...core.timers import NEVER
from ...kernels.placement import Placement
from ...kernels.placements import route_to
from ..rules.inputs import KEYS, Action, Key
from ..sim.seat import Seat
from .moves import STEERING_KEYS, freedom_of, working_keys
from .rulebook import MatchRulebook

_DOWN = STEERING_KEYS.index(Action.SOFT_DROP)
_MOST_KEYS_AT_ONCE = 200
_ELBOW_ROOM = 4  # rows above the stack in which a fall may shut the way


class Steering:
    """Keys come a tap apart while nothing can get in the way, and all at once from then on.

    It finds the way afresh whenever time has passed, so gravity cannot throw it off.
    """

    def __init__(self, seat: Seat, rules: MatchRulebook) -> None:
        self._seat = seat
        self._rules = rules
        self.due = NEVER  # when `key` is next to be called; the present if more must follow at once
        self.beat = NEVER  # when the piece is to be dropped
        self.tap_time = 0  # in ms
        self._keys_at_once = 0
        self._route = b""  # what is left of it, at the time `_route_at`
        self._route_at = NEVER

    def begin(self, lock_at: int, tap_time: int) -> None:
        """For a new piece."""
        self.beat, self.tap_time = lock_at - self._rules.lock_wait(self._seat.level), tap_time
        self.try_again()

    def try_again(self) -> None:
        self._keys_at_once, self._route_at = 0, NEVER

    def find_way(self, now: int, target: Placement) -> bool:
        """False if the target cannot be reached."""
        if self._route_at != now:
            seat, rules, kick = self._seat, self._rules, target.kick
            field = seat.field
            if kick is not None and field.position == target[:3] and seat.kick == kick:
                kick = None  # that turn has been made
            unturned = field.piece is not None and field.piece.name in rules.spinners
            route = route_to(field, target, kick, unturned, freedom_of(seat, rules))
            if route is None:
                return False
            self._route, self._route_at = route, now
        return True

    def key(self, now: int) -> Key | None:
        """The key to press now on the way that has been found, if any. Sets `due`."""
        route = self._route
        if now < self.beat and (wait := self._wait_before(route, now)) > now:
            self.due = wait
            return None
        self._route = route[1:]
        if not self._route:
            self._route_at = NEVER  # so that the piece is seen to be in place before it is dropped
        if now >= self.beat or route[0] == _DOWN or self.must_hurry(now):
            self._keys_at_once += 1
            # Parts may be keeping the piece from its place.
            self.due = now if self._keys_at_once <= _MOST_KEYS_AT_ONCE else NEVER
        else:
            self.due = min(self.beat, now + self.tap_time)
        return self.key_for(STEERING_KEYS[route[0]] if route else self._dropping_action())

    def _dropping_action(self) -> Action | None:
        """What brings the piece down and locks it; None once only the lock delay can."""
        seat = self._seat
        has_drop = Action.HARD_DROP in working_keys(seat, self._rules)
        if has_drop and not (seat.rules.handling.firm_drop and seat.field.grounded):
            return Action.HARD_DROP
        return Action.SOFT_DROP if seat.rules.locking.soft_drop_locks or not seat.field.grounded else None

    def _wait_before(self, route: bytes, now: int) -> int:
        """Lowering waits for the beat, as a grounded piece would lock early, unless gravity is there first."""
        if not route:
            return self.beat
        rows = len(route) - len(route.lstrip(bytes([_DOWN])))
        if not rows or self._keys_at_once:
            return now
        gravity = self._seat.gravity()
        if not gravity:
            return self.beat
        return now if gravity <= self._rules.frame_time else min(self.beat, now + (rows - 1) * gravity)

    def must_hurry(self, now: int) -> bool:
        """Whether the piece might fall or lock short of its place before the next tap."""
        seat = self._seat
        if (
            self._keys_at_once or 0 < seat.gravity() <= self._rules.frame_time
        ):  # it may fall many rows at once
            return True
        return seat.deadline <= now + self.tap_time and seat.field.position[2] < seat.field.top + _ELBOW_ROOM

    def key_for(self, wanted: Action | None) -> Key | None:
        """None, with nothing more due, if no key does that."""
        if wanted is not None and (action := working_keys(self._seat, self._rules).get(wanted)) is not None:
            return KEYS[action]
        self.due = NEVER
        return None

    def snapshot(self) -> tuple[int, int, int, int]:
        return self.due, self.beat, self.tap_time, self._keys_at_once

    def restore(self, snapshot: tuple[int, int, int, int]) -> None:
        self.due, self.beat, self.tap_time, self._keys_at_once = snapshot
        self._route_at = NEVER

"""Everything that can happen to a seat from outside. With its rules and seed, these decide its game."""

from enum import StrEnum

from msgspec import Struct

from ...core.errors import unknown
from ...views.strokes import Stroke


class Action(StrEnum):
    """What a key does in a falling-block game, as `Part.rewrite` is told.

    The wall moves go as far as they can at once. `CW` and `CCW` are quarter turns, and `HALF` a half turn.

    >>> Action("hard_drop") is Action.HARD_DROP
    True
    """

    LEFT = "left"
    RIGHT = "right"
    WALL_LEFT = "wall_left"
    WALL_RIGHT = "wall_right"
    SOFT_DROP = "soft_drop"
    HARD_DROP = "hard_drop"
    CW = "cw"
    CCW = "ccw"
    HALF = "half"
    HOLD = "hold"


class Key(Struct, frozen=True, tag=True):
    action: Action
    stroke: Stroke = Stroke.TAP

    def __str__(self) -> str:
        return self.stroke + self.action


class Incoming(Struct, frozen=True, tag=True):
    """Garbage from the referee."""

    lines: int


class Forfeit(Struct, frozen=True, tag=True):
    reason: str


class RoundOver(Struct, frozen=True, tag=True):
    place: int
    seats: int


Input = Key | Incoming | Forfeit | RoundOver

KEYS = {str(key): key for key in (Key(action, stroke) for action in Action for stroke in Stroke)}


def parse_key(text: str) -> Key:
    """Reads "left" as a tap, "+left" as a press and "-left" as a release."""
    key = KEYS.get(text.strip().lower())
    if key is None:
        raise unknown("action", text, Action)
    return key


# Replays and online play give a key as its index here, so this list may only grow at its end.
_CODED_ACTIONS = "left right wall_left wall_right soft_drop hard_drop cw ccw half hold"
CODED_KEYS = [KEYS[stroke + action] for action in _CODED_ACTIONS.split() for stroke in ("", "+", "-")]
KEY_CODES = {key: code for code, key in enumerate(CODED_KEYS)}

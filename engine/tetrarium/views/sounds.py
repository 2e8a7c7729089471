"""The sounds that a game can ask for. The window plays them; a terminal is silent."""

from enum import Enum, auto
from typing import NamedTuple

HIGHEST_STEP = 15


class Sound(Enum):
    """A short sound, named for what it means in the built-in games. Any game may use any of them.

    STEP, SHIFT and TURN are quiet enough for every move. CLEAR and GOLD are chimes that can climb a scale.
    WIN and LOSS are played for you when a game ends.
    """

    LOCK = auto()
    DROP = auto()
    CLEAR = auto()
    BIG_CLEAR = auto()
    COMBO_END = auto()
    ATTACK = auto()
    INCOMING = auto()
    GARBAGE = auto()
    DANGER = auto()
    WIN = auto()
    LOSS = auto()
    STEP = auto()
    GOLD = auto()
    WOUND = auto()
    SPLASH = auto()
    THREAT = auto()
    LEVER = auto()
    PORTAL = auto()
    SHIFT = auto()
    TURN = auto()
    COUNT = auto()
    GO = auto()
    CHOOSE = auto()
    ACCEPT = auto()
    BACK = auto()
    KNOCK_OUT = auto()


class Cue(NamedTuple):
    """A sound to play now, as `Presenter.cues` gives it. `step`, from 0 to 15, raises a chime up the scale."""

    sound: Sound
    step: int = 0

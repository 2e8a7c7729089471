"""Which sound each event gives."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple

from tetrarium.stacker.events import Event, Exit, Garbage, Lock, Win

_HIGHEST_STEP = 15


class Sound(Enum):
    LOCK = auto()
    CLEAR = auto()
    GARBAGE = auto()
    WIN = auto()
    LOSS = auto()
    GOLD = auto()
    WOUND = auto()


class Cue(NamedTuple):
    sound: Sound
    step: int = 0  # up the scale


def cues_for(events: Iterable[Event], seats: Collection[int]) -> list[Cue]:
    cues = []
    for event in events:
        if event.seat not in seats:
            continue
        if isinstance(event, Lock):
            cues.append(
                Cue(Sound.CLEAR, min(event.combo - 1, _HIGHEST_STEP)) if event.lines else Cue(Sound.LOCK)
            )
        elif isinstance(event, Garbage):
            cues.append(Cue(Sound.GARBAGE))
        elif isinstance(event, Exit):
            cues.append(Cue(Sound.WIN if isinstance(event, Win) else Sound.LOSS))
    return cues

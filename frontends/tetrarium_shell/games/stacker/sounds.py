"""Which sound each event of falling blocks gives."""

from collections.abc import Collection, Iterable

from tetrarium.stacker.rules.events import ComboEnd, Event, Exit, Garbage, Lock, Win
from tetrarium.stacker.sim.referee import Attack
from tetrarium.views.sounds import HIGHEST_STEP, Cue, Sound
from tetrarium.views.widgets import Board

_COMBO_WORTH_A_CHIME = 3
_OCTAVE = 5  # steps of the scale


def cues_for(events: Iterable[Event], attacks: Iterable[Attack], seats: Collection[int]) -> list[Cue]:
    cues = [cue for event in events if event.seat in seats for cue in _cues_of(event)]
    for attack in attacks:
        step = min(attack.lines // 2, _OCTAVE - 1)
        cues += [Cue(Sound.ATTACK, step)] * (attack.sender in seats)
        cues += [Cue(Sound.INCOMING, step)] * (attack.target in seats)
    return list(dict.fromkeys(cues))


def _cues_of(event: Event) -> list[Cue]:
    match event:
        case Lock(lines=0):
            return [Cue(Sound.DROP if event.hard_dropped else Sound.LOCK)]
        case Lock():
            climb = Cue(Sound.CLEAR, min(event.combo - 1, HIGHEST_STEP))
            fanfare = Cue(Sound.BIG_CLEAR, _OCTAVE if event.perfect else min(event.back_to_back, _OCTAVE - 1))
            return [climb, *[fanfare] * (event.lines >= 4 or bool(event.spin) or event.perfect)]
        case ComboEnd() if event.combo >= _COMBO_WORTH_A_CHIME:
            return [Cue(Sound.COMBO_END)]
        case Garbage():
            return [Cue(Sound.GARBAGE)]
        case Win():
            return [Cue(Sound.WIN)]
        case Exit():
            return [Cue(Sound.KNOCK_OUT), Cue(Sound.LOSS)]
    return []


def clicks_between(before: Board, after: Board) -> list[Cue]:
    """For the falling piece's move from one frame to the next. A fall makes no sound."""
    if not (before.piece and after.piece) or (before.changes, before.seat) != (after.changes, after.seat):
        return []
    moves = {
        (x - was_x, y - was_y) for (was_x, was_y), (x, y) in zip(before.piece, after.piece, strict=False)
    }
    return [Cue(Sound.TURN)] if len(moves) > 1 else [Cue(Sound.SHIFT)] * bool(moves.pop()[0])

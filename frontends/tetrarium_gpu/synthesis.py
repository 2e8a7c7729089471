"""The sound of each cue. All are in A minor, as the music is."""

from typing import NamedTuple

import numpy as np

from tetrarium.views.sounds import Cue, Sound

from .voices import RATE, Voice, bass, bell, hiss, pluck, samples_of, swell, thump, wind, zap

_PENTATONIC = 0, 3, 5, 7, 10


class _Note(NamedTuple):
    voice: Voice
    pitch: float
    seconds: float
    start: float = 0
    strength: float = 1


def _run(voice: Voice, pitches: tuple[int, ...], pace: float, seconds: float) -> list[_Note]:
    return [_Note(voice, pitch, seconds, index * pace) for index, pitch in enumerate(pitches)]


_RUBBLE = _run(hiss, (26, 18, 23, 14, 19, 10), 0.07, 0.07)
# Each sound's loudness, and its notes.
_SOUNDS: dict[Sound, tuple[float, list[_Note]]] = {
    Sound.LOCK: (0.3, [_Note(thump, -22, 0.07), _Note(hiss, 14, 0.02, 0, 0.3)]),
    Sound.DROP: (0.55, [_Note(thump, -29, 0.13), _Note(hiss, 19, 0.06, 0, 0.45)]),
    Sound.CLEAR: (0.62, [_Note(bell, -12, 0.55), _Note(pluck, 0, 0.2, 0, 0.35), _Note(hiss, 36, 0.16, 0, 0.2)]),
    Sound.BIG_CLEAR: (0.45, [*_run(bell, (0, 7, 12, 15, 19), 0.04, 0.5), _Note(thump, -36, 0.35, 0, 2)]),
    Sound.COMBO_END: (0.22, _run(pluck, (7, 3, 0), 0.06, 0.16)),
    Sound.ATTACK: (0.25, [_Note(swell, 19, 0.2, 0, 0.5), _Note(wind, 26, 0.24)]),
    Sound.INCOMING: (0.3, [_Note(zap, 10, 0.26), _Note(zap, 4, 0.26, 0.03)]),
    Sound.GARBAGE: (0.55, [_Note(thump, -33, 0.18), _Note(hiss, -8, 0.14, 0, 0.9)]),
    Sound.DANGER: (0.3, _run(bass, (7, 1, 7, 1), 0.11, 0.1)),
    Sound.WIN: (0.6, [*_run(pluck, (-9, -5, -2, 3), 0.11, 0.3), *(_Note(bell, p, 1.2, 0.46) for p in (3, 7, 10, 15))]),
    Sound.LOSS: (0.55, [*_run(pluck, (-5, -9, -12, -17), 0.17, 0.5), _Note(bass, -24, 1, 0.68)]),
    Sound.KNOCK_OUT: (0.7, [_Note(thump, -34, 0.6, 0, 2), _Note(hiss, 2, 0.5), _Note(zap, 7, 0.4, 0, 0.5), *_RUBBLE]),
    Sound.STEP: (0.1, [_Note(hiss, -4, 0.05), _Note(thump, -24, 0.05)]),
    Sound.GOLD: (0.4, _run(bell, (7, 12), 0.06, 0.35)),
    Sound.WOUND: (0.65, [_Note(zap, -5, 0.22), _Note(hiss, 5, 0.15), _Note(thump, -33, 0.2)]),
    Sound.SPLASH: (0.35, [_Note(hiss, 15, 0.35), *_run(swell, (3, 10, 7), 0.07, 0.07)]),
    Sound.THREAT: (0.4, [_Note(bass, -24, 0.6), _Note(bass, -18, 0.5, 0.1)]),
    Sound.LEVER: (0.5, [*_run(hiss, (20, 12), 0.09, 0.04), _Note(wind, -20, 0.6, 0.15), _Note(thump, -33, 0.2, 0.6)]),
    Sound.PORTAL: (0.5, [*_run(bell, (-12, -5, 0, 3, 7, 12, 15, 19), 0.07, 0.8), _Note(wind, 24, 1.1)]),
    Sound.SHIFT: (0.16, [_Note(hiss, 24, 0.02), _Note(pluck, 7, 0.025, 0, 0.5)]),
    Sound.TURN: (0.2, [_Note(swell, 12, 0.045), _Note(hiss, 30, 0.02, 0, 0.4)]),
    Sound.COUNT: (0.5, [_Note(bell, 0, 0.22)]),
    Sound.GO: (0.6, [_Note(bell, 12, 0.6), _Note(bell, 7, 0.6, 0, 0.6)]),
    Sound.CHOOSE: (0.22, [_Note(pluck, 12, 0.05)]),
    Sound.ACCEPT: (0.35, _run(pluck, (7, 12), 0.05, 0.13)),
    Sound.BACK: (0.3, _run(pluck, (3, -2), 0.05, 0.11)),
}  # fmt: skip


def sound_of(cue: Cue) -> bytes:
    loudness, notes = _SOUNDS[cue.sound]
    octaves, degree = divmod(cue.step, len(_PENTATONIC))
    wave = np.zeros(int(RATE * max(note.start + note.seconds for note in notes)) + 2, np.float32)
    for note in notes:
        own = note.voice(note.pitch + 12 * octaves + _PENTATONIC[degree], note.seconds)
        wave[int(RATE * note.start) :][: len(own)] += note.strength * own
    return samples_of(wave, loudness)

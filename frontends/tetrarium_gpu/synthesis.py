"""Makes every sound, and the music, from sine waves."""

import numpy as np
from numpy.typing import NDArray

from tetrarium_shell.cues import Cue, Sound

RATE = 22_050
Wave = NDArray[np.float64]
_PENTATONIC = 0, 3, 5, 7, 10
# Each sound's notes, in semitones from A 440, and the seconds that each lasts.
_SOUNDS = {
    Sound.LOCK: ((-24,), 0.07),
    Sound.CLEAR: ((-12,), 0.3),
    Sound.GARBAGE: ((-31, -33), 0.09),
    Sound.WIN: ((3, 7, 10, 15), 0.14),
    Sound.LOSS: ((-5, -9, -12, -17), 0.16),
    Sound.GOLD: ((14, 19), 0.07),
    Sound.WOUND: ((-17, -23), 0.09),
}
_CHORDS = (-24, -12, -9, -5), (-28, -16, -12, -9), (-21, -14, -9, -5), (-26, -14, -10, -7)
_ARPEGGIO = 1, 2, 3, 2, 1, 3, 2, 3
_EIGHTH = 0.27


def _note(semitones: int, seconds: float) -> Wave:
    time = np.arange(int(RATE * seconds)) / RATE
    phase = 2 * np.pi * 440 * 2 ** (semitones / 12) * time
    envelope = np.minimum(1, time / 0.004) * (1 - time / seconds) ** 2
    wave: Wave = envelope * (np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.12 * np.sin(3 * phase))
    return wave


def _samples(wave: Wave) -> bytes:
    return bytes((wave / np.abs(wave).max() * 20_000).astype("<i2"))


def sound_of(cue: Cue) -> bytes:
    """Mono, 16 bits a sample."""
    notes, seconds = _SOUNDS[cue.sound]
    octaves, degree = divmod(cue.step, len(_PENTATONIC))
    return _samples(
        np.concatenate([_note(note + 12 * octaves + _PENTATONIC[degree], seconds) for note in notes])
    )


def music() -> bytes:
    """A loop of four chords, broken over their bass notes."""
    bars = []
    for lift in (0, 12):
        for chord in _CHORDS:
            tune = np.concatenate([_note(chord[index] + lift, _EIGHTH) for index in _ARPEGGIO])
            bars.append(0.5 * tune + np.resize(_note(chord[0], len(_ARPEGGIO) * _EIGHTH), len(tune)))
    return _samples(np.concatenate(bars))

"""Three loops of music: one for menus, one for rounds and one for the roguelike."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tetrarium_shell.look.cues import Tune

from .voices import RATE, Voice, bass, bell, hiss, pad, pluck, samples_of, thump

_STEPS_A_BAR = 16
_ECHO_STEPS = 3
# Root, third, fifth, seventh and ninth.
_CHORDS = {
    "Am": (0, 3, 7, 10, 14), "C": (3, 7, 10, 14, 17), "Dm": (-7, -4, 0, 3, 7), "Em": (-5, -2, 2, 5, 7),
    "F": (-4, 0, 3, 7, 10), "G": (-2, 2, 5, 10, 12),
}  # fmt: skip


class _Line(NamedTuple):
    """A pattern has a character for each step, and repeats: a digit is a note of the chord, and x a beat."""

    voice: Voice
    pitch: int
    steps: float  # that each note lasts
    strength: float
    pattern: str
    first_bar: int = 0
    echoes: bool = False


class _Score(NamedTuple):
    tempo: int
    chords: str  # one for each bar
    lines: tuple[_Line, ...]


def _held_chord(strength: float) -> list[_Line]:
    return [_Line(pad, -12, 22, strength, f"{note}...............") for note in "123"]


_SCORES = {
    Tune.MENU: _Score(88, "Am F C G Am F Dm Em", (
        *_held_chord(0.2),
        _Line(bass, -24, 9, 0.4, "0.........0....."),
        _Line(pluck, 0, 3, 0.22, "0.2.3.2.4.2.3.1.", echoes=True),
        _Line(bell, 12, 9, 0.18, "2.....1.....0...........3...2...", first_bar=4, echoes=True),
    )),
    Tune.ROUND: _Score(132, "Am Am F G Am Am Dm Em Am C F G Am C Dm Em", (
        *_held_chord(0.1),
        _Line(thump, -36, 2, 0.9, "x...x...x...x..."),
        _Line(hiss, 22, 1.6, 0.4, "....x.......x.......x.......x..x", first_bar=2),
        _Line(hiss, 50, 0.5, 0.16, "..x...x...x...xx"),
        _Line(bass, -24, 1.4, 0.42, "0.00.00.0.00.02."),
        _Line(pluck, 0, 1.6, 0.2, "0.2.1.3.2..0.2.1", first_bar=4, echoes=True),
        _Line(bell, 12, 5, 0.24, "2..1..0...2.3...4..3..2...1.....", first_bar=8, echoes=True),
    )),
    Tune.DEPTHS: _Score(56, "Am Am F Em Dm Am F Em", (
        *_held_chord(0.16),
        _Line(pad, -24, 24, 0.45, "0..............."),
        _Line(bell, 0, 8, 0.22, "4.....2.........1.........3..2............0.....", echoes=True),
    )),
}  # fmt: skip


def music(tune: Tune) -> bytes:
    """What rings on past the end comes in at the start, so the loop has no seam."""
    score = _SCORES[tune]
    chords, step = score.chords.split(), 15 / score.tempo
    length, stride = _STEPS_A_BAR * len(chords), round(step * RATE)
    wave = np.zeros(2 * length * stride, np.float32)
    for line in score.lines:
        note_of = cache(line.voice)
        for index in range(line.first_bar * _STEPS_A_BAR, length):
            if (mark := line.pattern[index % len(line.pattern)]) == ".":
                continue
            pitch = line.pitch + (0 if mark == "x" else _CHORDS[chords[index // _STEPS_A_BAR]][int(mark)])
            note = line.strength * note_of(pitch, line.steps * step)
            for echo in range(4 if line.echoes else 1):
                wave[(index + echo * _ECHO_STEPS) * stride :][: len(note)] += note * 0.35**echo
    return samples_of(wave.reshape(2, -1).sum(axis=0), 0.7)

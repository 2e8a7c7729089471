import numpy as np

from tetrarium_gpu.synthesis import RATE, music, sound_of
from tetrarium_shell.cues import Cue, Sound


def pitch(samples):
    wave = np.frombuffer(samples, "<i2")
    return np.abs(np.fft.rfft(wave)).argmax() * RATE / len(wave)


def test_the_pitch_of_a_clear_climbs_with_the_combo():
    pitches = [pitch(sound_of(Cue(Sound.CLEAR, step))) for step in range(16)]
    assert pitches == sorted(set(pitches))
    assert (round(pitches[0]), round(pitches[15])) == (220, 1760)


def test_every_sound_and_the_music_is_audible_and_ends_without_a_click():
    for samples in (*(sound_of(Cue(sound)) for sound in Sound), music()):
        wave = np.frombuffer(samples, "<i2")
        assert 50 < pitch(samples) < 2000
        assert abs(int(wave[-1])) < 200

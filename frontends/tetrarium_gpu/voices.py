"""The instruments from which every sound is made. Pitches are in semitones from A 440."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

RATE = 32_000
Wave = NDArray[np.floating[Any]]
Voice = Callable[[float, float], Wave]  # from a pitch, and a length in seconds


def _times(seconds: float) -> Wave:
    return np.arange(int(RATE * seconds), dtype=np.float32) / RATE


def _hertz(pitch: float) -> float:
    return float(440 * 2 ** (pitch / 12))


def _shaped(wave: Wave, attack: float, decay: float) -> Wave:
    """It rises in `attack` seconds and falls to nothing, the sooner for a higher `decay`."""
    count = np.arange(len(wave), dtype=np.float32)
    shaped: Wave = wave * np.minimum(1, count / (attack * RATE)) * (1 - count / len(wave)) ** decay
    return shaped


def _partials(pitch: float, seconds: float, *partials: tuple[float, float, float]) -> Wave:
    """Each has a ratio to the pitch, a strength, and a rate at which it dies away."""
    time = _times(seconds)
    wave = np.zeros_like(time)
    for ratio, strength, fading in partials:
        if (hertz := ratio * _hertz(pitch)) < RATE / 2:
            wave += strength * np.exp(-fading * time) * np.sin(2 * np.pi * hertz * time)
    return wave


def _sweep(start: float, end: float, seconds: float, speed: float) -> Wave:
    hertz = _hertz(end) + (_hertz(start) - _hertz(end)) * np.exp(-speed * _times(seconds))
    wave: Wave = np.sin(2 * np.pi * np.cumsum(hertz) / RATE).astype(np.float32)
    return wave


def _noise(pitch: float, seconds: float) -> Wave:
    """In a band of an octave or so round the pitch."""
    count = len(_times(seconds))
    octaves = np.log2(np.maximum(1, np.fft.rfftfreq(count, 1 / RATE)) / _hertz(pitch))
    wave = np.fft.irfft(
        np.fft.rfft(np.random.default_rng(count).normal(size=count)) * np.exp(-(octaves**2)), count
    )
    scaled: Wave = (wave / np.abs(wave).max()).astype(np.float32)
    return scaled


def bell(pitch: float, seconds: float) -> Wave:
    return _shaped(
        _partials(pitch, seconds, (1, 1, 2), (2, 0.4, 7), (3, 0.16, 11), (5.04, 0.1, 26)), 0.002, 1.6
    )


def pluck(pitch: float, seconds: float) -> Wave:
    return _shaped(_partials(pitch, seconds, *((n, 1 / n, 5 * n) for n in range(1, 7))), 0.003, 1.4)


def bass(pitch: float, seconds: float) -> Wave:
    return _shaped(_partials(pitch, seconds, (1, 1, 0), (2, 0.55, 3), (3, 0.3, 8), (4, 0.15, 14)), 0.006, 0.6)


def pad(pitch: float, seconds: float) -> Wave:
    """Voices a hair apart, which beat slowly."""
    wave = _partials(pitch, seconds, (0.997, 0.6, 0), (1.003, 0.6, 0), (2.004, 0.22, 0), (2.995, 0.08, 0))
    return _shaped(wave, 0.3 * seconds, 0.8)


def thump(pitch: float, seconds: float) -> Wave:
    return _shaped(_sweep(pitch + 19, pitch, seconds, 45), 0.001, 2)


def zap(pitch: float, seconds: float) -> Wave:
    return _shaped(_sweep(pitch, pitch - 20, seconds, 3 / seconds), 0.004, 1.5)


def swell(pitch: float, seconds: float) -> Wave:
    return _shaped(_sweep(pitch - 14, pitch, seconds, 3 / seconds), 0.25 * seconds, 1)


def hiss(pitch: float, seconds: float) -> Wave:
    return _shaped(_noise(pitch, seconds), 0.001, 3)


def wind(pitch: float, seconds: float) -> Wave:
    return _shaped(_noise(pitch, seconds), 0.3 * seconds, 1.5)


def samples_of(wave: Wave, loudness: float) -> bytes:
    """Mono, 16 bits a sample, with its peak at this share of the most."""
    return bytes((wave * (loudness * 32_000 / np.abs(wave).max())).astype("<i2"))

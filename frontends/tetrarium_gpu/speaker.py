"""Plays the shell's cues, and the music. With no audio device it is silent, and says nothing of it."""

import io
import wave
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tetrarium_shell.cues import Cue

from . import synthesis


class Speaker:
    def __init__(self) -> None:
        self._sources: dict[Cue, Any] = {}
        self._music: Any = None
        self._working = False
        with suppress(Exception):  # each audio driver fails in ways of its own
            from pyglet import media

            self._media: Any = media
            self._working = "Silent" not in type(self._media.get_audio_driver()).__name__

    def play(self, cues: Iterable[Cue], volume: float, music_volume: float) -> None:
        """Volumes run from 0 to 1."""
        if not self._working:
            return
        try:
            for cue in set(cues) if volume else ():
                if cue not in self._sources:
                    self._sources[cue] = self._source(synthesis.sound_of(cue))
                self._sources[cue].play().volume = volume
            if self._music is None and music_volume:
                self._music = self._source(synthesis.music()).play()
                self._music.loop = True
            if self._music is not None and self._music.volume != music_volume:
                self._music.volume = music_volume
        except Exception:  # the device has gone
            self._working = False

    def _source(self, samples: bytes) -> Any:
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, 2, synthesis.RATE, 0, "NONE", ""))
            writer.writeframes(samples)
        file.seek(0)
        return self._media.load("sound.wav", file, streaming=False)

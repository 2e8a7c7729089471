"""Plays the shell's cues, and the music. With no audio device it is silent, and says nothing of it."""

import io
import wave
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from tetrarium.views.sounds import Cue
from tetrarium_shell.context import Context
from tetrarium_shell.look.cues import Tune


class Speaker:
    """Music is composed on a thread, so that no key waits for it."""

    def __init__(self) -> None:
        self._sources: dict[Cue, Any] = {}
        self._tunes: dict[Tune, Future[bytes]] = {}
        self._players: dict[Tune, Any] = {}
        self._sounding: list[Any] = []  # a player that nothing refers to falls silent
        self._composer = ThreadPoolExecutor(1, "music")
        self._working = False
        with suppress(Exception):  # each audio driver fails in ways of its own
            from pyglet import media

            self._media: Any = media
            self._working = "Silent" not in type(self._media.get_audio_driver()).__name__

    def play(self, context: Context) -> None:
        """Takes the cues that are waiting. Call it now and then even if there are none, to start the music."""
        preferences = context.preferences
        volumes = dict.fromkeys(context.cues, preferences["sound.effects"])
        volumes |= dict.fromkeys(context.clicks, preferences["sound.clicks"])
        context.cues.clear()
        context.clicks.clear()
        if not self._working:
            return
        try:
            for cue, volume in volumes.items():
                if volume:
                    self._sound(cue, volume / 100)
            self._keep_playing(context.tune, preferences["sound.music"] / 100)
        except Exception:  # the device has gone
            self._working = False

    def _sound(self, cue: Cue, volume: float) -> None:
        from .synthesis import sound_of  # it needs NumPy, which a silent machine does not

        if cue not in self._sources:
            self._sources[cue] = self._source(sound_of(cue))
        for player in [each for each in self._sounding if each.source is None]:
            self._sounding.remove(player)
            player.delete()
        player = self._player_of(self._sources[cue], volume)
        self._sounding.append(player)
        player.play()

    def _player_of(self, source: Any, volume: float) -> Any:
        """`Source.play` would start at full volume."""
        player = self._media.Player()
        player.volume = volume
        player.queue(source)
        return player

    def _keep_playing(self, tune: Tune, volume: float) -> None:
        if volume and tune not in self._tunes:
            self._tunes[tune] = self._composer.submit(_compose, tune)
        if volume and tune not in self._players and self._tunes[tune].done():
            from .looping import Loop

            source = self._source(self._tunes[tune].result())
            self._players[tune] = self._player_of(Loop(source), volume)
        for each, player in self._players.items():
            if player.volume != volume:
                player.volume = volume
            if player.playing != (wanted := each is tune and volume > 0):
                (player.play if wanted else player.pause)()

    def _source(self, samples: bytes) -> Any:
        from .voices import RATE

        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, 2, RATE, 0, "NONE", ""))
            writer.writeframes(samples)
        file.seek(0)
        return self._media.load("sound.wav", file, streaming=False)


def _compose(tune: Tune) -> bytes:
    from .music import music

    return music(tune)

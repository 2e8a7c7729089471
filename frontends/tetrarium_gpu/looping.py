"""Music without a seam. pyglet's own loop waits for the end, and then stops, seeks and fills its buffer again."""

from pyglet.media.codecs.base import AudioData, Source, StaticSource


class Loop(Source):
    """A sound that is in memory, over and over, as one stream with no end."""

    def __init__(self, sound: StaticSource) -> None:
        self.audio_format = sound.audio_format
        self._samples: bytes = sound._data or b""
        self._position = 0  # in bytes, since the very start

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: float, compensation_time: float = 0.0) -> AudioData:
        assert self.audio_format is not None
        count, rate = self.audio_format.align(int(num_bytes)), self.audio_format.bytes_per_second
        start = self._position % len(self._samples)
        data = self._samples[start : start + count]
        while len(data) < count:
            data += self._samples[: count - len(data)]
        self._position += count
        return AudioData(data, count, (self._position - count) / rate, count / rate)

"""A game from its start to its end: graphs over one axis of time, with moments marked on it."""

from typing import NamedTuple

from msgspec import Struct

from .tones import Tone

LABEL_WIDTH = 13  # units on the left, for the tracks' names and the clock


class Track(NamedTuple):
    """One graph. Its values are evenly spaced in time, on a scale from 0."""

    label: str
    values: tuple[float, ...]
    caption: str = ""  # a few characters, such as the peak
    tone: Tone = Tone.ACCENT

    def shares(self, count: int) -> list[float]:
        """It in `count` columns, each the highest value that it covers as a share of the highest of all."""
        values, top = self.values or (0,), max((*self.values, 0)) or 1
        edges = [len(values) * column // count for column in range(count + 1)]
        return [max(0, *values[edges[i] : max(edges[i] + 1, edges[i + 1])]) / top for i in range(count)]


class Mark(NamedTuple):
    share: float  # of the way from the start to the end
    sign: str  # one character, so that colour is not all that tells marks apart
    tone: Tone


class Timeline(Struct, frozen=True):
    """The tracks share all rows but the last, which is the axis. Later marks hide earlier ones."""

    tracks: tuple[Track, ...] = ()
    marks: tuple[Mark, ...] = ()
    cursor: float | None = None  # a share, as for a mark
    label: str = ""  # beside the axis

    @staticmethod
    def share_at(x: float, width: int) -> float:
        """How far along the axis a point is, that is `x` units from the widget's left."""
        return max(0.0, min(1.0, (x - LABEL_WIDTH - 0.5) / max(1, width - LABEL_WIDTH - 1)))

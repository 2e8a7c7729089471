"""The one figure that a screen is about."""

from msgspec import Struct

from .tones import Tone


class Headline(Struct, frozen=True):
    """A figure such as "1:02.345" or "12,500" in large digits, and a word or two after it."""

    figure: str
    unit: str = ""
    tone: Tone = Tone.ACCENT

"""Colours, as widgets name them."""

from enum import Enum, auto
from typing import Annotated

from msgspec import Meta


class Tone(Enum):
    """What a colour means. The player's theme says which colour that is."""

    PLAIN = auto()
    QUIET = auto()
    ACCENT = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


HexColour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]

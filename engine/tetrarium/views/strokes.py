"""How a key moved."""

from enum import StrEnum


class Stroke(StrEnum):
    """A key went down, came up, or was tapped: pressed on a device that will not report its release."""

    PRESS = "+"
    RELEASE = "-"
    TAP = ""

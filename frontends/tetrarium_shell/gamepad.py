"""Gamepads as keys, such as "pad_a" and "pad_left"."""

from tetrarium.stacker.inputs import Stroke

from .keys import KeyEvent


class Gamepad:
    def __init__(self, number: int = 1) -> None:
        self._prefix = "pad_" if number == 1 else f"pad{number}_"
        self._down: set[str] = set()

    def button(self, name: str, pressed: bool, time: int) -> KeyEvent:
        return KeyEvent(self._prefix + name, Stroke.PRESS if pressed else Stroke.RELEASE, time)

    def dpad(self, x: int, y: int, time: int) -> list[KeyEvent]:
        """Up counts only when pressed from rest: a thumb that rolls from left to right brushes it."""
        down = {
            name for name, on in (("left", x < 0), ("right", x > 0), ("down", y < 0), ("up", y > 0)) if on
        }
        events = [self.button(name, False, time) for name in sorted(self._down - down)]
        for name in sorted(down - self._down):
            if name != "up" or not (self._down or x):
                events.append(self.button(name, True, time))
        self._down = down
        return events

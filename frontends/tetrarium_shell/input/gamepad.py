"""Gamepads as keys, such as "pad_a" and "pad_left"."""

from tetrarium.views.frames import KeyEvent
from tetrarium.views.strokes import Stroke

_PUSHED, _LET_GO = 0.6, 0.4  # the gap keeps a trembling stick from repeating


class Gamepad:
    def __init__(self, number: int = 1) -> None:
        self.number = number
        self._pressed: set[str] = set()  # all that have been reported as down
        self._prefix = "pad_" if number == 1 else f"pad{number}_"
        self._down: set[str] = set()
        self._pushed = ""

    def button(self, name: str, pressed: bool, time: int) -> KeyEvent:
        (self._pressed.add if pressed else self._pressed.discard)(name)
        return KeyEvent(self._prefix + name, Stroke.PRESS if pressed else Stroke.RELEASE, time)

    def release_all(self, time: int) -> list[KeyEvent]:
        """For a pad that has been unplugged."""
        return [self.button(name, False, time) for name in sorted(self._pressed)]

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

    def stick(self, x: float, y: float, time: int) -> list[KeyEvent]:
        """The way that the left stick leans most, for menus."""
        leans = {"stick_left": -x, "stick_right": x, "stick_down": -y, "stick_up": y}
        if leans.get(self._pushed, 0) > _LET_GO:
            return []
        most = max(leans, key=leans.__getitem__)
        before, self._pushed = self._pushed, most if leans[most] > _PUSHED else ""
        return [
            self.button(name, pressed, time)
            for name, pressed in ((before, False), (self._pushed, True))
            if name
        ]

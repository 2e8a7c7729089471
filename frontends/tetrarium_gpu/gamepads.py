"""Reports gamepads' buttons as keys."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyglet.math import Vec2

from tetrarium_shell.gamepad import Gamepad
from tetrarium_shell.keys import KeyEvent, now


class Gamepads:
    def __init__(self, report: Callable[[KeyEvent], None]) -> None:
        self._report = report
        self._numbers: dict[str, int] = {}
        # A machine with no input devices, or no right to read them, raises all sorts: it has no gamepads.
        with suppress(Exception):
            from pyglet.input import ControllerManager

            self._manager = ControllerManager()
            self._manager.push_handlers(on_connect=self._connect)
            for controller in self._manager.get_controllers():
                self._connect(controller)

    def _connect(self, controller: Any) -> None:
        pad = Gamepad(self._numbers.setdefault(repr(controller.device), len(self._numbers) + 1))

        def on_dpad_motion(_: object, vector: Vec2) -> None:
            for event in pad.dpad(round(vector.x), round(vector.y), now()):
                self._report(event)

        def on_stick_motion(_: object, name: str, vector: Vec2) -> None:
            for event in pad.stick(vector.x, vector.y, now()) if name == "leftstick" else ():
                self._report(event)

        with suppress(OSError):
            controller.open()
            controller.push_handlers(
                on_button_press=lambda _, name: self._report(pad.button(name, True, now())),
                on_button_release=lambda _, name: self._report(pad.button(name, False, now())),
                on_dpad_motion=on_dpad_motion,
                on_stick_motion=on_stick_motion,
            )

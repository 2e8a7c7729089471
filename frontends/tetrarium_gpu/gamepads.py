"""Reports gamepads' buttons as keys."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from typing import Any

from tetrarium.views.frames import KeyEvent, now
from tetrarium.views.strokes import Stroke
from tetrarium_shell.input.gamepad import Gamepad


def _system_manager() -> Any:
    from pyglet.input import ControllerManager

    return ControllerManager()


class Gamepads:
    """Each pad has the lowest number that was free when it came, so one that is plugged in again gets its own."""

    def __init__(
        self,
        report: Callable[[KeyEvent], None],
        manager: Callable[[], Any] = _system_manager,
        lean: Callable[[float, float], None] = lambda x, y: None,
    ) -> None:
        """`lean` is told how far the right stick leans to the right and up."""
        self.listening = True  # pyglet reads pads even while another program has the focus
        self._report, self._lean = report, lean
        self._pads: dict[Any, Gamepad] = {}  # by pyglet's controller: two of one model differ in nothing else
        self._handlers: dict[Any, dict[str, Callable[..., None]]] = {}
        # A machine with no input devices, or no right to read them, raises all sorts: it has no gamepads.
        with suppress(Exception):
            self._manager = manager()
            self._manager.push_handlers(on_connect=self._connect, on_disconnect=self._disconnect)
            for controller in self._manager.get_controllers():
                self._connect(controller)

    def _connect(self, controller: Any) -> None:
        if controller in self._pads:
            return
        try:
            controller.open()
        except Exception:  # each system has errors of its own for a pad that we may not open
            if not controller.device.is_open:  # on Linux, one that only lacks rumble raises but works
                return
        taken = {pad.number for pad in self._pads.values()}
        pad = self._pads[controller] = Gamepad(next(number for number in count(1) if number not in taken))
        self._handlers[controller] = {
            "on_button_press": lambda _, name: self._pass_on([pad.button(name, True, now())]),
            "on_button_release": lambda _, name: self._pass_on([pad.button(name, False, now())]),
            "on_dpad_motion": lambda _, way: self._pass_on(pad.dpad(round(way.x), round(way.y), now())),
            "on_stick_motion": lambda _, name, way: self._stick(pad, name, way.x, way.y),
        }
        controller.push_handlers(**self._handlers[controller])

    def _stick(self, pad: Gamepad, name: str, x: float, y: float) -> None:
        if name == "leftstick":
            self._pass_on(pad.stick(x, y, now()))
        elif self.listening:
            self._lean(x, y)

    def _disconnect(self, controller: Any) -> None:
        if (pad := self._pads.pop(controller, None)) is not None:
            # XInput's come back as the same object
            controller.remove_handlers(**self._handlers.pop(controller))
            self._pass_on(pad.release_all(now()))
            self._lean(0, 0)
            with suppress(Exception):  # the device has gone
                controller.close()

    def _pass_on(self, events: Iterable[KeyEvent]) -> None:
        for event in events:
            if self.listening or event.stroke is Stroke.RELEASE:
                self._report(event)

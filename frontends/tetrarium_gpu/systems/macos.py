"""macOS: event times, Command and Caps Lock, quitting through Cocoa, and the M1's event loop."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyglet

from tetrarium.views.frames import KeyEvent, now
from tetrarium.views.strokes import Stroke
from tetrarium_shell.input.keys import MODIFIERS

from ..keyboard import EventClock
from .common import System

_LONGEST_REST = 0.25  # seconds


class MacOS(System):
    """pyglet's symbols go by where the keys sit here already."""

    text_first = True
    paste_chord = "super+v"

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._cocoa: Any = import_module("pyglet.libs.darwin.cocoapy")
        self._application = self._cocoa.ObjCClass("NSApplication").sharedApplication()
        self._loop: Any = pyglet.app.platform_event_loop
        self._clock = EventClock()

    def key_event(self, symbol: int | None, stroke: Stroke, modifiers: int) -> KeyEvent | None:
        event = super().key_event(symbol, stroke, modifiers)
        if event and event.key == "caps_lock":  # it is reported as down for as long as its light is on
            return event._replace(stroke=Stroke.TAP)
        return event

    def drops_releases(self, event: KeyEvent) -> bool:
        """AppKit reports no release while Command is down."""
        return MODIFIERS.get(event.key) == "super"

    def prepare_loop(self, clean_up: Callable[[], None]) -> None:
        self._observe_termination(clean_up)
        # On an M1, Cocoa runs the loop, and pyglet steps from a timer that would fire every 0.1 ms.
        step = self._loop.nsapp_step

        def step_and_rest() -> None:
            step()
            rest = pyglet.clock.get_sleep_time(True)
            self._step_in(_LONGEST_REST if rest is None else min(rest, _LONGEST_REST))

        self._loop.nsapp_step = step_and_rest

    def wake(self) -> None:
        self._step_in(0)

    def _step_in(self, seconds: float) -> None:
        if timer := self._loop._timer:
            with import_module("pyglet.libs.darwin").AutoReleasePool():
                timer.setFireDate_(self._cocoa.ObjCClass("NSDate").dateWithTimeIntervalSinceNow_(seconds))

    def _observe_termination(self, clean_up: Callable[[], None]) -> None:
        """Cmd+Q, the Dock's Quit and logging out end the process from inside Cocoa."""
        cocoa = self._cocoa
        self._subclass = cocoa.ObjCSubclass("NSObject", "TetrariumObserver")  # it keeps the callback alive

        def terminating_(observer: object, notification: object) -> None:
            clean_up()

        self._subclass.method("v@")(terminating_)
        self._observer = cocoa.ObjCClass("TetrariumObserver").alloc().init()
        cocoa.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
            self._observer,
            cocoa.get_selector("terminating:"),
            cocoa.CFSTR("NSApplicationWillTerminateNotification"),
            None,
        )

    def _time(self) -> int:
        event = self._application.currentEvent()
        return self._clock.time_of(round(event.timestamp() * 1000), now()) if event else now()

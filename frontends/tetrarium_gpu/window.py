"""The Arcade window: hands the shell its keys, and draws its frames."""

import signal
import sys
from contextlib import suppress
from typing import NamedTuple

import arcade
import pyglet

from tetrarium.core.errors import TetrariumError
from tetrarium.views.frames import KeyEvent, Placed, now
from tetrarium.views.strokes import Stroke
from tetrarium_shell.layout.pacer import Pacer
from tetrarium_shell.look.theme import Scheme, scheme_of
from tetrarium_shell.shell import Shell

from .gamepads import Gamepads
from .keyboard import with_their_text
from .renderer import Renderer
from .speaker import Speaker
from .systems import default_screen, system_for
from .systems.common import System
from .viewport import Viewport, opening_size

_FULLSCREEN = "general.fullscreen"
_LOWEST_RATE = 60
# Seconds. pyglet would run a frame that is due at once in the same pass, and read no key for up to 200 ms.
_SOONEST = 1e-6
_SIGNAL_CHECK = 0.25  # seconds; Python's handlers run only when the event loop wakes


class _Picture(NamedTuple):
    """All that a frame's pixels depend on. One that is already shown is not drawn again."""

    viewport: Viewport
    placed: list[Placed]
    scheme: Scheme


def _is_shift_insert(event: KeyEvent) -> bool:
    return event.key == "insert" and event.stroke is Stroke.PRESS and event.modifiers == {"shift"}


class GameWindow(arcade.Window):
    """Draws when a key comes or the shell asks, not on a tick: a key never waits for one, and a menu rests."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._status = 0
        self._picture: _Picture | None = None
        self._keys: list[KeyEvent] = []
        self._system = System(self)  # events may come while the window is being made
        super().__init__(
            *opening_size(*default_screen()),
            "Tetrarium",
            resizable=True,
            antialiasing=False,
            enable_polling=False,
        )
        pyglet.clock.unschedule(self._dispatch_frame)
        self._system = system_for(self)
        self._renderer = Renderer(self.ctx)
        shell.glides = not self._renderer.thrifty
        self._speaker = Speaker()
        self._gamepads = Gamepads(self._queue, lean=self._lean)
        self._pacer = Pacer(max(_LOWEST_RATE, self._refresh_rate()))

    def _refresh_rate(self) -> float:
        with suppress(Exception):  # not every platform can tell
            return min(360.0, float(self.screen.get_mode().rate))
        return 0

    def play(self) -> None:
        # pyglet's own handlers on macOS would end the process at once.
        for name in ("SIGTERM", "SIGHUP", *["SIGINT"] * (sys.platform == "darwin")):
            if number := getattr(signal, name, None):
                signal.signal(number, self._terminate)
        self._system.prepare_loop(self._shell.quit)
        pyglet.clock.schedule_interval(self._stay_awake, _SIGNAL_CHECK)
        self._draw_in(0)
        try:
            self.run()
        finally:
            self._shell.quit()
        if self._status:
            raise SystemExit(self._status)

    def _terminate(self, number: int, frame: object) -> None:
        self._status = 128 + number

    def _stay_awake(self, elapsed: float) -> None:
        self._speaker.play(self._shell.context)
        if self._status:
            self.on_close()

    def _draw_in(self, delay: float) -> None:
        pyglet.clock.unschedule(self._draw_now)
        pyglet.clock.schedule_once(self._draw_now, max(delay, _SOONEST))
        self._system.wake()

    def _draw_now(self, elapsed: float) -> None:
        self._hand_over_keys()
        if self._shell.context.preferences[_FULLSCREEN] != self.fullscreen:
            self.set_fullscreen(not self.fullscreen)
            self._system.forget_keys()  # X11 swallows the release of the key that asked for this
            self._shell.release_keys(now())
        if not self.closed:
            before, self._picture = self._picture, self._next_picture()
            if self._picture != before:
                self.draw(elapsed)
        if copied := self._shell.context.copied:
            self._shell.context.copied = ""
            self.set_clipboard_text(copied)
        self._system.allow_input_method(self._shell.takes_text)
        self._speaker.play(self._shell.context)
        if self._shell.done:
            self.on_close()

    def _next_picture(self) -> _Picture:
        """Runs the game on to now, and sets the time of the frame to follow."""
        width, height = self.get_framebuffer_size()
        self._renderer.resize(width, height, self.scale)
        frame = self._shell.frame(self._renderer.viewport.room, now())
        if (delay := self._pacer.delay_after(frame)) is not None:
            self._draw_in(delay)
        return _Picture(self._renderer.viewport, frame.placed, scheme_of(frame.theme))

    def on_draw(self) -> None:
        _, placed, scheme = self._picture or self._next_picture()
        self._renderer.draw(placed, scheme)

    def _draw_afresh(self) -> None:
        """The system may have lost what the window showed."""
        self._picture = None
        self._draw_in(0)

    def on_close(self) -> None:
        pyglet.app.exit()

    def on_resize(self, width: int, height: int) -> None:
        self._draw_afresh()

    def on_scale(self, scale: float, dpi: int) -> None:
        """The window has moved to a screen of another density."""
        self._draw_afresh()

    def get_pixel_ratio(self) -> float:
        """Arcade multiplies every viewport by this. The renderer's are in pixels already."""
        return 1

    def on_expose(self) -> None:
        self._draw_afresh()

    def _queue(self, event: KeyEvent | None) -> None:
        """Keys wait until pyglet has reported all that have come, so that each can be joined to its text."""
        if event is not None:
            self._keys.append(event)
            self._draw_in(0)

    def _hand_over_keys(self) -> None:
        events, self._keys = with_their_text(self._keys, self._system.text_first), []
        for event in events:
            if self._system.drops_releases(event):
                self._shell.release_keys(event.time)
            if event.key == "f11":
                if event.stroke is Stroke.PRESS:
                    with suppress(TetrariumError):  # it holds for now even if it cannot be saved
                        self._shell.context.preferences.change(_FULLSCREEN, not self.fullscreen)
            elif self._shell.key(event) == self._system.paste_chord or _is_shift_insert(event):
                self._paste()

    def _paste(self) -> None:
        if self._shell.takes_paste:
            with suppress(UnicodeError):  # its owner has called something else text
                self._shell.paste(self.get_clipboard_text(), now())

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        self._queue(self._system.key_event(symbol, Stroke.PRESS, modifiers))

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._queue(self._system.key_event(symbol, Stroke.RELEASE, modifiers))

    def on_text(self, text: str) -> None:
        self._queue(KeyEvent("", Stroke.TAP, now(), text))

    def on_deactivate(self) -> None:
        self._gamepads.listening = False
        self._hand_over_keys()
        self._system.forget_keys()
        self._shell.lose_focus(now())

    def on_activate(self) -> None:
        self._gamepads.listening = True
        self._shell.gain_focus()
        self._draw_afresh()

    def _lean(self, x: float, y: float) -> None:
        if self._shell.lean(x, y):
            self._draw_in(0)

    def _in_units(self, x: float, y: float) -> tuple[float, float]:
        scale = self.scale  # the mouse is reported in points, from the bottom
        return self._renderer.viewport.to_units(x * scale, (self.height - y) * scale)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self._shell.point(*self._in_units(x, y)):
            self._draw_in(0)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._hand_over_keys()
        if button in (arcade.MOUSE_BUTTON_LEFT, arcade.MOUSE_BUTTON_RIGHT):
            self._shell.press(*self._in_units(x, y), now(), secondary=button == arcade.MOUSE_BUTTON_RIGHT)
            self._draw_in(0)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self._shell.release(*self._in_units(x, y)):
            self._draw_in(0)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self._shell.scroll(-scroll_y)
            self._draw_in(0)

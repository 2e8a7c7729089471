"""The Arcade window: hands the shell its keys, and draws its frames."""

import signal
import sys
from contextlib import suppress
from typing import Any

import arcade
import pyglet

from tetrarium.errors import TetrariumError
from tetrarium.stacker.inputs import Stroke
from tetrarium_shell.keys import KeyEvent, now
from tetrarium_shell.pacer import Pacer
from tetrarium_shell.shell import Shell

from .gamepads import Gamepads
from .keyboard import name_of, x11_symbol
from .renderer import Renderer
from .speaker import Speaker
from .viewport import opening_size

_FULLSCREEN = "general.fullscreen"
_LOWEST_RATE = 60
_SIGNAL_CHECK = 0.25  # seconds; Python's handlers run only when the event loop wakes


def _opening_size() -> tuple[int, int]:
    screen = pyglet.display.get_display().get_default_screen()
    scale = screen.get_scale()
    per_point = 1 if sys.platform == "darwin" else scale  # only macOS measures its screens in points
    return opening_size((screen.width / per_point, screen.height / per_point), scale)


class GameWindow(arcade.Window):
    """Draws when a key comes or the shell asks, not on a tick: a key never waits for one, and a menu rests."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._status = 0
        super().__init__(
            *_opening_size(), "Tetrarium", resizable=True, antialiasing=False, enable_polling=False
        )
        pyglet.clock.unschedule(self._dispatch_frame)
        self._renderer = Renderer(self.ctx)
        self._speaker = Speaker()
        self._gamepads = Gamepads(self._key)
        self._pacer = Pacer(max(_LOWEST_RATE, self._refresh_rate()))

    def _refresh_rate(self) -> float:
        with suppress(Exception):  # not every platform can tell
            return min(360.0, float(self.screen.get_mode().rate))
        return 0

    def play(self) -> None:
        signal.signal(signal.SIGTERM, self._terminate)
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
        pyglet.clock.schedule_once(self._draw_now, delay)

    def _draw_now(self, elapsed: float) -> None:
        if self._shell.context.preferences[_FULLSCREEN] != self.fullscreen:
            self.set_fullscreen(not self.fullscreen)
            self.on_deactivate()  # X11 swallows the release of the key that asked for this
        if not self.closed:
            self.draw(elapsed)
        self._speaker.play(self._shell.context)
        if self._shell.done:
            self.on_close()

    def on_draw(self) -> None:
        self._renderer.resize(*self.get_framebuffer_size(), self.scale)
        frame = self._shell.frame(self._renderer.viewport.room, now())
        self._renderer.draw(frame.placed, frame.scheme)
        if (delay := self._pacer.delay_after(frame)) is not None:
            self._draw_in(delay)

    def on_close(self) -> None:
        pyglet.app.exit()

    def on_resize(self, width: int, height: int) -> None:
        self._draw_in(0)

    def on_scale(self, scale: float, dpi: int) -> None:
        """The window has moved to a screen of another density."""
        self._draw_in(0)

    def get_pixel_ratio(self) -> float:
        """Arcade multiplies every viewport by this. The renderer's are in pixels already."""
        return 1

    def on_expose(self) -> None:
        self._draw_in(0)

    def _key(self, event: KeyEvent) -> None:
        self._shell.key(event)
        self._draw_in(0)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.F11:
            with suppress(TetrariumError):  # it holds for now even if it cannot be saved
                self._shell.context.preferences.change(_FULLSCREEN, not self.fullscreen)
            self._draw_in(0)
        else:
            self._key(KeyEvent(name_of(symbol), Stroke.PRESS, now()))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key(KeyEvent(name_of(symbol), Stroke.RELEASE, now()))

    def on_text(self, text: str) -> None:
        self._key(KeyEvent("", Stroke.TAP, now(), text))

    def on_deactivate(self) -> None:
        # On X11 no release comes for a key that is down now, and pyglet would drop its next press.
        getattr(self, "pressed_keys", set()).clear()
        self._shell.lose_focus(now())

    def on_activate(self) -> None:
        self._shell.gain_focus()
        self._draw_in(0)

    def _event_text_symbol(self, ev: Any) -> tuple[str | None, int]:
        """X11 alone calls this. pyglet's symbol follows the layout and Shift, even while the key is down."""
        text, symbol = super()._event_text_symbol(ev)
        return text, x11_symbol(ev.xkey.keycode, symbol)

    def _point(self, x: float, y: float, click: bool) -> None:
        scale = self.scale  # the mouse is reported in points, from the bottom
        if self._shell.point(*self._renderer.viewport.to_units(x * scale, (self.height - y) * scale), click):
            self._draw_in(0)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point(x, y, click=False)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_RIGHT:
            self._shell.go_back(now())
            self._draw_in(0)
        else:
            self._point(x, y, click=button == arcade.MOUSE_BUTTON_LEFT)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self._shell.scroll(-1 if scroll_y > 0 else 1)
            self._draw_in(0)

"""The Textual app: hands the shell its keys, and writes its frames."""

import asyncio
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tetrarium.views.frames import KeyEvent, now
from tetrarium_shell.layout.pacer import Pacer
from tetrarium_shell.look.theme import scheme_of
from tetrarium_shell.shell import Shell

from .detection import look_of_terminal
from .early_menu import EarlyMenu
from .keyboard import Negotiated, tap_for
from .messages import Keyboard
from .stage import Stage

if TYPE_CHECKING:
    from .job_control import JobControl

_FRAME_RATE = 60


class _Surface(Widget):
    """What Textual draws when it repaints by itself, as after a resize."""

    ALLOW_SELECT = False

    def render_lines(self, crop: Region) -> list[Strip]:
        assert isinstance(self.app, TerminalApp)
        canvas = self.app.stage.canvas
        return [
            Strip(canvas.segments(y)).crop_extend(crop.x, crop.right, None)
            for y in range(crop.y, crop.bottom)
        ]


class TerminalApp(App[None]):
    """Frames are written as differences of cells: Textual's own repaints are by whole lines, and too slow."""

    ENABLE_COMMAND_PALETTE = False
    TITLE = "Tetrarium"
    CSS = "Screen { overflow: hidden; }"

    def __init__(self, shell: Shell, early: EarlyMenu | None = None) -> None:
        self.shell = shell  # Textual asks for the driver as it initialises
        self.early = early or EarlyMenu()
        super().__init__()
        self.failure: Exception | None = None
        self._look = look_of_terminal()
        self.stage = Stage(0, 0, self._look)
        self._next_draw: asyncio.Handle | None = None
        self._pacer = Pacer(_FRAME_RATE)
        self._closing_down = False
        self._job_control: JobControl | None = None

    def get_driver_class(self) -> type[Driver]:
        try:
            if sys.platform == "win32":
                from .windows_driver import WindowsGameDriver as GameDriver

                # until the terminal answers, which an old console may not
                self.shell.context.taps_only = True
            else:
                from .driver import GameDriver
        except ImportError:  # Textual's internals have moved
            self.shell.context.taps_only = True
            return super().get_driver_class()
        return GameDriver

    def compose(self) -> ComposeResult:
        yield _Surface()

    def on_load(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
            if number := getattr(signal, name, None):
                with suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread
                    asyncio.get_running_loop().add_signal_handler(number, self._leave, 128 + number)

    async def on_event(self, event: events.Event) -> None:
        match event:
            case events.Key():
                self._key(tap_for(event.key, event.character, now()))
            case events.Paste():
                self.shell.paste(event.text, now())
                self._draw_soon()
            case events.MouseDown(button=1 | 3):
                self.shell.press(event.screen_x, event.screen_y, now(), secondary=event.button == 3)
                self._draw_soon()
            case events.MouseMove() | events.MouseUp():
                report = self.shell.release if isinstance(event, events.MouseUp) else self.shell.point
                if report(event.screen_x, event.screen_y):
                    self._draw_soon()
            case events.MouseScrollDown() | events.MouseScrollUp():
                self.shell.scroll(1 if isinstance(event, events.MouseScrollDown) else -1)
                self._draw_soon()
            case events.AppBlur():
                self.shell.lose_focus(now())
            case events.AppFocus():
                self.shell.gain_focus()
                self._draw_soon()
            case events.InputEvent():
                pass
            case events.Compose():
                self._take_job_control()
                self.early.release_signals()
                self._fit(*self.size)
                self._draw()  # Textual's own first paint is 20 ms off
                await super().on_event(event)
            case _:
                await super().on_event(event)

    def on_resize(self, event: events.Resize) -> None:
        self._fit(*event.size)
        self._draw_soon()

    def _fit(self, columns: int, rows: int) -> None:
        self.stage = Stage(columns, rows, self._look._replace(scheme=self.shell.context.scheme))

    def on_keyboard(self, message: Keyboard) -> None:
        if isinstance(message.report, Negotiated):
            self.shell.context.taps_only = not message.report.releases
            self._draw_soon()
        else:
            self._key(message.report)

    def _key(self, event: KeyEvent) -> None:
        chord = self.shell.key(event)
        if chord == "ctrl+c":
            self._leave(0)
        elif chord == "ctrl+z" and self._job_control is not None:
            self._job_control.stop_job()
        else:
            self._draw_soon()

    def _take_job_control(self) -> None:
        if hasattr(self._driver, "in_background"):  # only our POSIX driver can be imported with what follows
            from .driver import GameDriver
            from .job_control import JobControl

            assert isinstance(self._driver, GameDriver)
            self._job_control = JobControl(self._driver, lambda: self.shell.suspend(now()), self._repaint)

    def _repaint(self) -> None:
        """Keys may have been let go, and the screen written over, while the program was stopped."""
        self.shell.release_keys(now())
        self._fit(*self.size)
        self._draw_soon()

    def _draw_soon(self) -> None:
        """After any keys that have come already."""
        if self._next_draw is not None:
            self._next_draw.cancel()
        self._next_draw = asyncio.get_running_loop().call_soon(self._draw)

    def _draw(self) -> None:
        if self._closing_down or not self.stage.room.rows:
            return
        try:
            delay = (
                self._pacer.frame_time if getattr(self._driver, "backed_up", False) else self._write_frame()
            )
        except Exception as error:
            self._handle_exception(error)
            return
        if copied := self.shell.context.copied:
            self.shell.context.copied = ""
            self.copy_to_clipboard(copied)
        if self.shell.done:
            self._leave(0)
        elif delay is not None:
            self._next_draw = asyncio.get_running_loop().call_later(delay, self._draw)

    def _write_frame(self) -> float | None:
        """Returns the seconds until the next is wanted."""
        frame = self.shell.frame(self.stage.room, now())
        if (changes := self.stage.show(frame.placed, scheme_of(frame.theme))) and self._driver is not None:
            self._driver.write(changes)
            self._driver.flush()
        return self._pacer.delay_after(frame)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback; the launcher reports it as it does any other failure."""
        self.failure = self.failure or error
        self._leave(1)

    def _leave(self, status: int) -> None:
        self._closing_down = True
        if self._job_control is not None:
            self._job_control.close()
            self._job_control = None
        self.exit(return_code=status)


def run_app(shell: Shell, early: EarlyMenu | None = None) -> None:
    app = TerminalApp(shell, early)
    try:
        app.run()
    finally:
        shell.quit()
    if app.failure is not None:
        raise app.failure
    if app.return_code:
        raise SystemExit(app.return_code)

"""The program as a frontend sees it: keys and the time go in, frames come out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tetrarium.core.errors import InputError, PluginError
from tetrarium.files.errorlog import logged
from tetrarium.views.frames import Frame, KeyEvent, Placed, Rect, Room
from tetrarium.views.screen import Close, Command, Open, Play, Request, ScreenInput, Typed
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Hints, Text, Tone

from .context import Context
from .games.presenters import help_pages_for
from .games.starting import scene_to_play, scene_to_watch
from .input.bindings import COMMANDS
from .input.keyboard import Chord, Keyboard
from .layout.dragging import Drag
from .layout.frame import TooSmallError, footer
from .layout.page import wrapped
from .layout.perspective import SeenVoxels
from .layout.pointing import inputs_at
from .look.cues import Tune, click_for_command
from .menu.settings import SettingsScreen
from .menu.title import TitleScene
from .scene import Scene, ScreenScene
from .screens.help import HelpScreen, how_to_play
from .screens.message import MessageScreen
from .screens.settings import KeysScreen

_REPEAT_DELAY = 350
_REPEAT_INTERVAL = 50
_LONGEST_PASTE = 10_000  # characters; every field and chat line takes far fewer
_MOST_ROWS_A_SCROLL = 3
_ORBIT_SPEED = 0.07  # radians for each unit that the mouse is dragged across
_ZOOM_STEP = 1.12
_DEAD_ZONE = 0.2  # of a stick
_HELP = "?", "help"


class Shell:
    def __init__(self, context: Context, first: Open | Play | Path | None = None, menu: bool = True) -> None:
        """`first` is a screen to show, a mode to play or a replay to watch. A bad one raises InputError."""
        self.context = context
        context.settings_screen = lambda: SettingsScreen(context)
        self._scenes = context.scenes
        if menu:
            self._scenes.append(TitleScene(context))
        self._keyboard = Keyboard(context.preferences)
        self._scrolled = 0.0  # of a row, not yet moved
        self._repeat: tuple[str, int] | None = None  # a key that is held in a menu, and when it next counts
        self._placed: list[Placed] = []
        self._held: tuple[Drag, Scene, Callable[[Drag], object]] | None = None  # with what follows it
        self._stick = 0.0, 0.0
        self.glides = (
            True  # views follow a step smoothly; where frames are slow, that would hold up the next key
        )
        self._help: Scene | None = None
        self._active = True  # the player has done something since the last frame
        if isinstance(first, Path):
            self._scenes.append(scene_to_watch(context, first))
        else:
            self._carry_out(first)

    @property
    def done(self) -> bool:
        return not self._scenes

    def quit(self) -> None:
        while self._scenes:
            self._scenes.pop().close()

    def key(self, event: KeyEvent) -> str:
        """Takes a key, or its repeat. Returns the name of a chord, such as "ctrl+c", which is the frontend's."""
        self._active = True
        if self.done:
            return ""
        with self._failures_contained():
            scene = self._scenes[-1]
            heard = self._keyboard.read(event, scene)
            if isinstance(heard, Chord):
                return heard.name
            if isinstance(scene.screen, KeysScreen) and scene.screen.waiting:
                if heard.key and heard.stroke is not Stroke.RELEASE:
                    scene.screen.bind(event.key)
            elif self._asks_for_help(heard, scene):
                scene.pause(heard.time)
                self._carry_out(Open(scene.help() or self._usual_help()))
                self._help = self._scenes[-1]
            elif scene.screen is None:
                self._carry_out(scene.key(heard))
            elif heard.stroke is not Stroke.RELEASE:
                self._menu_key(heard)
        return ""

    @property
    def takes_text(self) -> bool:
        """Whether text could be typed now. While it could not, a frontend may turn input methods off."""
        with self._failures_contained():
            return not self.done and self._scenes[-1].takes_text
        return False

    @property
    def takes_paste(self) -> bool:
        return self.takes_text or (not self.done and self._scenes[-1].takes_paste)

    def paste(self, text: str, now: int) -> None:
        """Types the text as one line, where text is wanted. A scene may take it whole."""
        if not self.done and self._scenes[-1].takes_paste:
            with self._failures_contained():
                self._scenes[-1].paste(text)
        elif self.takes_text:
            lines = text[:_LONGEST_PASTE].replace("\t", " ").splitlines()
            line = " ".join(filter(None, map(str.strip, lines)))
            self.key(KeyEvent("", Stroke.TAP, now, line))

    def point(self, x: float, y: float, click: bool = False) -> bool:
        """The mouse has moved to, or clicked at, a point in units. True if it met anything."""
        if self._held is not None and not click:
            return self._drag_to(x, y, ended=False)
        if self._scenes and self._scenes[-1].screen is None:
            with self._failures_contained():
                return self._scenes[-1].point(x, y, click)
            return True
        inputs = inputs_at(self._placed, x, y, click)
        for given in inputs:
            if isinstance(given, Command):
                self.context.clicks.append(click_for_command(given))
            self._command(given)
        return bool(inputs)

    def press(self, x: float, y: float, now: int, secondary: bool = False) -> None:
        """A mouse button has gone down. It begins a drag if the scene or a view of voxels takes one, or else clicks."""
        self._end_drag()
        if self.done:
            return
        scene, drag = self._scenes[-1], Drag((x, y), (x, y), (x, y), secondary)
        with self._failures_contained():
            if scene.screen is None and scene.drag(drag):
                self._held = drag, scene, scene.drag
            elif secondary and scene.screen is not None:
                self.go_back(now)
            elif any(each.rect.contains(x, y) for each in self._views()):
                self._held = drag, scene, self._orbit
            elif not secondary:
                self.point(x, y, click=True)

    def release(self, x: float, y: float) -> bool:
        """The mouse's button has come up. True if that ended a drag."""
        return self._drag_to(x, y, ended=True)

    def lean(self, x: float, y: float) -> bool:
        """A stick that orbits voxels leans this far to the right and up. True if it has begun to move any."""
        before, self._stick = self._stick, (x * (abs(x) > _DEAD_ZONE), y * (abs(y) > _DEAD_ZONE))
        return any(self._stick) and not any(before) and bool(self._views())

    def _views(self) -> list[Placed]:
        """The voxels that can be orbited."""
        return [
            each
            for each in Frame(self._placed, False, None).foreground()
            if isinstance(each.widget, SeenVoxels)
        ]

    def _drag_to(self, x: float, y: float, ended: bool) -> bool:
        if self._held is None:
            return False
        drag, scene, follow = self._held
        drag, self._active = drag.to((x, y), ended), True
        self._held = None if ended else (drag, scene, follow)
        if self._scenes and scene is self._scenes[-1]:
            with self._failures_contained():
                follow(drag)
        return True

    def _end_drag(self) -> None:
        """Where it is, and never as a click."""
        if self._held is not None:
            drag, scene, follow = self._held
            self._held = drag._replace(moved=True), scene, follow
            self.release(*drag.at)

    def _orbit(self, drag: Drag) -> None:
        if drag.moved:
            right, down = (new - old for new, old in zip(drag.at, drag.before, strict=True))
            self._scenes[-1].orbiter.move(-right * _ORBIT_SPEED, down * _ORBIT_SPEED)
        elif drag.ended and not drag.secondary:
            self.point(*drag.start, click=True)

    def scroll(self, rows: float) -> None:
        """Downwards. A trackpad's fractions of a row add up. Over a game's voxels, it zooms."""
        if self._scenes and self._scenes[-1].screen is None and self._views():
            self._scenes[-1].orbiter.move(0, zoom=_ZOOM_STEP ** -max(-10, min(10, rows)))
            return
        self._scrolled = rows + self._scrolled * (rows * self._scrolled > 0)
        whole = int(self._scrolled)
        self._scrolled -= whole
        for _ in range(min(abs(whole), _MOST_ROWS_A_SCROLL)):
            self._command(Command.DOWN if whole > 0 else Command.UP)

    def go_back(self, now: int) -> None:
        """The mouse's other button."""
        if self._scenes and self._scenes[-1].screen is not None:
            self.key(KeyEvent("escape", Stroke.TAP, now))

    def gain_focus(self) -> None:
        self._active = True

    def lose_focus(self, now: int) -> None:
        self._end_drag()
        self._active, self.context.active_at, self._stick = False, None, (0, 0)
        self.release_keys(now)

    def suspend(self, now: int) -> None:
        """The program is about to be stopped."""
        self.release_keys(now)
        if self._scenes:
            with self._failures_contained():
                self._scenes[-1].pause(now)

    def release_keys(self, now: int) -> None:
        """No release will come for the keys that are down."""
        self._keyboard.release_all()
        if self._scenes:
            with self._failures_contained():
                self._scenes[-1].release_keys(now)

    def frame(self, room: Room, now: int) -> Frame:
        """Runs the game on to `now`, and describes it."""
        if self._repeat is not None and not self._keyboard.holds(self._repeat[0]):
            self._repeat = None
        if self._repeat is not None and self._repeat[1] <= now:
            self._repeat = self._repeat[0], now + _REPEAT_INTERVAL
            self._command(COMMANDS[self._repeat[0]])
        if self._active:
            self._active, self.context.active_at = False, now
        self.context.tune = Tune.MENU
        wakes = [scene.tick(now) for scene in list(self._scenes)]
        frame = None
        while frame is None and self._scenes:
            with self._failures_contained():
                frame = self._frame_of(self._scenes[-1], room, now)
        frame = frame or Frame([], animated=False, wake=None)
        if room.perspective and self._scenes:
            orbiter, motion = self._scenes[-1].orbiter, self.context.preferences["general.motion"]
            placed = orbiter.look(frame.placed, now, self._stick, motion, self.glides)
            frame = frame._replace(placed=placed, animated=frame.animated or orbiter.lively)
        self._placed = self._with_help_hint(frame.placed, room)
        wakes += [frame.wake, self._repeat and self._repeat[1]]
        wake = min((wake for wake in wakes if wake is not None), default=None)
        return Frame(self._placed, frame.animated, wake, self.context.scheme.theme)

    def _asks_for_help(self, event: KeyEvent, scene: Scene) -> bool:
        in_a_menu = scene.screen is not None and event.stroke is not Stroke.RELEASE
        asked = event.text == "?" or (in_a_menu and event.key == "pad_y")
        return asked and self._offers_help(scene) and not self._keyboard.steers(event, scene)

    def _offers_help(self, scene: Scene) -> bool:
        return scene is not self._help and not scene.typing and not isinstance(scene.screen, HelpScreen)

    def _usual_help(self) -> HelpScreen:
        return how_to_play(help_pages_for(self.context), self._hints())

    def _hints(self) -> tuple[tuple[str, str], ...]:
        """All of the footer's, whether they fitted or not."""
        last = self._placed[-1].widget if self._placed else None
        return (*last.keys, *last.left_out) if isinstance(last, Hints) else ()

    def _with_help_hint(self, placed: list[Placed], room: Room) -> list[Placed]:
        """Every footer says how to get help, in place of its last hints if need be."""
        last = placed[-1].widget if placed else None
        if not isinstance(last, Hints) or _HELP in last.keys or not self._offers_help(self._scenes[-1]):
            return placed
        hints = tuple(hint for hint in (*last.keys, *last.left_out) if hint != _HELP)
        footers = (
            footer(room, (*hints[:count], _HELP, *hints[count:])) for count in range(len(hints), -1, -1)
        )
        fitting = (each for each in footers if isinstance(each.widget, Hints) and _HELP in each.widget.keys)
        return [*placed[:-1], next(fitting, placed[-1])]

    def _frame_of(self, scene: Scene, room: Room, now: int) -> Frame:
        try:
            return scene.frame(room, now)
        except TooSmallError as error:
            scene.pause(now)
            lines = wrapped(f"Too small: this screen {error}.", room.columns)[: room.rows]
            rect = Rect(0, 0, room.columns, room.rows).centre(room.columns, len(lines))
            notice = Placed(rect, Text("\n".join(lines), Tone.WARNING, centred=True))
            return Frame([notice], animated=False, wake=None)

    def _menu_key(self, event: KeyEvent) -> None:
        command = COMMANDS.get(event.key)
        if command is not None:
            repeats = event.stroke is Stroke.PRESS and command not in (Command.ACCEPT, Command.BACK)
            self._repeat = (event.key, event.time + _REPEAT_DELAY) if repeats else None
            self.context.clicks.append(click_for_command(command))
            self._command(command)
        elif event.text:
            self._command(Typed(event.text))

    def _command(self, given: ScreenInput) -> None:
        self._active = True
        if self._scenes and self._scenes[-1].screen is not None:
            with self._failures_contained():
                self._carry_out(self._scenes[-1].command(given))

    def _carry_out(self, request: Request | None) -> None:
        match request:
            case Open(screen):
                self._scenes.append(ScreenScene(screen))
            case Play():
                self._scenes.append(scene_to_play(self.context, request))
            case Close():
                self._scenes.pop().close()
                if self._scenes and self._scenes[-1].screen is not None:
                    self._scenes[-1].screen.reopened()

    @contextmanager
    def _failures_contained(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._carry_out(Open(MessageScreen("That cannot be done", str(error))))
        except PluginError as error:
            if len(self._scenes) > 1 or not isinstance(self._scenes[0], TitleScene):
                self._scenes.pop().abandon()
            self._carry_out(Open(MessageScreen("A plugin failed", logged(error))))

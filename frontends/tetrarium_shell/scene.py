"""A scene is one layer of the shell's stack: a screen, or a game."""

from functools import cached_property

from tetrarium.core.specs import guarded
from tetrarium.views.form import FormScreen
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.menu import MenuScreen
from tetrarium.views.screen import Close, Open, Play, Request, Screen, ScreenInput, is_drawable

from .layout.dragging import Drag
from .layout.orbiter import Orbiter
from .layout.page import page_frame


class Scene:
    """While `screen` is set it gets the keys, as commands; otherwise the scene gets them as they are."""

    screen: Screen | None = None

    @cached_property
    def orbiter(self) -> Orbiter:
        """The eye on whatever voxels it shows."""
        return Orbiter()

    @property
    def typing(self) -> bool:
        """Whether text is being typed, so that "?" is a character and no call for help."""
        return isinstance(self.screen, FormScreen) and self.screen._typing is not None

    @property
    def takes_text(self) -> bool:
        """Whether text could be typed now, so that the keypad's digits, pastes and input methods count.

        One of our own screens says so with an attribute of this name. A plugin's may if it handles input itself.
        """
        screen = self.screen
        if isinstance(screen, FormScreen):
            return screen._on_a_typed_field
        if screen is None or _is_ours(screen):
            return getattr(screen, "takes_text", False)
        return type(screen).handle not in (Screen.handle, MenuScreen.handle)

    @property
    def takes_paste(self) -> bool:
        """Whether it wants what is pasted, whole, though nothing is being typed."""
        return False

    def paste(self, text: str) -> None:
        """Called only while `takes_paste`."""

    @property
    def game_keys(self) -> frozenset[str]:
        """The keys that steer a game by where they sit. They mean that alone, even Ctrl or a shifted "/"."""
        return frozenset()

    def tick(self, now: int) -> int | None:
        """Called before every frame, even while the scene is covered. Returns when it must next be called."""
        return None

    def key(self, event: KeyEvent) -> Request | None:
        return None

    def command(self, given: ScreenInput) -> Request | None:
        assert self.screen is not None
        return self.screen.handle(given)

    def point(self, x: float, y: float, click: bool) -> bool:
        """The mouse, while there is no screen. True if anything changed."""
        return False

    def drag(self, drag: Drag) -> bool:
        """A mouse button has gone down, while there is no screen. True takes it, and it is then no click.

        A drag that was taken is reported again each time that it moves, and once more when it has ended.
        """
        return False

    def help(self) -> Screen | None:
        """What "?" shows, if not the usual help."""
        return None

    def release_keys(self, now: int) -> None:
        """No release will come for the keys that are down."""

    def pause(self, now: int) -> None:
        """The scene cannot be seen."""

    def resume(self) -> None:
        """Puts away the screen that is over a game."""
        self.screen = None

    def close(self) -> None:
        """The scene has left the stack."""

    def abandon(self) -> None:
        """The scene has left the stack because a plugin failed in it."""

    def frame(self, room: Room, now: int) -> Frame:
        raise NotImplementedError


class ScreenScene(Scene):
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._view, self._handle = screen.view, screen.handle
        if not _is_ours(screen):
            culprit = f"screen {type(screen).__name__} of {type(screen).__module__}"
            self._view = guarded(culprit, screen.view, "a Page of well-formed widgets", is_drawable)
            self._handle = guarded(culprit, screen.handle, "a request or None", _is_request)

    def command(self, given: ScreenInput) -> Request | None:
        request: Request | None = self._handle(given)
        return request

    def frame(self, room: Room, now: int) -> Frame:
        return page_frame(self._view(), room)


def _is_ours(screen: Screen) -> bool:
    return type(screen).__module__.startswith(f"{__package__}.")


def _is_request(value: object) -> bool:
    return value is None or isinstance(value, Open | Close | Play)

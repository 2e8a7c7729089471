"""A viewer shows and sounds one game, and keeps whatever that needs from one frame to the next."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from tetrarium.core.game import Game
from tetrarium.core.machine import blaming, machine_of
from tetrarium.storage.playback import Playback
from tetrarium.views.frames import Placed, Room
from tetrarium.views.presenter import Presenter
from tetrarium.views.screen import Page, Screen
from tetrarium.views.timeline import Timeline
from tetrarium.views.widgets import Tone

from ..context import Context
from ..input.bindings import keyboard_labels
from ..layout.dragging import Drag
from ..layout.page import lay_out_page
from ..preferences import keys_section
from ..scene import Scene

_WIDTH = 40  # of all but a grid, which takes what it needs


def blaming_machine(game: Game) -> AbstractContextManager[None]:
    """For any call of a game that may be a plugin's."""
    return blaming(game.catalog, machine_of(game.catalog, game.mode))


def share_under(placed: Sequence[Placed], drag: Drag) -> float | None:
    """How far along a timeline the mouse is; None unless the drag began on one."""
    for rect, widget, *_ in placed:
        if isinstance(widget, Timeline) and rect.contains(*drag.start) and not drag.secondary:
            return widget.share_at(drag.at[0] - rect.x, rect.width)
    return None


class Moment(NamedTuple):
    """A time that a replay's timeline marks."""

    time: int
    sign: str
    tone: Tone
    words: str


class Viewer:
    moments: Sequence[Moment] = ()  # of a replay; later ones hide earlier ones
    hints: tuple[tuple[str, str], ...] = ()  # for its own keys in a replay
    wake: int | None = None  # when it wants a frame, even if the game stands still

    @property
    def lively(self) -> bool:
        """Whether it wants more frames, even if the game stands still."""
        return False

    def notice(self, events: Sequence[Any]) -> None:
        """The game has just given these."""

    def jumped(self) -> None:
        """The game has moved too far for what it passed over to be shown."""

    def follow(self, playback: Playback) -> None:
        """The game is this replay's, and stands at its start."""

    def turn_to(self, seat: int, moments: Sequence[Moment] = ()) -> None:
        """Shows one seat of a replay, and marks these among its moments."""

    def room_above_timeline(self, room: Room) -> Room:
        """What to lay a replay out in. The timeline is drawn over the last row but one."""
        return room._replace(rows=room.rows - 1)

    def lay_out(self, room: Room, now: int) -> list[Placed]:
        """Uses all but the room's last row."""
        raise NotImplementedError

    def key(self, name: str) -> Scene | None:
        """A key in a replay. It may give a scene to open."""
        return None

    def help(self) -> Screen | None:
        """What "?" shows in a replay, if not the replay's keys."""
        return None


class PageViewer(Viewer):
    """Shows the page of a presenter's display or, if it has none, its widgets from top to bottom."""

    def __init__(self, context: Context, presenter: Presenter, game: Game) -> None:
        self._context, self._presenter, self._game = context, presenter, game
        self._labels: dict[str, str] = {}  # the display shares it, and so follows the settings
        self.read_keys()
        self._display = presenter.new_display(self._labels, context.preferences["general.effects"])
        self.playing_hints: tuple[tuple[str, str], ...] = ()  # those of the display's last page

    def read_keys(self) -> None:
        presenter, labels = self._presenter, self._labels
        bound = self._context.preferences.section(keys_section(presenter))
        labels.update((action, next(iter(keyboard_labels(keys)), "")) for action, keys in bound.items())
        looks = {key: action for action in presenter.view_actions for key in bound[action]}
        # A replay names a gamepad's button without its "pad_", so those that read as letters are left out.
        self._looks = looks | {
            key[4:]: action for key, action in looks.items() if re.fullmatch("pad_..+", key)
        }
        self.hints = tuple(
            (labels[action], hint_of(label))
            for action, label, _ in presenter.bindings
            if action in presenter.view_actions and labels[action]
        )

    @property
    def follows_the_clock(self) -> bool:
        """Whether the picture of a game in real time may change at any moment, as no display says when."""
        return self._display is None

    def notice(self, events: Sequence[Any]) -> None:
        if events:
            self._context.cues.extend(self._presenter.cues(events))
            if self._display is not None:
                self._display.notice(events)

    def look(self, action: str) -> None:
        if self._display is not None:
            self._display.look(action)

    def key(self, name: str) -> None:
        if name in self._looks:
            self.look(self._looks[name])

    def lay_out(self, room: Room, now: int) -> list[Placed]:
        with blaming_machine(self._game):
            view = self._game.view()
        if self._display is None:
            page = Page(tuple(self._presenter.widgets(view)), width=_WIDTH)
        else:
            page = self._display.page(view, room, now)
            self.playing_hints, self.wake = page.hints, self._display.wake
        return lay_out_page(Page(page.widgets, width=page.width), room)[:-1]


def hint_of(label: str) -> str:
    return label[:1].lower() + label[1:]

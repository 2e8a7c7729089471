"""A display shows one game, and may remember things from one frame to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # every command loads this file, and few of them draw
    from .frames import Room
    from .screen import Page


class Display:
    """The picture of one game or replay, for a Presenter whose `widgets` would not be enough.

    Subclass it, write `page`, and return one from `Presenter.new_display`. It may keep what it likes, such as
    which way the player is looking or a flash that is fading. None of that is saved, or has any part in play.
    """

    keys: Mapping[str, str]
    """What to call each action's key, as the player has set it: "←", "Space", or "" if it has none."""
    effects: bool
    """False if the player has turned flashes off."""
    wake: int | None = None
    """The `now` at which the page will next change by itself. Until then it is drawn only if something happens."""

    def __init__(self, keys: Mapping[str, str], effects: bool) -> None:
        self.keys, self.effects = keys, effects

    def page(self, view: Any, room: Room, now: int) -> Page:
        """What to draw for the game's `view`, with the hints for the last row. `now` is in ms, from any moment."""
        raise NotImplementedError("a display must have a method `page`")

    def notice(self, events: Sequence[Any]) -> None:
        """The game has just given these events. Those that a replay jumps over are left out."""

    def look(self, action: str) -> None:
        """The key of one of the presenter's `view_actions` has gone down, in a game or a replay."""

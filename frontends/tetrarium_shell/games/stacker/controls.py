"""Turns one player's key events into a seat's inputs."""

from tetrarium.stacker.rules.inputs import Action, Key
from tetrarium.views.frames import KeyEvent
from tetrarium.views.strokes import Stroke

from ...input.bindings import Bindings


class Controls:
    def __init__(self, bindings: Bindings) -> None:
        self._actions = {
            key: action for action, keys in bindings.items() if isinstance(action, Action) for key in keys
        }
        self._down: dict[str, Action] = {}
        self.keys = frozenset(self._actions)

    def binds(self, key: str) -> bool:
        return key in self._actions

    def translate(self, event: KeyEvent) -> Key | None:
        if event.stroke is Stroke.RELEASE:
            action = self._down.pop(event.key, None)
            # An action that is bound to two keys lasts until both are up.
            return None if action is None or action in self._down.values() else Key(action, Stroke.RELEASE)
        action = self._actions.get(event.key)
        if action is None:
            return None
        if event.stroke is Stroke.PRESS:
            self._down[event.key] = action
        return Key(action, event.stroke)

    def release_all(self) -> list[Key]:
        actions, self._down = dict.fromkeys(self._down.values()), {}
        return [Key(action, Stroke.RELEASE) for action in actions]

    def held(self) -> list[Key]:
        """The presses that a new round must be told of, for keys that are still down."""
        return [Key(action, Stroke.PRESS) for action in dict.fromkeys(self._down.values())]

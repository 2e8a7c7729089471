"""Turns one player's key events into a game's inputs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from tetrarium.views.frames import KeyEvent
from tetrarium.views.strokes import Stroke

Action = TypeVar("Action")
Input = TypeVar("Input")


class Controls(Generic[Action, Input]):
    """`bindings` are each action's keys, and `make` gives the input for an action's stroke."""

    def __init__(
        self, bindings: Mapping[Action, Sequence[str]], make: Callable[[Action, Stroke], Input]
    ) -> None:
        self._actions = {key: action for action, keys in bindings.items() for key in keys}
        self._make = make
        self._down: dict[str, Action] = {}
        self.keys = frozenset(self._actions)

    def translate(self, event: KeyEvent) -> Input | None:
        if event.stroke is Stroke.RELEASE:
            action = self._down.pop(event.key, None)
            # An action that is bound to two keys lasts until both are up.
            return (
                None
                if action is None or action in self._down.values()
                else self._make(action, Stroke.RELEASE)
            )
        action = self._actions.get(event.key)
        if action is None:
            return None
        if event.stroke is Stroke.PRESS:
            self._down[event.key] = action
        return self._make(action, event.stroke)

    def release_all(self) -> list[Input]:
        actions, self._down = dict.fromkeys(self._down.values()), {}
        return [self._make(action, Stroke.RELEASE) for action in actions]

    def held(self) -> list[Input]:
        """The presses that a new game must be told of, for keys that are still down."""
        return [self._make(action, Stroke.PRESS) for action in dict.fromkeys(self._down.values())]

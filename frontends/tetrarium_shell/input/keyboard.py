"""The path that every key takes from a frontend to a scene, so that no scene need know of what it settles."""

from typing import NamedTuple

from tetrarium.core.characters import is_plain
from tetrarium.storage.settings import Settings
from tetrarium.views.frames import KeyEvent
from tetrarium.views.key_names import key_for_character
from tetrarium.views.strokes import Stroke

from ..scene import Scene
from .bindings import COMMANDS, RESTART_KEYS
from .keys import KEYPAD, MODIFIERS, typed_on_a_us_keyboard


class Chord(NamedTuple):
    """A key pressed with Ctrl, Alt or Super, named as "ctrl+c" is. No scene hears of it."""

    name: str


class _Held(NamedTuple):
    alias: str  # the name that scenes were given, and will get with its release
    steers: bool  # it was pressed as a game key


class Keyboard:
    """Knows which keys are down, and turns what a frontend reports into what the top scene should hear.

    - A press of a key that is down is a repeat, and only types its text.
    - A chord is no plain key. A modifier that is a game key makes no chords.
    - The keypad stands for the arrows and their neighbours, unless it types a digit where one is wanted.
    - In a game, the player's own keys for pause and restart arrive as "escape" and "restart".
    - Text is one plain line, with `latin` beside it.
    """

    def __init__(self, preferences: Settings) -> None:
        self._preferences = preferences
        self._down: dict[str, _Held] = {}  # in the order in which they were pressed
        self._paused: Scene | None = None  # by one of the player's own keys, which resumes it too

    def holds(self, alias: str) -> bool:
        return any(held.alias == alias for held in self._down.values())

    def release_all(self) -> None:
        self._down.clear()

    def steers(self, event: KeyEvent, scene: Scene) -> bool:
        """Whether an event that `read` has given comes from a game key, or from its repeat."""
        return scene.screen is None and (event.key or self._repeating) in scene.game_keys

    def read(self, event: KeyEvent, scene: Scene) -> KeyEvent | Chord:
        if event.stroke is Stroke.RELEASE:
            held = self._down.pop(event.key, None)
            return KeyEvent(held.alias if held else event.key, event.stroke, event.time)
        if not is_plain(event.text):
            event = event._replace(text="".join(filter(is_plain, event.text)))
        if not event.key or event.key in self._down:
            return self._text_alone(event, scene)
        if (modifiers := self._chording(event)) and event.key not in MODIFIERS:
            # AltGr, or a Mac's Option, types another character than the key's own.
            if event.text and key_for_character(event.text) not in (event.key, event.latin):
                return KeyEvent("", Stroke.TAP, event.time, event.text)
            return Chord("+".join([*sorted(modifiers), event.latin or event.key]))
        alias = self._alias(event, scene)
        if event.stroke is Stroke.PRESS:
            self._down[event.key] = _Held(alias, self.steers(event, scene))
        latin = typed_on_a_us_keyboard(event.key, event.text, "shift" in event.modifiers)
        return event._replace(key=alias, latin=latin)

    @property
    def _repeating(self) -> str:
        """A keyboard repeats the key that was pressed last."""
        return next((key for key in reversed(self._down) if key not in MODIFIERS), "")

    def _text_alone(self, event: KeyEvent, scene: Scene) -> KeyEvent:
        key = event.key or self._repeating
        shifted = any(MODIFIERS.get(each) == "shift" for each in self._down)
        # A keypad's key that is held as an arrow types nothing, though it may have led to a field.
        arrow = key in KEYPAD and self._down[key].alias != key and scene.screen is not None
        text = "" if arrow else event.text
        return KeyEvent(
            "", Stroke.TAP, event.time, text, latin=text and typed_on_a_us_keyboard(key, text, shifted)
        )

    def _chording(self, event: KeyEvent) -> frozenset[str]:
        played = {MODIFIERS[key] for key, held in self._down.items() if held.steers and key in MODIFIERS}
        return event.modifiers - played - {"shift"}

    def _alias(self, event: KeyEvent, scene: Scene) -> str:
        key, game_keys = event.key, scene.game_keys
        if scene.screen is None and game_keys:
            return key if key in game_keys else self._shortcut(key, scene)
        if scene is self._paused and key not in COMMANDS and key in self._keys_for("pause"):
            return "escape"
        if event.text and scene.takes_text:
            return key
        if event.stroke is Stroke.TAP and key.isdecimal() and scene.screen is not None:
            return KEYPAD.get(f"num_{key}", key)  # a plain terminal sends the keypad's digits as any others
        return KEYPAD.get(key, key)

    def _shortcut(self, key: str, scene: Scene) -> str:
        self._paused = scene if key in self._keys_for("pause") else None
        if self._paused:
            return "escape"
        return RESTART_KEYS[0] if key in self._keys_for("restart") else key

    def _keys_for(self, shortcut: str) -> tuple[str, ...]:
        keys: tuple[str, ...] = self._preferences[f"keys.{shortcut}"]
        return keys

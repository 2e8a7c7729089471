"""Tetraworld's settings. Its keys are typed characters, wherever they sit."""

from dataclasses import dataclass

from tetrarium.core.options import Choice, Option, Whole
from tetrarium.storage.settings import Settings

# A player may have given these their keys before they had a meaning, so they yield to any other.
LATER_BINDINGS = "throw", "map", "turn", "view", "orbit_left", "orbit_right"
# The first eight are in the order of the moves.
TYPED_BINDINGS = {
    "up": "i", "down": "m", "ana": "h", "kata": "l", "forward": "o", "back": "n", "left": "j", "right": "k",
    "wait": "p", "pick_up": ",", "look_here": ";", "look": "x", "explore": "e", "travel": "t", "threats": "T",
    "messages": "v", "skip_tutorial": ">", "save_and_leave": "q", "give_up": "Q", "throw": "f",
    "map": "r", "turn": "w", "view": "g", "orbit_left": "[", "orbit_right": "]",
}  # fmt: skip
_DIRECTION_SETTINGS = [f"tetraworld_keys.{name}" for name in TYPED_BINDINGS][:8]


@dataclass(frozen=True)
class Character(Option):
    expected = 'one character other than a space or "?"'

    def _read(self, raw: object) -> str | None:
        return text if len(text := str(raw)) == 1 and text.isprintable() and text not in " ?" else None


SCHEMA = (
    Choice("tetraworld.view", "solid", ("solid", "slices"), help="in the window: solid and in 3D, or flat slices"),
    Choice("tetraworld.map_style", "isometric", ("isometric", "straight"), help="isometric or straight slices"),
    Whole("tetraworld.scroll_time", 80, 0, 1000, step=20, help="ms that the view takes to follow a step"),
    *(Character(f"tetraworld_keys.{name}", key) for name, key in TYPED_BINDINGS.items()),
)  # fmt: skip


def direction_keys(preferences: Settings) -> str:
    return "".join([preferences[name] for name in _DIRECTION_SETTINGS])

"""Which settings there are, and what they make of a player's seat."""

import re
from dataclasses import dataclass

from tetrarium.core.errors import InputError, unknown
from tetrarium.core.options import Choice, Option, Toggle, Whole, Words
from tetrarium.files.folders import config_folder
from tetrarium.stacker.rules.handling import HANDLING_OPTIONS, Handling
from tetrarium.stacker.rules.setup import SeatSetup
from tetrarium.storage.settings import Settings, in_section
from tetrarium.views.key_names import BINDABLE_KEYS, key_for_character

from .input.bindings import (
    ACTION_NAMES,
    DEFAULT_BINDINGS,
    DEFAULT_SHORTCUTS,
    PAUSE_KEYS,
    SPLIT_BINDINGS,
    TYPED_BINDINGS,
    Bindings,
    Shortcut,
)

PIECES = "IJLOSTZ"
# Where each player's keys and handling are kept, by how many are playing.
SECTIONS = {1: ("",), 2: ("left_player.", "right_player.")}


@dataclass(frozen=True)
class Keys(Option):
    expected = 'a list of keys, such as ["left", "pad_left"]'

    def _read(self, raw: object) -> tuple[str, ...] | None:
        names = [raw] if isinstance(raw, str) else raw
        if not isinstance(names, list | tuple):
            return None
        keys = [re.sub(r"[- ]", "_", key_for_character(str(name))) for name in names]
        always = PAUSE_KEYS if self.name == f"keys.{Shortcut.PAUSE}" else ()
        for key in keys:
            if key not in BINDABLE_KEYS and key not in always:
                raise InputError(f"{self.name}: {unknown('key', key, BINDABLE_KEYS)}")
        return tuple(dict.fromkeys(keys))


@dataclass(frozen=True)
class Colour(Option):
    expected = 'a colour such as "#40c0ff", or "theme"'

    def _read(self, raw: object) -> str | None:
        found = re.fullmatch(r"theme|#?([0-9a-f]{6})", str(raw).lower())
        return found and (f"#{found[1]}" if found[1] else "theme")


@dataclass(frozen=True)
class Character(Option):
    expected = 'one character other than a space or "?"'

    def _read(self, raw: object) -> str | None:
        return text if len(text := str(raw)) == 1 and text.isprintable() and text not in " ?" else None


def _controls(prefix: str, bindings: Bindings) -> list[Option]:
    notes: dict[str, str] = {Shortcut.PAUSE: ", as Esc and a gamepad's Start always do"}
    keys = [
        Keys(action.value, tuple(bindings[action]), help=name.lower() + notes.get(action, ""))
        for action, name in ACTION_NAMES.items()
        if action in bindings
    ]
    return [*in_section(f"{prefix}handling", HANDLING_OPTIONS), *in_section(f"{prefix}keys", keys)]


SCHEMA = (
    Words("general.name", "You", 20, help="what your board is called"),
    Choice(
        "general.frontend",
        "auto",
        ("auto", "gpu", "tui"),
        help="gpu, tui, or auto for a window if one can open",
    ),
    Toggle("general.fullscreen", False, help="whether the window fills the screen"),
    Toggle("general.ghost", True, help="whether to show where the piece will land"),
    Words(
        "general.theme",
        "classic",
        64,
        help="the colours of everything: classic, colour-blind, ember, daylight",
    ),
    Toggle("general.effects", True, help="whether clears, drops and dangers flash"),
    Toggle(
        "general.motion", True, help="whether attacks fly, boards shake and bots play on the title screen"
    ),
    Toggle("general.tips", True, help="whether the combo timer is explained until you make a combo of four"),
    Words("online.name", "", 20, help="what you are called online"),
    Words("online.server", "", 200, help="the address of the server that you last joined"),
    Whole("sound.effects", 60, 0, 100, step=10, help="the volume of sounds in the window"),
    Whole("sound.clicks", 40, 0, 100, step=10, help="the volume of menus, moves and the countdown"),
    Whole("sound.music", 20, 0, 100, step=10, help="the volume of music in the window"),
    Choice(
        "tetraworld.map_style", "isometric", ("isometric", "straight"), help="isometric or straight slices"
    ),
    Whole(
        "tetraworld.scroll_time",
        80,
        0,
        1000,
        step=20,
        help="ms that a step up, down, ana or kata scrolls for",
    ),
    *(Character(f"tetraworld_keys.{name}", key) for name, key in TYPED_BINDINGS.items()),
    *_controls("", {**DEFAULT_BINDINGS, **DEFAULT_SHORTCUTS}),
    *(
        Colour(f"colours.{name.lower()}", "theme", help='a colour such as "#40c0ff", or "theme"')
        for name in PIECES
    ),
    *(
        Whole(f"spawn_turns.{name.lower()}", 0, 0, 3, help="clockwise quarter turns at spawn")
        for name in PIECES
    ),
    *(
        option
        for prefix, keys in zip(SECTIONS[2], SPLIT_BINDINGS, strict=True)
        for option in _controls(prefix, keys)
    ),
)


class Preferences(Settings):
    def __init__(self) -> None:
        super().__init__(config_folder() / "settings.toml", SCHEMA)

    def bindings(self, prefix: str = "") -> Bindings:
        keys = self.section(f"{prefix}keys")
        return {action: keys[action] for action in ACTION_NAMES if action in keys}

    def direction_keys(self) -> str:
        return "".join(self.section("tetraworld_keys").values())[:8]

    def seats(self, count: int) -> list[SeatSetup]:
        names = [self["general.name"] or "You"] if count == 1 else ["Left", "Right"]
        turns = {name.upper(): turns for name, turns in self.section("spawn_turns").items() if turns}
        return [
            SeatSetup(name, handling=Handling(**self.section(f"{prefix}handling")), spawn_turns=turns)
            for name, prefix in zip(names, SECTIONS[count], strict=True)
        ]

    def piece_colours(self) -> dict[str, str]:
        return {name.upper(): colour for name, colour in self.section("colours").items() if colour != "theme"}

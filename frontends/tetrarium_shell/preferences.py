"""The settings that every game shares, and the kinds of option that games add theirs with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tetrarium.core.errors import InputError, unknown
from tetrarium.core.options import Option, Toggle, Whole, Words
from tetrarium.files.folders import config_folder
from tetrarium.storage.settings import Settings
from tetrarium.views.key_names import BINDABLE_KEYS, key_for_character
from tetrarium.views.presenter import Binding, Presenter

from .input.bindings import PAUSE_KEYS, SHORTCUTS

_GAME_KEYS = "game_keys."


@dataclass(frozen=True)
class Keys(Option):
    expected = 'a list of keys, such as ["left", "pad_left"]'

    def _read(self, raw: object) -> tuple[str, ...] | None:
        names = [raw] if isinstance(raw, str) else raw
        if not isinstance(names, list | tuple):
            return None
        keys = [re.sub(r"[- ]", "_", key_for_character(str(name))) for name in names]
        always = PAUSE_KEYS if self.name == "keys.pause" else ()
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


def key_options(section: str, bindings: Sequence[Binding]) -> list[Option]:
    return [Keys(f"{section}.{action}", tuple(keys), help=label.lower()) for action, label, keys in bindings]


def keys_section(presenter: Presenter) -> str:
    """Where the keys of a plugin's game are kept."""
    return _GAME_KEYS + re.sub(r"[^a-z0-9]+", "_", presenter.id)


_SCHEMA = (
    Words("general.name", "You", 20, help="what your board is called"),
    Words("general.frontend", "auto", 200, help="gpu, tui, a plugin's, or auto for a window if one can open"),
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
    Keys("keys.restart", SHORTCUTS[0].keys, help="restart"),
    Keys("keys.pause", SHORTCUTS[1].keys, help="pause, as Esc and a gamepad's Start always do"),
)


class Preferences(Settings):
    """The general settings, and those that games add."""

    def __init__(self, added: Sequence[Option]) -> None:
        super().__init__(config_folder() / "settings.toml", [*_SCHEMA, *added], _GAME_KEYS)

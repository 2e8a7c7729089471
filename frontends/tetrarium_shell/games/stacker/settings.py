"""The settings of falling blocks, and what they make of a player's seat."""

from tetrarium.core.options import Option, Whole
from tetrarium.stacker.rules.handling import HANDLING_OPTIONS, Handling
from tetrarium.stacker.rules.inputs import Action, Key
from tetrarium.stacker.rules.setup import SeatSetup
from tetrarium.storage.settings import Settings, in_section

from ...input.controls import Controls
from ...preferences import Colour, key_options
from .keys import BINDINGS, SPLIT_BINDINGS, TRAINING_BINDINGS, TRAINING_KEYS

_PIECES = "ijlostz"
PREFIXES = {1: ("",), 2: tuple(SPLIT_BINDINGS)}  # of each player's keys and handling, by how many are playing


def schema() -> list[Option]:
    options: list[Option] = []
    for prefix, bindings in (("", BINDINGS), *SPLIT_BINDINGS.items()):
        options += in_section(f"{prefix}handling", HANDLING_OPTIONS) + key_options(f"{prefix}keys", bindings)
    return [
        *options,
        *key_options(TRAINING_KEYS, TRAINING_BINDINGS),
        *(Colour(f"colours.{name}", "theme", help=Colour.expected) for name in _PIECES),
        *(Whole(f"spawn_turns.{name}", 0, 0, 3, help="clockwise quarter turns at spawn") for name in _PIECES),
    ]


def controls_of(preferences: Settings, prefix: str = "") -> Controls[Action, Key]:
    return Controls({action: preferences[f"{prefix}keys.{action}"] for action in Action}, Key)


def seats_of(preferences: Settings, count: int) -> list[SeatSetup]:
    names = [preferences["general.name"] or "You"] if count == 1 else ["Left", "Right"]
    turns = {name.upper(): turns for name, turns in preferences.section("spawn_turns").items() if turns}
    return [
        SeatSetup(name, handling=Handling(**preferences.section(f"{prefix}handling")), spawn_turns=turns)
        for name, prefix in zip(names, PREFIXES[count], strict=True)
    ]


def piece_colours(preferences: Settings) -> dict[str, str]:
    return {
        name.upper(): colour for name, colour in preferences.section("colours").items() if colour != "theme"
    }

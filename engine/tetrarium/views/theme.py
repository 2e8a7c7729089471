"""Themes: the colours of the whole interface, in both frontends."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..core.errors import quoted, unknown
from ..core.specs import Spec

# Every role, with the colour that it has unless a theme gives another.
ROLES = {
    "background": "#0b0e1f",
    "panel": "#171c38",
    "well": "#05060f",
    "selection": "#2a3672",
    "edge": "#3e4a82",
    "text": "#e8ecfa",
    "quiet": "#929dca",
    "accent": "#4fdcff",
    "good": "#6fe68a",
    "warning": "#ffc94d",
    "bad": "#ff5c73",
    "garbage": "#737b96",
    "floor": "#d9b98a",
    "wall": "#7583c4",
    "water": "#3b8bff",
    "plant": "#4fc46a",
}


@dataclass(frozen=True)
class Theme(Spec):
    """The colours of every screen, in every frontend. The setting `general.theme` chooses one.

    `colours` maps roles, and `pieces` maps pieces' names, to colours such as "#40c0ff". What is left out keeps its
    usual colour, and a player's own piece colours come first.

    | Roles | Colour |
    |---|---|
    | `background`, `panel`, `selection`, `edge` | the screen, menus, the chosen row and outlines |
    | `well`, `garbage` | the inside of a board or map, which should be dark, and garbage |
    | `text`, `quiet`, `accent`, `good`, `warning`, `bad` | each Tone, and teams |
    | `floor`, `wall`, `water`, `plant` | a roguelike's map |
    """

    kind = "theme"

    colours: Mapping[str, str] = field(default_factory=dict)
    pieces: Mapping[str, str] = field(default_factory=dict)

    def validate(self) -> None:
        super().validate()
        if not (isinstance(self.colours, Mapping) and isinstance(self.pieces, Mapping)):
            raise TypeError("colours and pieces must each map names to colours")
        for role in self.colours:
            if role not in ROLES:
                raise ValueError(str(unknown("role", str(role), ROLES)))
        for name, colour in (*self.colours.items(), *self.pieces.items()):
            if not (isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour)):
                raise ValueError(f'{quoted(name)} must be a colour such as "#40c0ff", not {quoted(colour)}')


BUILT_IN_THEMES = (
    Theme("classic", description="Bright blocks on midnight blue."),
    Theme(
        "colour-blind",
        {"accent": "#c9e6ff", "good": "#56b4ff", "warning": "#ffe94d", "bad": "#ff7a1f", "plant": "#b9e8e0"},
        {
            "J": "#1f48d8", "Z": "#c64a08", "S": "#2a9fb0", "L": "#f09a10", "I": "#86d0ff", "O": "#fae84a",
            "T": "#ffffff",
        },
        description="Nothing rests on telling red from green.",
    ),
    Theme(
        "ember",
        {
            "background": "#170c10", "panel": "#2b161b", "well": "#0b0507", "selection": "#5a2a2a",
            "edge": "#75403c", "text": "#fbeee4", "quiet": "#c79f92", "accent": "#ffa14f", "warning": "#ffe066",
            "bad": "#ff4f6e", "garbage": "#8c7774", "wall": "#b5746a",
        },
        description="A dark room and a low fire.",
    ),
    Theme(
        "daylight",
        {
            "background": "#e9ecf5", "panel": "#fbfcff", "well": "#1a1f38", "selection": "#c5d3f7",
            "edge": "#8793c2", "text": "#171c38", "quiet": "#525c85", "accent": "#095cb8", "good": "#0c6e32",
            "warning": "#8f5200", "bad": "#c0183a",
        },
        description="Dark on light, for a bright room.",
    ),
)  # fmt: skip

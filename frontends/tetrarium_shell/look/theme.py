"""A theme's colours as the painters of both frontends use them."""

import math
from collections.abc import Mapping
from functools import lru_cache

from tetrarium.plugins.core import TETROMINOES
from tetrarium.views.theme import BUILT_IN_THEMES, ROLES, Theme
from tetrarium.views.voxels import Voxel
from tetrarium.views.widgets import RGB, Board, Cell, Item, Palette, Standing, Timer, Tone, rgb

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
_HOTTEST_COMBO = 10


@lru_cache(maxsize=4096)
def mixed(base: RGB, other: RGB, share: float) -> RGB:
    return (
        round(base[0] + (other[0] - base[0]) * share),
        round(base[1] + (other[1] - base[1]) * share),
        round(base[2] + (other[2] - base[2]) * share),
    )


def combo_heat(combo: int) -> float:
    """From 0, until a second clear makes it a combo, up to 1."""
    return max(0, min(1, (combo - 1) / (_HOTTEST_COMBO - 1)))


def heat_of(board: Board) -> float:
    """That of its combo, for as long as it plays."""
    return 0 if board.combo < 2 or board.standing is Standing.OUT else combo_heat(board.combo)


class Scheme:
    """It is compared by identity, so it is a cheap key for a painter's cache."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        roles = {role: rgb(colour) for role, colour in {**ROLES, **theme.colours}.items()}
        self.background, self.panel, self.well = roles["background"], roles["panel"], roles["well"]
        self.selection, self.edge = roles["selection"], roles["edge"]
        self.text, self.quiet, self.accent = roles["text"], roles["quiet"], roles["accent"]
        self.good, self.warning, self.bad = roles["good"], roles["warning"], roles["bad"]
        self.floor, self.wall = roles["floor"], roles["wall"]
        self.water, self.plant = roles["water"], roles["plant"]
        self.garbage = roles["garbage"]
        self.solid = mixed(self.garbage, self.well, 0.45)
        self.dark = sum(self.background) < sum(self.text)
        self.tones = {tone: roles["text" if tone is Tone.PLAIN else tone.name.lower()] for tone in Tone}
        self.tetrominoes = self.recoloured(tuple((s.name, rgb(s.colour)) for s in TETROMINOES.shapes), {})
        self._teams = self.accent, self.warning, mixed(self.accent, self.bad, 0.55), self.good
        violet, orange = mixed(self.water, self.bad, 0.5), mixed(self.warning, self.bad, 0.45)
        self._heats = [self.on_well(colour) for colour in (self.accent, violet, orange, self.warning)]

    def recoloured(self, palette: Palette, own: Mapping[str, str]) -> Palette:
        """A player's `own` colours count for more than the theme's."""
        chosen = {**self.theme.pieces, **own}
        return tuple((name, rgb(chosen[name]) if name in chosen else colour) for name, colour in palette)

    def kind_colours(self, palette: Palette) -> list[RGB]:
        """A colour for each kind of cell, by its code."""
        by_name = {"=": self.solid, **dict(palette)}
        return [by_name.get(chr(code), self.garbage) for code in range(128)]

    def on_well(self, colour: RGB) -> RGB:
        """A light theme's tones are too dark for the inside of a board or a map."""
        return colour if self.dark else mixed(colour, WHITE, 0.4)

    def heat_colour(self, heat: float) -> RGB:
        """From the accent at 0, through violet and orange, to gold at 1. It shows well inside a board."""
        place = max(0, min(1, heat)) * (len(self._heats) - 1)
        return mixed(self._heats[int(place)], self._heats[math.ceil(place)], place % 1)

    def timer_colour(self, timer: Timer) -> RGB:
        """That of its heat, until its time is nearly up."""
        if not timer.count:
            return self.edge
        hot = timer.tone is Tone.ACCENT and self.dark
        return self.heat_colour(combo_heat(timer.count)) if hot else self.tones[timer.tone]

    def cell_colours(self, cell: Cell) -> tuple[RGB, RGB]:
        """Those of a grid's cell and of its text."""
        if cell.colour is None:
            return self.panel, self.text
        fill = rgb(cell.colour) if isinstance(cell.colour, str) else self.tones[cell.colour]
        return fill, BLACK if 3 * fill[0] + 6 * fill[1] + fill[2] > 1200 else WHITE

    def voxel_colour(self, voxel: Voxel) -> RGB:
        return rgb(voxel.colour) if isinstance(voxel.colour, str) else self.on_well(self.tones[voxel.colour])

    def item_colour(self, item: Item, selected: bool) -> RGB:
        return self.text if selected and item.tone is Tone.QUIET else self.tones[item.tone]

    def team_colour(self, team: int) -> RGB:
        return self._teams[(team - 1) % len(self._teams)]

    def edge_colour(self, board: Board) -> RGB:
        if board.standing is Standing.IN_DANGER:
            return self.bad
        if board.standing is Standing.WON:
            return self.good
        if board.alarm > 0.5:
            return self.warning
        if board.team is not None and board.standing is not Standing.OUT:
            return self.team_colour(board.team)
        heat = heat_of(board)
        return mixed(self.edge, self.heat_colour(heat), min(1, 0.3 + heat)) if heat else self.edge

    def name_colour(self, board: Board) -> RGB:
        if board.standing is Standing.OUT:
            return self.quiet
        return self.text if board.team is None else self.team_colour(board.team)

    def pending_colour(self, board: Board) -> RGB:
        return self.bad if board.rising else self.warning


_SCHEMES: dict[int, Scheme] = {}  # by the identity of a theme, which its scheme keeps alive


def scheme_of(theme: Theme) -> Scheme:
    """The same one each time, so that painters' caches hold."""
    return _SCHEMES.get(id(theme)) or _SCHEMES.setdefault(id(theme), Scheme(theme))


CLASSIC = scheme_of(BUILT_IN_THEMES[0])


def caption_of(board: Board) -> str:
    """A board's name, with its team as a letter: colour alone must not be needed."""
    return board.name if board.team is None else f"{team_letter(board.team)}·{board.name}"


def team_letter(team: int) -> str:
    return chr(ord("A") + (team - 1) % 26)

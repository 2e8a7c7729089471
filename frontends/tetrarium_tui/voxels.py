"""Draws voxels as flat slices."""

from functools import lru_cache

from tetrarium.views.frames import Rect
from tetrarium.views.voxel_sheet import Spot, character_of, sheet_of
from tetrarium.views.voxels import Model, Voxel, Voxels
from tetrarium.views.widgets import RGB
from tetrarium_shell.look.theme import Scheme, mixed

from .canvas import BLANK, cells_of
from .inks import Ink, Look
from .lines import Line

# How much of its own colour the paper of a model takes.
_PAPERS = {Model.BLOCK: 1.0, Model.LIQUID: 0.4, Model.GHOST: 0.25, Model.TILE: 0.3}


def voxels_lines(voxels: Voxels, rect: Rect, look: Look) -> list[Line]:
    sheet, quiet = sheet_of(voxels, rect.width, rect.height), Ink(look.scheme.quiet)
    lines = [
        [
            cell
            for each in line
            for cell in (
                cells_of(each, quiet) if isinstance(each, str) else _cells(each, sheet.cell_width, look)
            )
        ]
        for line in sheet.lines
    ]
    margin = [BLANK] * ((rect.width - max(map(len, lines))) // 2)
    above: list[Line] = [[]] * ((rect.height - len(lines)) // 2)
    return above + [margin + line for line in lines]


def _lit(scheme: Scheme, voxel: Voxel, light: int) -> RGB:
    return mixed(scheme.well, scheme.voxel_colour(voxel), 0.25 + 0.75 * light / 255)


@lru_cache(maxsize=4096)
def _cells(spot: Spot, width: int, look: Look) -> Line:
    scheme, shown, character = look.scheme, spot.mark or spot.kind, character_of(spot)
    paper = mixed(scheme.well, scheme.edge, 0.3 if spot.floored else 0.14) if look.rich else scheme.well
    if shown is None:
        ink = Ink(scheme.edge if look.rich else scheme.solid, paper if spot.light else None)
        return cells_of(character.replace(".", "·").ljust(width), ink)
    colour = _lit(scheme, shown, 255 if spot.mark or not look.rich else spot.light)
    for voxel, light in ((spot.kind, spot.light), (spot.mark, 255)):
        if voxel and look.rich:
            paper = mixed(paper, _lit(scheme, voxel, light), _PAPERS.get(voxel.model, 0))
    if shown.model is Model.BLOCK and look.colours:
        text = shown.glyph or " " * (width - 1) + ("▕" if look.rich and look.unicode else " ")
        ink = Ink(scheme.well if shown.glyph else mixed(colour, scheme.well, 0.4), colour, bool(shown.glyph))
        return cells_of(text * width if len(text) == 1 else text, ink)
    if (
        shown.model is Model.BLOCK and spot.mark and not shown.glyph
    ):  # with no colours, it must still stand out
        character = "@"
    fills = shown.model in (Model.BLOCK, Model.GHOST, Model.LIQUID, Model.TILE)
    return cells_of(character * width if fills else character.ljust(width), Ink(colour, paper, not fills))

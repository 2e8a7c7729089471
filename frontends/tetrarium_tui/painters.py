"""Draws each kind of widget as lines of characters."""

from typing import assert_never

from tetrarium.views import widgets as w
from tetrarium.views.backdrop import Backdrop
from tetrarium.views.frames import Placed, Rect
from tetrarium.views.slices import Slices, Specimens
from tetrarium.views.timeline import Timeline
from tetrarium.views.trees import Tree
from tetrarium.views.voxels import Voxels
from tetrarium_shell.look import lettering
from tetrarium_shell.look.theme import BLACK, WHITE, mixed

from .boards import board_lines, pieces_lines
from .canvas import cells_of
from .diagrams import graph_lines, grid_lines, tree_lines
from .gauges import figures_lines, headline_lines, labelled, meter_lines, number_lines, timer_lines
from .inks import Ink, Look
from .lines import Line, boxed, centred, text_line
from .lists import hints_line, legend_lines, menu_lines, rule_line, table_lines, tabs_line
from .slices import slices_lines, specimens_lines
from .tiles import block_lines
from .timeline import timeline_lines
from .voxels import voxels_lines


def paint(placed: Placed, look: Look) -> list[Line]:
    """Lines may be fewer and shorter than the widget's rectangle; the rest of it is blank."""
    rect, widget, width, scheme = placed.rect, placed.widget, placed.rect.width, look.scheme
    match widget:
        case w.Board():
            return board_lines(widget, rect, placed.scale, look)
        case w.Pieces():
            return pieces_lines(widget, rect, placed.scale, look)
        case w.Timer():
            return timer_lines(widget, rect, look)
        case w.Shot():
            ink = Ink(scheme.tones[widget.tone], bold=True)
            return [
                cells_of(
                    "●" + f"{widget.lines}"[:1] * (1 < widget.lines < 10) if widget.progress < 1 else "><",
                    ink,
                )
            ]
        case w.Counter():
            return [labelled(widget.label, widget.value, widget.tone, width, look)]
        case w.Figures():
            return figures_lines(widget, width, look)
        case w.Meter():
            return meter_lines(widget, rect, look)
        case w.Text():
            lines = [
                text_line(line, Ink(scheme.tones[widget.tone]), width) for line in widget.text.split("\n")
            ]
            return [centred(line, width) for line in lines] if widget.centred else lines
        case w.Callout():
            return [centred(text_line(widget.text, Ink(scheme.tones[widget.tone], bold=True), width), width)]
        case w.Heading():
            title = text_line(f" {widget.text} ", Ink(scheme.tones[widget.tone], bold=True), width)
            return [centred(title, width, ("─", Ink(scheme.edge)))]
        case w.Rule():
            return [rule_line(widget.text, width, scheme)]
        case w.Banner():
            return _banner(widget, rect, look)
        case w.Logo():
            return _logo(placed.scale, look)
        case w.Emblem() | Backdrop():
            return []
        case w.Menu():
            return menu_lines(widget, width, scheme)
        case w.Table():
            return table_lines(widget, width, scheme)
        case w.Tabs():
            return [tabs_line(widget, width, scheme)]
        case w.Legend():
            return legend_lines(widget, rect, scheme)
        case Voxels():
            return voxels_lines(widget, rect, look)
        case Slices():
            return slices_lines(widget, look)
        case Specimens():
            return specimens_lines(widget, rect, look)
        case w.Graph():
            return graph_lines(widget, width, scheme)
        case Tree():
            return tree_lines(widget, rect, scheme)
        case w.Grid():
            return grid_lines(widget, rect, look)
        case Timeline():
            return timeline_lines(widget, rect, look)
        case w.Headline():
            return headline_lines(widget, width, look)
        case w.Hints():
            return [hints_line(widget, width, scheme)]
        case w.Panel():
            return boxed([], width, rect.height, Ink(scheme.accent if widget.modal else scheme.edge))
        case _:
            assert_never(widget)


def _logo(scale: float, look: Look) -> list[Line]:
    """Lit from above."""
    blocks = lettering.logo(look.scheme)
    if look.rich:
        blocks = {
            (x, y): mixed(colour, WHITE if y < 2 else BLACK, 0.12 * abs(y - 2))
            for (x, y), colour in blocks.items()
        }
    if look.unicode or scale >= 1:
        return block_lines(blocks, scale, look)
    return [
        [],
        centred(cells_of("T E T R A R I U M", Ink(look.scheme.accent, bold=True)), lettering.LOGO_WIDTH),
    ]


def _banner(banner: w.Banner, rect: Rect, look: Look) -> list[Line]:
    ink, inner = Ink(look.scheme.tones[banner.tone], bold=True), rect.width - 2
    if rect.height < 5:
        return [centred(text_line(banner.text, ink, rect.width), rect.width)]
    if banner.text.isdecimal() and banner.text.isascii():
        return boxed(number_lines(banner.text, ink.colour, inner, look), rect.width, rect.height, ink)
    return boxed([[], centred(text_line(banner.text, ink, inner), inner)], rect.width, rect.height, ink)

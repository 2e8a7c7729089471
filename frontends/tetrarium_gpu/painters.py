"""Draws each kind of widget as shapes."""

from typing import assert_never

from tetrarium.views import widgets as w
from tetrarium.views.backdrop import Backdrop
from tetrarium.views.frames import Placed
from tetrarium.views.slices import Slices, Specimens
from tetrarium.views.text import width_of
from tetrarium.views.timeline import Timeline
from tetrarium.views.trees import Tree
from tetrarium.views.voxels import Voxels
from tetrarium_shell.look import lettering
from tetrarium_shell.look.theme import mixed

from .boards import draw_board, draw_pieces
from .brush import Box, Brush, square
from .diagrams import draw_graph, draw_grid, draw_tree
from .gauges import draw_counter, draw_figures, draw_headline, draw_meter, draw_timer
from .glyphs import Face
from .lists import draw_hints, draw_legend, draw_menu, draw_rule, draw_table, draw_tabs
from .shots import draw_shot
from .slices import draw_slices, draw_specimens
from .timeline import draw_timeline
from .voxels.overlay import draw_voxels

_SMALLEST_LINE = 0.5  # lines are wrapped for letters of average width, and one of "W"s is twice as long
_BANNER, _LONGEST_GRAND_BANNER = 2.2, 10  # rows high, and letters
_EVERYWHERE = Box(0, 0, 20_000, 20_000)


def paint(brush: Brush, box: Box, placed: Placed, slot: int) -> None:
    widget, unit, tones = placed.widget, brush.unit, brush.scheme.tones
    match widget:
        case w.Board():
            draw_board(brush, box, widget, placed.scale, slot)
        case w.Shot():
            draw_shot(brush, box, widget)
        case w.Pieces():
            draw_pieces(brush, box, widget, placed.scale)
        case w.Timer():
            draw_timer(brush, box, widget)
        case w.Counter():
            brush.gradient(
                box.grown(-brush.hair), brush.scheme.panel, brush.scheme.panel, 0.16 * unit, (0.6, 0.9), True
            )
            draw_counter(brush, box, widget.label, widget.value, widget.tone)
        case w.Figures():
            draw_figures(brush, box, widget)
        case w.Meter():
            draw_meter(brush, box, widget)
        case w.Text():
            for index, line in enumerate(widget.text.split("\n")):
                brush.text(
                    line,
                    box.row(index, unit),
                    tones[widget.tone],
                    align=0.5 * widget.centred,
                    least=_SMALLEST_LINE,
                )
        case w.Callout():
            brush.text(widget.text, box, tones[widget.tone], 0.8, 0.5, Face.DISPLAY)
        case w.Heading():
            _heading(brush, box, widget)
        case w.Rule():
            draw_rule(brush, box, widget.text)
        case w.Banner():
            _banner(brush, box, widget)
        case w.Logo():
            _logo(brush, box, placed.scale)
        case w.Emblem():
            brush.tesseract(box, brush.scheme.accent, widget.angle)
        case Backdrop():
            pass  # the renderer draws it, behind all shapes
        case w.Menu():
            draw_menu(brush, box, widget)
        case w.Table():
            draw_table(brush, box, widget, placed.rect.width)
        case w.Tabs():
            draw_tabs(brush, box, widget)
        case w.Legend():
            draw_legend(brush, box, widget, placed.rect)
        case Voxels():
            draw_voxels(brush, box, widget)
        case Slices():
            draw_slices(brush, box, widget, placed.scale)
        case Specimens():
            draw_specimens(brush, box, widget, placed.rect)
        case w.Graph():
            draw_graph(brush, box, widget)
        case Tree():
            draw_tree(brush, box, widget, placed.rect)
        case w.Grid():
            draw_grid(brush, box, widget)
        case Timeline():
            draw_timeline(brush, box, widget)
        case w.Headline():
            draw_headline(brush, box, widget)
        case w.Hints():
            draw_hints(brush, box, widget)
        case w.Panel():
            _panel(brush, box, widget)
        case _:
            assert_never(widget)


def _heading(brush: Brush, box: Box, heading: w.Heading) -> None:
    colour, unit = brush.scheme.tones[heading.tone], brush.unit
    width = min(box.width, brush.measure(heading.text, 1.1, Face.DISPLAY))
    brush.glow(box.inset((box.width - width) / 2).part(0, 0.3, 1, 0.4), colour, unit, 0.22)
    brush.text(heading.text, box, colour, 1.1, 0.5, Face.DISPLAY)
    wing, y = (box.width - width) / 2 - 0.7 * unit, round(box.middle_y)
    if wing > unit:
        brush.gradient(Box(box.x, y, wing, brush.hair), colour, colour, alphas=(0, 0.6), across=True)
        brush.gradient(
            Box(box.right - wing, y, wing, brush.hair), colour, colour, alphas=(0.6, 0), across=True
        )


def _banner(brush: Brush, box: Box, banner: w.Banner) -> None:
    unit, scheme, colour = brush.unit, brush.scheme, brush.scheme.tones[banner.tone]
    pop, start = banner.pop, brush.mark()
    if width_of(banner.text) <= 2:
        disc = square(box.middle_x, box.middle_y, 4.6 * unit)
        brush.glow(disc, colour, unit, 0.6 + 0.4 * pop, disc.width)
        brush.panel(disc, scheme.panel, disc.width, 0.92)
        brush.ring(disc, colour, 0.16 * unit)
        if pop:
            brush.ring(disc.grown(2.4 * unit * (1 - pop**2)), colour, 1 + 0.3 * unit * pop, alpha=pop)
        start = brush.mark()
        brush.text(banner.text, disc, scheme.text, 3.2, 0.5, Face.DISPLAY, foot=colour)
        brush.move(start, disc, scale=1 + 0.5 * pop**4)
        return
    size = _BANNER if width_of(banner.text) <= _LONGEST_GRAND_BANNER else 1.5
    width = brush.measure(banner.text, size, Face.DISPLAY) + 2 * unit
    band = Box(box.middle_x - width / 2, box.middle_y - 0.7 * size * unit, width, 1.4 * size * unit)
    brush.glow(band, colour, 1.5 * unit, 0.55 + 0.45 * pop)
    brush.shear = 0.2
    brush.gradient(band, mixed(scheme.panel, colour, 0.25), scheme.panel, 0.1 * unit)
    brush.panel(band, colour, 0.1 * unit, outline=3 * brush.hair)
    brush.shear = 0
    brush.text(banner.text, band, mixed(colour, scheme.text, 0.8), size, 0.5, Face.DISPLAY, foot=colour)
    brush.move(start, band, scale=1 + 0.6 * pop**4, angle=-0.06 - 0.1 * pop**4)


def _logo(brush: Brush, box: Box, scale: float) -> None:
    side, blocks = int(brush.unit * scale), lettering.logo(brush.scheme)
    left, top = (
        round(box.middle_x - side * lettering.LOGO_WIDTH / 2),
        round(box.middle_y - side * lettering.HEIGHT / 2),
    )
    for (x, y), colour in blocks.items():
        brush.glow(Box(left + x * side, top + y * side, side, side), colour, 0.8 * side, 0.3)
    for (x, y), colour in blocks.items():
        brush.block(left + x * side, top + y * side, side, colour)


def _panel(brush: Brush, box: Box, panel: w.Panel) -> None:
    scheme, unit = brush.scheme, brush.unit
    if not panel.modal:
        brush.card(box.inset(0.3 * unit))
        return
    brush.panel(_EVERYWHERE, scheme.background, alpha=0.66)
    brush.shadow(box, 1.5 * unit, 0.8)
    brush.panel(box, scheme.background, 0.5 * unit)
    brush.panel(box, scheme.accent, 0.5 * unit, 0.6, brush.hair)

"""Draws each kind of widget as shapes."""

from typing import assert_never

from tetrarium.views import widgets as w
from tetrarium.views.slices import Slices
from tetrarium.views.widgets import Tone
from tetrarium_shell import lettering, theme
from tetrarium_shell.layout.frame import Placed
from tetrarium_shell.layout.page import column_spans
from tetrarium_shell.theme import TONES

from .boards import draw_board, draw_pieces, draw_timer
from .brush import Box, Brush
from .diagrams import draw_chart, draw_graph
from .slices import draw_slices


def paint(brush: Brush, box: Box, placed: Placed, slot: int) -> None:
    widget, unit = placed.widget, brush.unit
    match widget:
        case w.Board():
            draw_board(brush, box, widget, placed.scale, slot)
        case w.Pieces():
            draw_pieces(brush, box, widget, placed.scale)
        case w.Timer():
            draw_timer(brush, box, widget)
        case w.Counter():
            _labelled(brush, box, widget.label, widget.value, widget.tone)
        case w.Meter():
            _labelled(brush, _row(brush, box, 0), widget.label, widget.value, Tone.PLAIN)
            bar = Box(box.x + 0.2 * unit, box.y + 1.15 * unit, box.width - 0.4 * unit, 0.36 * unit)
            brush.panel(bar, theme.SELECTION, unit)
            brush.panel(bar._replace(width=bar.width * widget.fraction), TONES[widget.tone], unit)
        case w.Text():
            for index, line in enumerate(widget.text.split("\n")):
                row = _row(brush, box, index).grown(0 if widget.centred else -0.25 * unit)
                brush.text(line, row, TONES[widget.tone], align=0.5 * widget.centred)
        case w.Heading():
            brush.text(widget.text, box, TONES[widget.tone], 1.05, 0.5, bold=True)
        case w.Banner():
            _banner(brush, box, widget)
        case w.Logo():
            _logo(brush, box, placed.scale)
        case w.Menu():
            _menu(brush, box, widget)
        case w.Table():
            _table(brush, box, widget, placed.rect.width)
        case Slices():
            draw_slices(brush, box, widget, placed.scale)
        case w.Graph():
            draw_graph(brush, box, widget)
        case w.Chart():
            draw_chart(brush, box, widget)
        case w.Hints():
            _hints(brush, box, widget)
        case w.Panel():
            brush.glow(box, theme.WELL, 2.5 * unit, 1)
            brush.panel(box, theme.BACKGROUND, 0.5 * unit)
            brush.panel(box, theme.EDGE, 0.5 * unit, outline=max(1, unit / 20))
        case _:
            assert_never(widget)


def _row(brush: Brush, box: Box, index: int) -> Box:
    return Box(box.x, box.y + index * brush.unit, box.width, brush.unit)


def _labelled(brush: Brush, box: Box, label: str, value: str, tone: Tone) -> None:
    box = box.grown(-0.2 * brush.unit)
    used = brush.text(value, box, TONES[tone], 0.66, align=1, bold=True)
    brush.text(label, box._replace(width=box.width - used - 0.1 * brush.unit), TONES[Tone.QUIET], 0.54)


def _banner(brush: Brush, box: Box, banner: w.Banner) -> None:
    wide = box.grown(2 * brush.unit)
    size = 4.5 if len(banner.text) <= 2 else 1.5
    brush.glow(
        Box(box.x, box.middle_y - 0.6 * size * brush.unit, box.width, 1.2 * size * brush.unit),
        theme.WELL,
        2 * brush.unit,
        1,
    )
    brush.text(banner.text, wide, TONES[banner.tone], size, 0.5, bold=True)


def _logo(brush: Brush, box: Box, scale: float) -> None:
    side = int(brush.unit * scale)
    left, top = (
        round(box.middle_x - side * lettering.LOGO_WIDTH / 2),
        round(box.middle_y - side * lettering.HEIGHT / 2),
    )
    for (x, y), colour in lettering.LOGO.items():
        brush.glow(Box(left + x * side, top + y * side, side, side), colour, 1.2 * side, 0.22)
    for (x, y), colour in lettering.LOGO.items():
        brush.block(left + x * side, top + y * side, side, colour)


def _selection(brush: Brush, row: Box) -> None:
    brush.panel(row, theme.SELECTION, 0.22 * brush.unit)
    brush.panel(
        Box(row.x, row.y + 0.18 * row.height, 0.12 * row.height, 0.64 * row.height),
        TONES[Tone.ACCENT],
        row.height,
    )


def _menu(brush: Brush, box: Box, menu: w.Menu) -> None:
    unit = brush.unit
    brush.panel(box.grown(0.3 * unit), theme.PANEL, 0.4 * unit)
    for index, item in enumerate(menu.items):
        row = _row(brush, box, index)
        if item.heading:
            inner = row.grown(-0.25 * unit)
            used = brush.text(item.label.upper(), inner, TONES[Tone.QUIET], 0.42, bold=True) + 0.4 * unit
            brush.panel(Box(inner.x + used, round(row.middle_y), inner.width - used, 1), theme.EDGE)
        else:
            _item(brush, row, item, index == menu.selected)
    for index, arrow, more in ((0, "▲", menu.more_above), (len(menu.items) - 1, "▼", menu.more_below)):
        if more:
            brush.text(
                arrow, Box(box.right + 0.4 * unit, box.y + index * unit, unit, unit), TONES[Tone.QUIET], 0.5
            )


def _item(brush: Brush, row: Box, item: w.Item, selected: bool) -> None:
    unit = brush.unit
    if selected:
        _selection(brush, row)
    inner = Box(row.x + 0.6 * unit, row.y, row.width - 1.5 * unit, row.height)
    label = brush.text(item.label, inner, TONES[Tone.PLAIN if item.value else item.tone], 0.62, bold=selected)
    rest = Box(inner.x + label + unit, row.y, inner.width - label - unit, row.height)
    value = brush.text(
        item.value[-40:] if item.editing else item.value, rest, TONES[item.tone], 0.62, 1, selected
    )
    if item.editing:
        brush.panel(
            Box(inner.right + 2, row.y + 0.18 * unit, max(2, unit / 14), 0.64 * unit), TONES[Tone.ACCENT]
        )
    elif selected and item.adjustable:
        for x, arrow in ((inner.right - value - 0.75 * unit, "◄"), (inner.right + 0.1 * unit, "►")):
            brush.text(arrow, Box(x, row.y, 0.65 * unit, unit), TONES[Tone.ACCENT], 0.45, 0.5)


def _table(brush: Brush, box: Box, table: w.Table, columns: int) -> None:
    unit, spans = brush.unit, column_spans(table, columns)
    brush.panel(box.grown(0.3 * unit), theme.PANEL, 0.4 * unit)
    for index, texts in enumerate((table.columns, *table.rows)):
        row, chosen = _row(brush, box, index), index - 1 == table.selected
        if chosen:
            _selection(brush, row)
        colour = TONES[Tone.PLAIN if index else Tone.QUIET]
        for column, (text, (start, span)) in enumerate(zip(texts, spans, strict=False)):
            cell = Box(row.x + start * unit / 2, row.y, span * unit / 2, unit)
            brush.text(
                text, cell, colour, 0.6 if index else 0.5, float(column != table.wide), chosen or not index
            )


def _hints(brush: Brush, box: Box, hints: w.Hints) -> None:
    unit, size = brush.unit, 0.46
    pad, gap = 0.22 * unit, 0.6 * unit
    widths = [
        (brush.measure(key, size, True) + 2 * pad, brush.measure(meaning, size))
        for key, meaning in hints.keys
    ]
    x = box.middle_x - (sum(cap + pad + words + gap for cap, words in widths) - gap) / 2
    for (key, meaning), (cap, words) in zip(hints.keys, widths, strict=True):
        keycap = Box(x, box.y + 0.05 * unit, cap, 0.74 * unit)
        brush.panel(keycap, theme.SELECTION, 0.16 * unit)
        brush.text(key, keycap, TONES[Tone.PLAIN], size, 0.5, bold=True)
        brush.text(meaning, keycap._replace(x=x + cap + pad, width=words), TONES[Tone.QUIET], size)
        x += cap + pad + words + gap

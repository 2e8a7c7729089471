"""Draws menus, tables, tabs and keys."""

import math

from tetrarium.views.frames import Rect
from tetrarium.views.text import tail
from tetrarium.views.widgets import Hints, Item, Legend, Menu, Table, Tabs, Tone
from tetrarium_shell.layout.page import column_spans, grid_places
from tetrarium_shell.look.theme import mixed

from .brush import Box, Brush, square
from .glyphs import Face

_KEY_SIZE = 0.46


def _selection(brush: Brush, row: Box) -> None:
    scheme, unit = brush.scheme, brush.unit
    brush.gradient(
        row, mixed(scheme.selection, scheme.accent, 0.3), scheme.selection, 0.16 * unit, (1, 0.55), True
    )
    mark = Box(row.x, row.y, 0.14 * unit, row.height)
    brush.glow(mark, scheme.accent, 0.4 * unit, 0.9)
    brush.panel(mark, scheme.accent, 0.07 * unit)


def _arrow(brush: Brush, x: float, y: float, quarter_turns: int) -> None:
    box = square(x, y, 0.36 * brush.unit).part(0, 0.12, 1, 0.76)
    brush.triangle(box, brush.scheme.accent, angle=quarter_turns * math.pi / 2 + 1e-6)


def draw_rule(brush: Brush, row: Box, text: str) -> None:
    scheme = brush.scheme
    used = brush.text(text, row, scheme.quiet, 0.44, 0, Face.DISPLAY) + 0.4 * brush.unit
    line = Box(row.x + used, round(row.middle_y), max(0, row.width - used), brush.hair)
    brush.gradient(line, scheme.edge, scheme.edge, alphas=(1, 0.1), across=True)


def draw_menu(brush: Brush, box: Box, menu: Menu) -> None:
    unit = brush.unit
    if not menu.bare:
        brush.card(box.grown(0.3 * unit))
    for index, item in enumerate(menu.items):
        if item.heading:
            draw_rule(brush, box.row(index, unit).inset(0.6 * unit), item.label)
        elif menu.grand:
            _grand_item(brush, box.row(index, unit), item, index, index == menu.selected)
        else:
            if item.adjustable and index % 2:  # a band leads the eye from a label to its value
                brush.panel(box.row(index, unit), brush.scheme.selection, 0.16 * unit, 0.25)
            _item(brush, box.row(index, unit), item, index == menu.selected)
    for y, turns, more in (
        (box.y - 0.3 * unit, 0, menu.more_above),
        (box.bottom + 0.3 * unit, 2, menu.more_below),
    ):
        if more:
            _arrow(brush, box.middle_x, y, turns)


def _grand_item(brush: Brush, row: Box, item: Item, index: int, selected: bool) -> None:
    """Each game has a block of its own colour."""
    unit, scheme, game = brush.unit, brush.scheme, bool(item.value) or item.tone is not Tone.QUIET
    if selected:
        _selection(brush, row)
    if game:
        side, (_, colour) = round(0.5 * unit), scheme.tetrominoes[3 * index % len(scheme.tetrominoes)]
        brush.block(round(row.x + 0.6 * unit), round(row.middle_y - side / 2), side, colour)
    words = Box(row.x + 1.5 * unit, row.y, row.width - 2.1 * unit, row.height)
    used = brush.text(item.value, words, scheme.quiet, 0.5, 1)
    colour = scheme.text if game or selected else scheme.quiet
    brush.text(
        item.label, words._replace(width=words.width - used), colour, 0.72 if game else 0.56, 0, Face.DISPLAY
    )


def _item(brush: Brush, row: Box, item: Item, selected: bool) -> None:
    unit, scheme, face = brush.unit, brush.scheme, Face.BOLD if selected else Face.REGULAR
    if selected:
        _selection(brush, row)
    inner = Box(row.x + 0.6 * unit, row.y, row.width - 1.5 * unit, row.height)
    colour = scheme.item_colour(item, selected)
    kept = min(inner.width / 2, brush.measure(item.value, 0.6, face) + unit) if item.value else 0
    label = brush.text(
        item.label,
        inner._replace(width=inner.width - kept),
        scheme.text if item.value else colour,
        0.62,
        0,
        face,
    )
    rest = Box(inner.x + label + unit, row.y, inner.width - label - unit, row.height)
    value = brush.text(tail(item.value, 40) if item.editing else item.value, rest, colour, 0.6, 1, face)
    if item.editing:
        brush.panel(Box(inner.right + 2, row.y + 0.18 * unit, 2 * brush.hair, 0.64 * unit), scheme.accent)
    elif selected and item.adjustable:
        _arrow(brush, inner.right - value - 0.45 * unit, row.middle_y, 3)
        _arrow(brush, inner.right + 0.45 * unit, row.middle_y, 1)


def draw_table(brush: Brush, box: Box, table: Table, columns: int) -> None:
    unit, scheme, spans = brush.unit, brush.scheme, column_spans(table, columns)
    brush.card(box.grown(0.3 * unit))
    for index, texts in enumerate((table.columns, *table.rows)):
        row, chosen = box.row(index, unit), index - 1 == table.selected
        if chosen:
            _selection(brush, row)
        elif index % 2:
            brush.panel(row, scheme.selection, 0.16 * unit, 0.25)
        colour, size = (scheme.text, 0.6) if index else (scheme.quiet, 0.5)
        for column, (text, (start, span)) in enumerate(zip(texts, spans, strict=False)):
            cell = Box(row.x + start * unit / 2, row.y, span * unit / 2, unit)
            brush.text(
                text,
                cell,
                colour,
                size,
                float(column != table.wide),
                Face.BOLD if chosen or not index else Face.REGULAR,
            )


def draw_tabs(brush: Brush, box: Box, tabs: Tabs) -> None:
    scheme, share = brush.scheme, 1 / max(1, len(tabs.labels))
    brush.panel(Box(box.x, box.bottom, box.width, brush.hair), scheme.edge)
    for index, label in enumerate(tabs.labels):
        tab, chosen = box.part(index * share, 0, share, 1), index == tabs.selected
        if chosen:
            brush.gradient(tab, scheme.accent, scheme.accent, alphas=(0, 0.2))
            brush.panel(Box(tab.x, tab.bottom - brush.hair, tab.width, 3 * brush.hair), scheme.accent)
        brush.text(label, tab, scheme.text if chosen else scheme.quiet, 0.56, 0.5, Face.DISPLAY)


def keys_width(brush: Brush, keys: str) -> float:
    return sum(_cap_width(brush, key) + 0.12 * brush.unit for key in _caps(keys))


def _caps(keys: str) -> list[str]:
    """A cap for each key, unless they are described in words."""
    words = keys.split()
    if any(len(word) > 1 and word.islower() for word in words):
        return [keys]
    return [key for word in words for key in (word if set(word) <= set("←→↑↓,.") else [word])]


def _cap_width(brush: Brush, key: str) -> float:
    return max(0.68 * brush.unit, brush.measure(key, _KEY_SIZE, Face.BOLD) + 0.4 * brush.unit)


def draw_keys(brush: Brush, x: float, middle: float, keys: str) -> float:
    """Returns where they end."""
    unit, scheme = brush.unit, brush.scheme
    for key in _caps(keys):
        cap = Box(round(x), round(middle - 0.36 * unit), round(_cap_width(brush, key)), round(0.68 * unit))
        brush.panel(
            cap._replace(y=cap.y + 2 * brush.hair), mixed(scheme.selection, scheme.well, 0.45), 0.14 * unit
        )
        brush.gradient(cap, mixed(scheme.selection, scheme.edge, 0.7), scheme.selection, 0.14 * unit)
        brush.text(key, cap, scheme.text, _KEY_SIZE, 0.5, Face.BOLD)
        x += cap.width + 0.12 * unit
    return x


def draw_legend(brush: Brush, box: Box, legend: Legend, rect: Rect) -> None:
    unit = brush.unit
    brush.card(box.grown(0.3 * unit))
    widest = max((keys_width(brush, keys) for keys, _ in legend.keys), default=0) + 0.4 * unit
    for (keys, meaning), place in zip(legend.keys, grid_places(len(legend.keys), rect), strict=True):
        row = Box(
            box.x + place.x * unit / 2 + widest, box.y + place.y * unit, place.width * unit / 2 - widest, unit
        )
        draw_keys(brush, row.x - keys_width(brush, keys), row.middle_y, keys)
        brush.text(meaning, row.inset(0.3 * unit), brush.scheme.text)


def draw_hints(brush: Brush, box: Box, hints: Hints) -> None:
    unit, gap = brush.unit, 0.62 * brush.unit
    widths = [
        keys_width(brush, keys) + brush.measure(meaning, _KEY_SIZE) + 0.1 * unit
        for keys, meaning in hints.keys
    ]
    x = box.middle_x - (sum(widths) + gap * (len(widths) - 1)) / 2
    for (keys, meaning), width in zip(hints.keys, widths, strict=True):
        words = draw_keys(brush, x, box.middle_y, keys) + 0.1 * unit
        brush.text(meaning, box._replace(x=words), brush.scheme.quiet, _KEY_SIZE)
        x += width + gap

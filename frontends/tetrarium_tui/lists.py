"""Draws menus, tables, tabs and keys as characters."""

from tetrarium.views.frames import Rect
from tetrarium.views.text import tail, width_of
from tetrarium.views.widgets import RGB, Hints, Item, Legend, Menu, Table, Tabs
from tetrarium_shell.layout.page import column_spans, grid_places
from tetrarium_shell.look.theme import Scheme, mixed

from .canvas import Cell, cells_of
from .inks import Ink
from .lines import Line, centred, justified, padded, text_line


def menu_lines(menu: Menu, width: int, scheme: Scheme) -> list[Line]:
    lines = [
        _item(item, index == menu.selected, index % 2 == 1, width, scheme)
        for index, item in enumerate(menu.items)
    ]
    for index, arrow, more in ((0, "▲", menu.more_above), (-1, "▼", menu.more_below)):
        if more and lines:
            lines[index][-1] = arrow, lines[index][-1][1]._replace(colour=scheme.accent)
    return lines


def rule_line(text: str, width: int, scheme: Scheme, paper: RGB | None = None) -> Line:
    return padded(
        text_line(f"{text.upper()} ", Ink(scheme.quiet, paper), width), width, ("─", Ink(scheme.edge, paper))
    )


def _item(item: Item, selected: bool, odd: bool, width: int, scheme: Scheme) -> Line:
    # A band leads the eye from a label to its value.
    paper = mixed(scheme.panel, scheme.selection, 1 if selected else 0.2 * (odd and item.adjustable))
    ink = Ink(scheme.item_colour(item, selected), paper, selected)
    space: Cell = " ", ink
    if item.heading:
        return [space, space, *rule_line(item.label, width - 4, scheme, paper), space, space]
    arrows = "‹›" if selected and item.adjustable else "  "
    value = f"{tail(item.value, width // 2)}▌ " if item.editing else f"{arrows[0]} {item.value} {arrows[1]}"
    right = text_line(value, ink, max(width // 2 + 2, width - width_of(item.label) - 5)) * bool(
        item.value or item.editing
    )
    marker: Cell = "›" if selected else " ", Ink(scheme.accent, paper, True)
    label = text_line(
        f" {item.label}", ink._replace(colour=scheme.text) if item.value else ink, width - 2 - len(right)
    )
    return [*justified([marker, *label], right, width - 1, space), space]


def table_lines(table: Table, width: int, scheme: Scheme) -> list[Line]:
    spans = column_spans(table, width)

    def row(texts: tuple[str, ...], ink: Ink, marker: str = " ") -> Line:
        line: Line = [(marker, ink._replace(colour=scheme.accent))]
        for index, (text, (start, span)) in enumerate(zip(texts, spans, strict=False)):
            cells = text_line(text, ink, span)
            line = padded(line, start + (0 if index == table.wide else span - len(cells)), (" ", ink)) + cells
        return padded(line, width, (" ", ink))

    plain, chosen = Ink(scheme.text, scheme.panel), Ink(scheme.text, scheme.selection, True)
    rows = [
        row(texts, chosen, "›") if i == table.selected else row(texts, plain)
        for i, texts in enumerate(table.rows)
    ]
    return [row(table.columns, Ink(scheme.quiet, scheme.panel)), *rows]


def tabs_line(tabs: Tabs, width: int, scheme: Scheme) -> Line:
    pitch, line = width // max(1, len(tabs.labels)), []
    for index, label in enumerate(tabs.labels):
        chosen = index == tabs.selected
        ink = Ink(scheme.text, scheme.selection, True) if chosen else Ink(scheme.quiet, scheme.panel)
        line += centred(text_line(f"‹ {label} ›" if chosen else label, ink, pitch), pitch, (" ", ink))
    return padded(line, width, (" ", Ink(scheme.quiet, scheme.panel)))


def legend_lines(legend: Legend, rect: Rect, scheme: Scheme) -> list[Line]:
    lines: list[Line] = [[] for _ in range(rect.height)]
    longest = max((width_of(key) for key, _ in legend.keys), default=0)
    for (key, meaning), place in zip(legend.keys, grid_places(len(legend.keys), rect), strict=True):
        entry = cells_of(f" {' ' * (longest - width_of(key))}{key}  ", Ink(scheme.accent, scheme.panel, True))
        ink = Ink(scheme.text, scheme.panel)
        lines[place.y] += padded(
            entry + text_line(meaning, ink, place.width - len(entry)), place.width, (" ", ink)
        )
    return [padded(line, rect.width, (" ", Ink(scheme.text, scheme.panel))) for line in lines]


def hints_line(hints: Hints, width: int, scheme: Scheme) -> Line:
    line: Line = []
    quiet = Ink(scheme.quiet, scheme.panel)
    for key, meaning in hints.keys:
        line += cells_of(key, Ink(scheme.accent, scheme.panel, True)) + cells_of(f" {meaning}  ", quiet)
    return centred(line[:-2], width, (" ", quiet))

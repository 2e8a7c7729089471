"""Draws each kind of widget as lines of characters."""

from typing import assert_never

from tetrarium.views import widgets as w
from tetrarium.views.slices import Slices
from tetrarium.views.widgets import RGB, Tone
from tetrarium_shell import lettering, theme
from tetrarium_shell.layout.frame import Placed, Rect
from tetrarium_shell.layout.page import column_spans
from tetrarium_shell.theme import TONES

from .boards import block_lines, board_lines, pieces_lines
from .canvas import Cell, Ink, Look, cells_of
from .diagrams import chart_lines, graph_lines
from .lines import Line, centred, justified, padded, text_line
from .slices import slices_lines

_EIGHTHS = " ▏▎▍▌▋▊▉"


def paint(placed: Placed, look: Look) -> list[Line]:
    """Lines may be fewer and shorter than the widget's rectangle; the rest of it is blank."""
    rect, widget, width = placed.rect, placed.widget, placed.rect.width
    match widget:
        case w.Board():
            return board_lines(widget, rect, placed.scale, look)
        case w.Pieces():
            return pieces_lines(widget, rect, placed.scale, look)
        case w.Timer():
            return _timer(widget, width, look)
        case w.Counter():
            return [_labelled(widget.label, widget.value, widget.tone, width)]
        case w.Meter():
            bar = _bar(widget.fraction, TONES[widget.tone], width, look)
            return [_labelled(widget.label, widget.value, Tone.PLAIN, width), bar]
        case w.Text():
            lines = [text_line(line, Ink(TONES[widget.tone]), width) for line in widget.text.split("\n")]
            return [centred(line, width) for line in lines] if widget.centred else lines
        case w.Heading():
            return [centred(text_line(widget.text, Ink(TONES[widget.tone], bold=True), width), width)]
        case w.Banner():
            return _banner(widget, rect, look)
        case w.Logo():
            return block_lines(lettering.LOGO, placed.scale, look, theme.BACKGROUND)
        case w.Menu():
            return _menu(widget, width)
        case w.Table():
            return _table(widget, width)
        case Slices():
            return slices_lines(widget, look)
        case w.Graph():
            return graph_lines(widget, width)
        case w.Chart():
            return chart_lines(widget, rect, look)
        case w.Hints():
            return [_hints(widget, width)]
        case w.Panel():
            return _boxed([], rect, Ink(TONES[widget.tone]))
        case _:
            assert_never(widget)


def _labelled(label: str, value: str, tone: Tone, width: int) -> Line:
    right = text_line(value, Ink(TONES[tone], bold=True), width)
    return justified(text_line(label, Ink(TONES[Tone.QUIET]), max(0, width - len(right) - 1)), right, width)


def _bar(fraction: float, colour: RGB, width: int, look: Look) -> Line:
    whole, eighths = divmod(round(fraction * width * 8), 8)
    if look.rich and look.unicode:
        return cells_of(("█" * whole + _EIGHTHS[eighths]).ljust(width)[:width], Ink(colour, theme.PANEL))
    return padded([("█", Ink(colour))] * (whole + (eighths > 0)), width, ("·", Ink(TONES[Tone.QUIET])))


def _number(number: str, colour: RGB, width: int, look: Look) -> list[Line]:
    if not look.unicode:
        return [[], centred(text_line(number, Ink(colour, bold=True), width), width), []]
    lines = block_lines(lettering.blocks_of(number, [colour]), 0.5, look, theme.BACKGROUND)
    return [centred(line, width) for line in lines]


def _timer(timer: w.Timer, width: int, look: Look) -> list[Line]:
    colour = TONES[timer.tone] if timer.count else theme.EDGE
    return [
        centred(text_line(timer.label.upper(), Ink(TONES[Tone.QUIET]), width), width),
        *_number(str(max(0, timer.count)), colour, width, look),
        [] if timer.left is None else _bar(timer.fraction, colour, width, look),
        centred(text_line(timer.caption, Ink(colour), width), width),
    ]


def _banner(banner: w.Banner, rect: Rect, look: Look) -> list[Line]:
    ink = Ink(TONES[banner.tone], bold=True)
    if rect.height < 5:
        return [centred(text_line(banner.text, ink, rect.width), rect.width)]
    if banner.text.isdecimal() and banner.text.isascii():
        return _boxed(_number(banner.text, ink.colour, rect.width - 2, look), rect, ink)
    return _boxed([[], centred(text_line(banner.text, ink, rect.width - 2), rect.width - 2)], rect, ink)


def _boxed(lines: list[Line], rect: Rect, ink: Ink) -> list[Line]:
    inner = rect.width - 2
    lines = lines + [[]] * (rect.height - 2 - len(lines))
    sides: list[Line] = [[("│", ink), *padded(line, inner), ("│", ink)] for line in lines]
    return [cells_of(f"╭{'─' * inner}╮", ink), *sides, cells_of(f"╰{'─' * inner}╯", ink)]


def _menu(menu: w.Menu, width: int) -> list[Line]:
    lines = [_item(item, index == menu.selected, width - 2) for index, item in enumerate(menu.items)]
    quiet = Ink(TONES[Tone.QUIET])
    if menu.more_above:
        lines[0] += cells_of(" ▲", quiet)
    if menu.more_below:
        lines[-1] += cells_of(" ▼", quiet)
    return lines


def _item(item: w.Item, selected: bool, width: int) -> Line:
    if item.heading:
        return padded(
            text_line(f"{item.label.upper()} ", Ink(TONES[Tone.QUIET]), width), width, ("─", Ink(theme.EDGE))
        )
    paper = theme.SELECTION if selected else theme.BACKGROUND
    ink = Ink(TONES[item.tone], paper, selected)
    arrows = "‹›" if selected and item.adjustable else "  "
    value = f"{item.value[-(width // 2) :]}▌ " if item.editing else f"{arrows[0]} {item.value} {arrows[1]}"
    right = (
        text_line(value, ink, max(width // 2 + 4, width - len(item.label) - 4))
        if item.value or item.editing
        else []
    )
    marker: Cell = "›" if selected else " ", Ink(TONES[Tone.ACCENT], paper, True)
    label = text_line(
        f" {item.label}",
        ink._replace(colour=TONES[Tone.PLAIN]) if item.value else ink,
        width - 1 - len(right),
    )
    return justified([marker, *label], right, width, (" ", ink))


def _table(table: w.Table, width: int) -> list[Line]:
    spans = column_spans(table, width)

    def row(texts: tuple[str, ...], ink: Ink, marker: str = " ") -> Line:
        line: Line = [(marker, ink)]
        for index, (text, (start, span)) in enumerate(zip(texts, spans, strict=False)):
            cells = text_line(text, ink, span)
            line = padded(line, start + (0 if index == table.wide else span - len(cells)), (" ", ink)) + cells
        return padded(line, width, (" ", ink))

    plain, chosen = Ink(TONES[Tone.PLAIN]), Ink(theme.WHITE, theme.SELECTION, True)
    rows = [
        row(texts, chosen, "›") if i == table.selected else row(texts, plain)
        for i, texts in enumerate(table.rows)
    ]
    return [row(table.columns, Ink(TONES[Tone.QUIET])), *rows]


def _hints(hints: w.Hints, width: int) -> Line:
    line: Line = []
    for key, meaning in hints.keys:
        line += cells_of(key, Ink(TONES[Tone.ACCENT], bold=True)) + cells_of(
            f" {meaning}  ", Ink(TONES[Tone.QUIET])
        )
    return centred(line[:-2], width)

"""Draws graphs, charts and grids as characters."""

from tetrarium.views.frames import Rect
from tetrarium.views.widgets import Chart, Graph, Grid
from tetrarium_shell.look.theme import Scheme

from .canvas import BLANK, cells_of
from .inks import Ink, Look
from .lines import Line, centred, justified, text_line

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def graph_lines(graph: Graph, width: int, scheme: Scheme) -> list[Line]:
    lines = [[BLANK] * width for _ in range(2 * len(graph.tiers))]
    places, edge = graph.places(), Ink(scheme.edge)
    columns = [min(width - 1, int(middle * width)) for _, middle, _ in places]
    for index, (node, _, tier) in enumerate(places):
        x, below = columns[index], [columns[child] for child in node.children]
        if below:
            first, last = min(x, *below), max(x, *below)
            joint = "│" if first == last else "╭" + "─" * (last - first - 1) + "╮"
            lines[2 * tier + 1][first : last + 1] = cells_of(joint, edge)
            if first < x < last:
                lines[2 * tier + 1][x] = "┴", edge
        chosen = index == graph.selected
        ink = (
            Ink(scheme.background, scheme.accent, True)
            if chosen
            else Ink(scheme.tones[node.tone], scheme.panel)
        )
        label = text_line(f"›{node.label}".ljust(4) if chosen else f"{node.label:^3}", ink, 4)
        start = max(0, x - 1 - chosen)
        lines[2 * tier][start : start + len(label)] = label
    return lines


def grid_lines(grid: Grid, rect: Rect, look: Look) -> list[Line]:
    """Cells that are large enough stand apart, by a column and by half a row."""
    width, height = rect.width // grid.size[0], rect.height // grid.size[1]
    gap = [BLANK] * (width > 2)
    inner = width - len(gap)
    lines: list[Line] = [[] for _ in range(rect.height)]
    for y, row in enumerate(grid.rows):
        for cell in row:
            fill, colour = look.scheme.cell_colours(cell)
            ink = Ink(colour, fill, bold=True)
            blank = " " if look.colours else "·" if cell.colour is None else "░"
            tile = [[(blank, ink)] * inner] * height
            if height > 1:
                tile[-1] = [("▀", Ink(fill)) if look.colours and look.unicode else BLANK] * inner
            tile[(height - 1) // 2] = centred(text_line(cell.text, ink, inner), inner, (blank, ink))
            for index, part in enumerate(tile, y * height):
                lines[index] += part + gap
    return lines


def chart_lines(chart: Chart, rect: Rect, look: Look) -> list[Line]:
    quiet, ink = Ink(look.scheme.quiet), Ink(look.scheme.tones[chart.tone], look.scheme.panel)
    rows, bar = rect.height - 1, max(1, min(4, rect.width // max(1, len(chart.values))))
    heights = [round(8 * rows * share) for share in chart.shares(rect.width // bar)]
    levels = _EIGHTHS if look.unicode else " ...::::#"
    lines = [
        justified(
            text_line(chart.label, quiet, rect.width), text_line(chart.caption, quiet, rect.width), rect.width
        )
    ]
    for row in reversed(range(rows)):
        bars = (levels[max(0, min(8, height - 8 * row))] * max(1, bar - 1) for height in heights)
        lines.append(cells_of("".join(each.ljust(bar) for each in bars).ljust(rect.width), ink))
    return lines

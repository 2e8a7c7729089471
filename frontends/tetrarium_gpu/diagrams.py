"""Draws graphs and charts as shapes."""

from tetrarium.views.widgets import Chart, Graph, Tone
from tetrarium_shell import theme
from tetrarium_shell.theme import TONES

from .brush import Box, Brush

_MOST_BARS = 200


def draw_graph(brush: Brush, box: Box, graph: Graph) -> None:
    unit, places = brush.unit, graph.places()
    points = [
        (round(box.x + middle * box.width), round(box.y + (2 * tier + 0.5) * unit))
        for _, middle, tier in places
    ]
    wire = max(2, unit // 14)
    for (node, _, _), (x, y) in zip(places, points, strict=True):
        for child in node.children:
            child_x, child_y = points[child]
            colour = TONES[Tone.GOOD] if places[child][0].tone is Tone.GOOD else theme.EDGE
            brush.panel(Box(min(x, child_x) - wire // 2, y, abs(x - child_x) + wire, wire), colour)
            brush.panel(Box(child_x - wire // 2, y, wire, child_y - y), colour)
    width = min(2 * unit, 0.86 * box.width / max(map(len, graph.tiers), default=1))
    for index, ((node, _, _), (x, y)) in enumerate(zip(places, points, strict=True)):
        tile = Box(x - width / 2, y - 0.65 * unit, width, 1.3 * unit)
        if index == graph.selected:
            brush.glow(tile, TONES[Tone.ACCENT], 0.7 * unit, 1)
        fill = (
            theme.PANEL if node.tone is Tone.QUIET else theme.mixed(theme.SELECTION, TONES[node.tone], 0.15)
        )
        brush.panel(tile, fill, 0.3 * unit)
        brush.panel(
            tile, TONES[Tone.ACCENT] if index == graph.selected else theme.EDGE, 0.3 * unit, outline=wire
        )
        brush.text(node.label, tile, TONES[node.tone], 0.6, 0.5, bold=True)


def draw_chart(brush: Brush, box: Box, chart: Chart) -> None:
    unit = brush.unit
    brush.panel(box.grown(0.3 * unit), theme.PANEL, 0.4 * unit)
    title = Box(box.x + 0.3 * unit, box.y, box.width - 0.6 * unit, 0.8 * unit)
    brush.text(chart.label.upper(), title, TONES[Tone.QUIET], 0.42, bold=True)
    brush.text(chart.caption, title, TONES[Tone.PLAIN], 0.5, align=1)
    shares = chart.shares(_MOST_BARS)
    pitch = min(unit, title.width / max(1, len(shares)))
    for index, share in enumerate(shares):
        height = max(1, share * (box.height - unit))
        brush.panel(
            Box(title.x + index * pitch, box.bottom - height, 0.8 * pitch, height),
            TONES[chart.tone],
            pitch / 5,
        )

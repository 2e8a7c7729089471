"""Draws graphs, trees and grids as shapes."""

from tetrarium.views.frames import Rect
from tetrarium.views.trees import LABEL_WIDTH, PITCH, Tree
from tetrarium.views.widgets import Graph, Grid, Tone
from tetrarium_shell.look.theme import BLACK, mixed

from .brush import Box, Brush, square
from .glyphs import Face


def draw_graph(brush: Brush, box: Box, graph: Graph) -> None:
    unit, scheme, places = brush.unit, brush.scheme, graph.places()
    points = [
        (round(box.x + middle * box.width), round(box.y + (2 * tier + 0.5) * unit))
        for _, middle, tier in places
    ]
    for (node, _, _), point in zip(places, points, strict=True):
        for child in node.children:
            won = places[child][0].tone is Tone.GOOD
            brush.line(points[child], point, scheme.good if won else scheme.edge, 2 * brush.hair)
    width = min(1.9 * unit, 0.86 * box.width / max(map(len, graph.tiers), default=1))
    for index, ((node, _, _), (x, y)) in enumerate(zip(places, points, strict=True)):
        tile, chosen = Box(x - width / 2, y - 0.62 * unit, width, 1.24 * unit), index == graph.selected
        colour = scheme.tones[node.tone]
        if chosen:
            brush.glow(tile, scheme.accent, 0.7 * unit, 1)
        fill = scheme.panel if node.tone is Tone.QUIET else mixed(scheme.selection, colour, 0.22)
        brush.gradient(tile, fill, mixed(fill, scheme.panel, 0.6), 0.25 * unit)
        rim = scheme.accent if chosen else scheme.good if node.tone is Tone.GOOD else scheme.edge
        brush.panel(tile, rim, 0.25 * unit, outline=brush.hair * (1 + chosen))
        if node.tone is Tone.QUIET:
            _padlock(brush, square(x, y, 0.6 * unit))
        else:
            brush.text(node.label, tile.inset(0.15 * unit), colour, 0.62, 0.5, Face.DISPLAY)


def _padlock(brush: Brush, box: Box) -> None:
    brush.panel(box.part(0.24, 0, 0.52, 0.8), brush.scheme.edge, box.width, outline=box.width / 9)
    brush.panel(box.part(0.1, 0.42, 0.8, 0.58), brush.scheme.edge, box.width / 8)


def draw_grid(brush: Brush, box: Box, grid: Grid) -> None:
    width, height = box.width / grid.size[0], box.height / grid.size[1]
    gap, radius = max(0.5, 0.035 * height), 0.1 * height
    brush.panel(box.grown(2 * gap), brush.scheme.well, radius + 2 * gap)
    brush.panel(box.grown(2 * gap), brush.scheme.edge, radius + 2 * gap, outline=brush.hair)
    for y, row in enumerate(grid.rows):
        for x, cell in enumerate(row):
            tile = Box(box.x + x * width, box.y + y * height, width, height).grown(-gap)
            fill, colour = brush.scheme.cell_colours(cell)
            brush.gradient(tile, fill, fill if cell.colour is None else mixed(fill, BLACK, 0.22), radius)
            if cell.text:
                size = min(0.7 * height, 0.35 * (height + brush.unit)) / brush.unit
                brush.text(cell.text, tile.inset(gap), colour, size, 0.5, least=0.3)


def draw_tree(brush: Brush, box: Box, tree: Tree, rect: Rect) -> None:
    unit, scheme, way = brush.unit, brush.scheme, tree.way_to_selected()
    brush.card(box.grown(0.3 * unit))
    gap = (PITCH - LABEL_WIDTH) * unit / 2
    for index, branch, x, y, above in sorted(
        tree.places(rect.width, rect.height), key=lambda each: each[0] in way
    ):
        label = Box(box.x + x * unit / 2, box.y + (y + 0.08) * unit, LABEL_WIDTH * unit / 2, 0.84 * unit)
        if branch.parent is not None:
            colour, thickness = (
                (scheme.accent, 3 * brush.hair) if index in way else (scheme.edge, 2 * brush.hair)
            )
            top, bend = box.y + (above + 0.5) * unit, label.x - gap + 0.5 * unit
            for left, upper, right, lower in (
                (label.x - gap, top, bend, top),
                (bend, top, bend, label.middle_y),
                (bend, label.middle_y, label.x, label.middle_y),
            ):
                start, end = (
                    (max(left, box.x), max(upper, box.y)),
                    (min(right, box.right), min(lower, box.bottom)),
                )
                if start[0] <= end[0] and start[1] <= end[1]:
                    brush.line(start, end, colour, thickness)
            width = brush.measure(branch.link, 0.46, Face.BOLD) + 0.4 * unit
            words = label._replace(x=(bend + label.x - width) / 2, width=width)
            if y < rect.height and box.x <= words.x and words.right <= box.right:
                brush.panel(words.part(0, 0.2, 1, 0.6), scheme.panel, unit)
                brush.text(branch.link, words, scheme.tones[branch.link_tone], 0.46, 0.5, Face.BOLD)
        left, right = max(label.x, box.x), min(label.right, box.right)
        if y < rect.height and right - left > unit:
            label, colour = label._replace(x=left, width=right - left), scheme.tones[branch.tone]
            if index == tree.selected:
                brush.glow(label, colour, 0.5 * unit, 0.6)
            fill = colour if index == tree.selected else mixed(scheme.panel, colour, 0.12)
            brush.panel(label, fill, 0.25 * unit)
            brush.panel(label, colour, 0.25 * unit, 0.6, brush.hair)
            brush.text(
                branch.label,
                label,
                scheme.background if index == tree.selected else colour,
                0.52,
                0.5,
                Face.BOLD,
            )

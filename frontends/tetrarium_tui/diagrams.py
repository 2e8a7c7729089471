"""Draws graphs, trees and grids as characters."""

from tetrarium.views.frames import Rect
from tetrarium.views.trees import LABEL_WIDTH, PITCH, Tree
from tetrarium.views.widgets import Graph, Grid
from tetrarium_shell.look.theme import Scheme

from .canvas import BLANK, cells_of
from .inks import Ink, Look
from .lines import Line, centred, text_line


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


def tree_lines(tree: Tree, rect: Rect, scheme: Scheme) -> list[Line]:
    lines, way = [[BLANK] * rect.width for _ in range(rect.height)], tree.way_to_selected()
    gap = PITCH - LABEL_WIDTH

    def put(x: int, y: int, text: str, ink: Ink) -> None:
        for column, cell in enumerate(cells_of(text, ink), x):
            if 0 <= y < rect.height and 0 <= column < rect.width:
                lines[y][column] = cell

    # From the last, so that each line joins the one that is there to the branch below it.
    for index, branch, x, y, above in reversed(list(tree.places(rect.width, rect.height))):
        if branch.parent is not None:
            edge, joint = Ink(scheme.accent if index in way else scheme.edge), x - gap + 1
            goes_on = 0 <= y < rect.height and 0 <= joint < rect.width and lines[y][joint] != BLANK
            for row in range(max(0, above), min(y, rect.height)):
                put(joint, row, "│", edge)
            start = ("─┬" if goes_on else "──") if y == above else " ├" if goes_on else " ╰"
            put(x - gap, y, start.ljust(gap, "─"), edge)
            put(x - gap + 3, y, branch.link, Ink(scheme.tones[branch.link_tone]))
        if index == tree.selected:
            put(
                x,
                y,
                f"›{branch.label}".ljust(LABEL_WIDTH)[:LABEL_WIDTH],
                Ink(scheme.background, scheme.accent, True),
            )
        else:
            put(
                x,
                y,
                f" {branch.label}".ljust(LABEL_WIDTH)[:LABEL_WIDTH],
                Ink(scheme.tones[branch.tone], scheme.panel, True),
            )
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

"""What the mouse means at a point of a page."""

from collections.abc import Sequence

from tetrarium.views.frames import Placed
from tetrarium.views.screen import Command, Point, ScreenInput
from tetrarium.views.text import width_of
from tetrarium.views.trees import LABEL_WIDTH, Tree
from tetrarium.views.widgets import Graph, Menu, Table, Tabs

_VALUE_MARGIN = 3  # units between a menu's right edge and its values


def inputs_at(placed: Sequence[Placed], x: float, y: float, click: bool) -> Sequence[ScreenInput]:
    for each in reversed(placed):
        rect, widget = each.rect, each.widget
        if not rect.contains(x, y):
            continue
        across, row = (x - rect.x) / rect.width, int(y) - rect.y
        match widget:
            case Tabs():
                turns = (int(across * len(widget.labels)) - widget.selected) % len(widget.labels)
                return [Command.RIGHT] * turns * click
            case Graph():
                down = (y - rect.y - 0.5) / 2
                distances = [
                    (round(abs(tier - down)), abs(middle - across)) for _, middle, tier in widget.places()
                ]
                return [Point(distances.index(min(distances))), *[Command.ACCEPT] * click]
            case Tree():
                for index, _, left, line, _ in widget.places(rect.width, rect.height):
                    # One that is cut short belongs to the next page, which would turn under the mouse.
                    whole = 0 <= left <= rect.width - LABEL_WIDTH
                    if line == row and 0 <= x - rect.x - left < LABEL_WIDTH and (whole or click):
                        return [Point(index), *[Command.ACCEPT] * (click and whole)]
            case Table() if 0 < row <= len(widget.rows):
                return [Point(each.first_row + row - 1), *[Command.ACCEPT] * click]
            case Menu() if row < len(widget.items) and not (item := widget.items[row]).heading:
                # A click steps a value: back if it is on the arrow before it.
                before = across > 0.5 and x < rect.x + rect.width - _VALUE_MARGIN - width_of(item.value) / 2
                command = (Command.LEFT if before else Command.RIGHT) if item.adjustable else Command.ACCEPT
                return [
                    Point(each.first_row + row),
                    *[command] * (click and (item.adjustable or not item.typed)),
                ]
    return []

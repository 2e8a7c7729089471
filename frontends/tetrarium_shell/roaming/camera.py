"""Which part of the four-dimensional map is shown, and what stands round it."""

from msgspec.structs import replace

from tetrarium.roguelike.level import Point
from tetrarium.roguelike.memory import Knowledge
from tetrarium.roguelike.run import HIT_POINTS, Run
from tetrarium.roguelike.view import describe_cell, offset_in_words, slices_of
from tetrarium.views.slices import Slices, slant_of
from tetrarium.views.widgets import Counter, Meter, Text, Tone, Widget

from ..layout.frame import Placed, Rect, Room, TooSmallError
from ..layout.page import size_of
from ..preferences import Preferences

_SMALLEST = 80, 24
_SIDE_PANEL = 34
_SIDE_PANEL_FROM = 140  # columns
_BELOW = 4  # rows for threats and messages


def _odd(number: int) -> int:
    return number - 1 + number % 2


def view_size(columns: int, rows: int, skew: float) -> Point:
    """The largest view that fits this many cells."""
    across = 7 if columns >= 140 else 5 if columns >= 50 else 3
    down = 5 if rows >= 39 else 3
    depth = _odd(min((rows + 1) // down - 1, 9, int(columns // across / (1 + skew))))
    return down, across, depth, _odd(min(17, columns // across - slant_of(depth, skew)))


class Camera:
    """It follows the player, unless it has been panned or a cursor is out."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.pan: Point = (0, 0, 0, 0)
        self.cursor: Point | None = None
        self.hover: Point | None = None
        self._centre: Point = (0, 0, 0, 0)
        self._scroll_from, self._scroll_began = (0, 0), 0
        self._map: tuple[object, Placed] | None = None
        self._tile = (1.0, 1.0)
        self.scrolling = False

    def point_at(self, x: float, y: float) -> Point | None:
        if self._map is None:
            return None
        rect, slices = self._map[1].rect, self._map[1].widget
        assert isinstance(slices, Slices)
        index = slices.index_at((x - rect.x) / self._tile[0], (y - rect.y - 1) / self._tile[1])
        if index is None:
            return None
        point = []
        for middle, length in reversed(list(zip(self._centre, slices.size, strict=True))):
            index, place = divmod(index, length)
            point.append(middle - length // 2 + place)
        return point[3], point[2], point[1], point[0]

    def lay_out(self, run: Run, room: Room, now: int, warning: str = "") -> list[Placed]:
        """Uses all but the room's last row."""
        if room.columns < _SMALLEST[0] or room.rows < _SMALLEST[1]:
            raise TooSmallError(*_SMALLEST)
        known, side = run.knowledge(), _SIDE_PANEL * (room.columns >= _SIDE_PANEL_FROM)
        area = Rect(0, 1, room.columns - side, room.rows - 2 - _BELOW)
        placed = [
            self._slices(run, known, area, room, now),
            _line(0, 0, area.width, _status(run, known), room),
        ]
        keys = self._preferences.direction_keys()
        focus = self.cursor or self.hover
        here = known.level.point(known.cell)
        threats = [
            f"{each.creature.glyph} {each.creature.name}: {offset_in_words(here, known.level.point(each.cell), keys)}"
            for each in known.creatures
        ]
        if len(threats) > 2 and not side:
            threats[1:] = [
                f"{threats[1]}  +{len(threats) - 2} more ({self._preferences['tetraworld_keys.threats']})"
            ]
        notes = [Text(threat, Tone.BAD) for threat in threats[:2]]
        if focus is not None:
            notes = [
                *notes[:1],
                Text(
                    f"{offset_in_words(here, focus, keys)}: {describe_cell(run, known, focus)}", Tone.ACCENT
                ),
            ]
        if warning or run.progress.advice:
            notes.append(Text(warning or run.progress.advice, Tone.WARNING, lines=2 - bool(notes)))
        turn, y = run.progress.turns, area.y + area.height
        for note in notes[:2]:
            placed.append(_line(0, y, area.width, note, room))
            y += placed[-1].rect.height
        messages = [
            Text(text, Tone.PLAIN if at >= turn - 1 else Tone.QUIET)
            for at, text in run.progress.messages[-30:]
        ]
        placed += [
            _line(0, room.rows - 1 - age, area.width, text, room)
            for age, text in enumerate(messages[:-3:-1], 1)
        ]
        if side:
            placed += _side_panel(
                known, threats, messages, Rect(area.width + 1, 1, side - 2, room.rows - 3), room
            )
        return placed

    def _slices(self, run: Run, known: Knowledge, area: Rect, room: Room, now: int) -> Placed:
        self._tile = wide, high = room.tile
        size = view_size(int(area.width / wide), int((area.height - 1) / high), room.skew)
        a, b, c, d = (n + by for n, by in zip(known.level.point(known.cell), self.pan, strict=True))
        centre = self.cursor or (a, b, c, d)
        if centre[:2] != self._centre[:2]:
            step = centre[1] - self._centre[1], centre[0] - self._centre[0]
            self._scroll_from, self._scroll_began = step if max(map(abs, step)) == 1 else (0, 0), now
        self._centre, isometric = centre, self._preferences["tetraworld.map_style"] == "isometric"
        key = run.world, run.progress.turns, centre, size, area, isometric, self.cursor or self.hover
        if self._map is None or self._map[0] != key:
            slices = slices_of(
                run,
                known,
                centre,
                size,
                isometric,
                self.cursor or self.hover,
                self._preferences.direction_keys(),
            )
            slices = replace(slices, skew=room.skew)
            columns, rows = slices.extent
            self._map = key, Placed(area.centre(round(columns * wide), 1 + round(rows * high)), slices, high)
        placed, duration = self._map[1], self._preferences["tetraworld.scroll_time"]
        self.scrolling = any(self._scroll_from) and now - self._scroll_began < duration
        if not self.scrolling:
            return placed
        left = 1 - (now - self._scroll_began) / duration
        return placed._replace(
            widget=replace(placed.widget, scroll=(self._scroll_from[0] * left, self._scroll_from[1] * left))
        )


def _line(x: int, y: int, width: int, text: Text, room: Room) -> Placed:
    placed = size_of(replace(text, lines=text.lines or 1), room, width)
    return placed._replace(rect=placed.rect._replace(x=x, y=y))


def _status(run: Run, known: Knowledge) -> Text:
    progress = run.progress
    facts = (
        f"Level {progress.depth}: {run.generator.title}",
        f"HP {max(0, known.hit_points)}/{HIT_POINTS}",
        f"Air {known.air}/{known.air_capacity}",
        f"Gold {progress.gold}/{progress.gold_total}",
        f"Turn {progress.turns}",
    )
    in_danger = known.hit_points <= 2 or 2 * known.air <= known.air_capacity
    return Text("    ".join(facts), Tone.BAD if in_danger else Tone.PLAIN, centred=True)


def _side_panel(
    known: Knowledge, threats: list[str], messages: list[Text], area: Rect, room: Room
) -> list[Placed]:
    widgets: list[Widget] = [
        Meter.counting("Hit points", max(0, known.hit_points), HIT_POINTS),
        Meter("Air", f"{known.air}/{known.air_capacity}", known.air, known.air_capacity, Tone.ACCENT),
        *(Counter(item.name.capitalize(), "equipped") for item, worn in known.inventory if worn),
        Text(""),
        *(Text(threat, Tone.BAD) for threat in threats),
        Text(""),
        *reversed(messages),
    ]
    placed, y = [], area.y
    for widget in widgets:
        each = size_of(widget, room, area.width)
        if y + each.rect.height <= area.y + area.height:
            placed.append(each._replace(rect=each.rect._replace(x=area.x, y=y)))
        y += each.rect.height
    return placed

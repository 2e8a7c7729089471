"""What stands round a roguelike's map: the status line, threats, advice and messages."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from operator import itemgetter

from msgspec.structs import replace

from tetrarium.roguelike.knowledge import Knowledge
from tetrarium.roguelike.level import GOLD, Point, Tile
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.view import FIXTURE_TOKENS, GOLD_TOKEN, PLAYER, describe_cell, offset_in_words
from tetrarium.roguelike.world import HIT_POINTS
from tetrarium.views.frames import Placed, Rect, Room
from tetrarium.views.widgets import Cell, Counter, Grid, Meter, Panel, Rule, Text, Tone, Widget

from ...layout.page import size_of
from ...preferences import Preferences
from .settings import TYPED_BINDINGS, direction_keys

_TURN_WIDTH = 9
_MESSAGES = 40
_SLICE_REACH = 7
# A level's advice is kept in its saves, and speaks of the grid of slices. The solid view needs other words.
_IN_DEPTH = {
    "You are the &, in the middle slice.": "You are the figure in the ring.",
    "Each slice is a flat floor plan.": "Drag the mouse to look round.",
    "down the slice": "towards the screen",
    "Slices side by side are the fourth axis. Press l to step kata, a slice to the right.": (
        "The way on lies along the fourth axis, as the small view on the right shows. "
        "Press l to step kata, or first w to turn that axis into view."
    ),
    "The slices above you are higher up. ": "",
    "The blue cell in the slice above is": "The block with the blue top is",
    "the gold is two slices to the left": "the gold is two steps along the fourth axis",
    "A cell with no floor is blank, and falls": "Falls",
}


def _rebound(advice: str, keys: Mapping[str, str]) -> str:
    """Advice names the usual keys, each as a letter by itself."""
    own = {usual: keys[name] for name, usual in TYPED_BINDINGS.items()}
    return re.sub(r"(?<!\S)[a-z](?![\w'’])", lambda found: own.get(found[0], found[0]), advice)


def _in_depth(advice: str) -> str:
    for flat, solid in _IN_DEPTH.items():
        advice = advice.replace(flat, solid)
    return re.sub(r" \([^\s()]\)", "", advice)  # a glyph


def vital_signs(known: Knowledge) -> list[Meter]:
    health, air, lungs = max(0, known.hit_points), known.air, known.air_capacity
    return [
        Meter("HP", f"{health}/{HIT_POINTS}", health, HIT_POINTS, Tone.GOOD if health > 2 else Tone.BAD),
        Meter("Air", f"{air}/{lungs}", air, lungs, Tone.ACCENT if 2 * air > lungs else Tone.BAD),
    ]


def own_slice(known: Knowledge) -> Grid:
    """The flat slice that the player stands in, as they remember it."""
    level = known.level
    glyphs = {cell: FIXTURE_TOKENS[fixture].glyph for cell, fixture in level.fixtures.items()}
    glyphs |= dict.fromkeys(level.holding(GOLD), GOLD_TOKEN.glyph)
    glyphs |= {each.cell: each.creature.glyph for each in known.creatures} | {known.cell: PLAYER.glyph}
    (a, b, c, d), (depth, width) = level.point(known.cell), level.tiles.shape[2:]
    rows = [
        [level.cell((a, b, y, x)) for x in range(max(0, d - _SLICE_REACH), min(width, d + _SLICE_REACH + 1))]
        for y in range(max(0, c - _SLICE_REACH), min(depth, c + _SLICE_REACH + 1))
    ]
    tones: dict[int, Tone] = {Tile.WALL: Tone.QUIET, Tile.WATER: Tone.ACCENT}
    return Grid(
        [[Cell(glyphs.get(cell, ""), tones.get(level.tiles.item(cell))) for cell in row] for row in rows]
    )


class Dashboard:
    def __init__(self, run: Run, known: Knowledge, preferences: Preferences, room: Room, solid: bool) -> None:
        self._run, self._known, self._preferences, self._room = run, known, preferences, room
        self._solid = solid
        self._here = known.level.point(known.cell)
        self._threats = [
            (each.creature.name.capitalize() if solid else f"{each.creature.glyph} {each.creature.name}")
            + f": {self._way_to(known.level.point(each.cell))}; {each.mood}"
            for each in known.creatures
        ]

    def _messages(self) -> Iterator[Text]:
        """The latest first."""
        progress = self._run.progress
        for text, repeats in groupby(reversed(progress.messages[-_MESSAGES:]), key=itemgetter(1)):
            turns = [turn for turn, _ in repeats]
            tone = Tone.PLAIN if turns[0] >= progress.turns - 1 else Tone.QUIET
            yield Text(text + f" ×{len(turns)}" * (len(turns) > 1), tone)

    def _way_to(self, point: Point) -> str:
        return offset_in_words(self._here, point, direction_keys(self._preferences))

    def status(self, width: int) -> list[Placed]:
        known, progress = self._known, self._run.progress
        meters = (
            *vital_signs(known),
            Meter(
                "Gold",
                f"{progress.gold}/{progress.gold_total}",
                progress.gold,
                progress.gold_total,
                Tone.WARNING,
            ),
        )
        pitch = min(24, (width - _TURN_WIDTH - 25) // len(meters))
        left = width - 1 - _TURN_WIDTH - pitch * len(meters)
        title = Text(f"Level {progress.depth}: {self._run.generator.title}", Tone.ACCENT, lines=1)
        return [
            self._at(1, 0, left - 2, title),
            *(
                Placed(Rect(left + pitch * index, 0, pitch - 2, 1), meter)
                for index, meter in enumerate(meters)
            ),
            Placed(Rect(width - 1 - _TURN_WIDTH, 0, _TURN_WIDTH, 1), Counter("Turn", str(progress.turns))),
        ]

    def notes(self, area: Rect, focus: Point | None, warning: str) -> list[Placed]:
        """Two rows for threats, the cell in focus and advice; then two for the latest messages."""
        threats = self._threats[:2]
        if len(self._threats) > 2:
            threats[1] += f"  +{len(self._threats) - 2} more ({self._preferences['tetraworld_keys.threats']})"
        notes = [Text(threat, Tone.BAD, lines=1) for threat in threats]
        if focus is not None:
            cell = describe_cell(self._run, self._known, focus)
            notes[1:] = [Text(f"{self._way_to(focus)}: {cell}", Tone.ACCENT, lines=1)]
        if advice := self._run.progress.advice:
            advice = _rebound(
                _in_depth(advice) if self._solid else advice, self._preferences.section("tetraworld_keys")
            )
        if advice := warning or advice:
            notes.append(Text(advice, Tone.WARNING, lines=2 - bool(notes)))
        rows = [
            *enumerate(notes[:2]),
            *enumerate((replace(text, lines=1) for text in reversed([*islice(self._messages(), 2)])), 2),
        ]
        card = [Placed(area, Panel(modal=False))] * self._room.smooth  # a terminal has no rows for its edges
        margin = 1 + len(card)
        return card + [
            self._at(area.x + margin, area.y + row, area.width - 2 * margin, text) for row, text in rows
        ]

    def side_panel(self, area: Rect) -> list[Placed]:
        carried: list[Widget] = [
            Counter(item.name.capitalize(), "equipped" * worn) for item, worn in self._known.inventory
        ]
        widgets: list[Widget] = [
            Rule("In sight"),
            *([Text(threat, Tone.BAD) for threat in self._threats] or [Text("No creature", Tone.QUIET)]),
            Text(""),
            Rule("Carried"),
            *(carried or [Text("Nothing", Tone.QUIET)]),
            Text(""),
            Rule("Messages"),
            *self._messages(),
        ]
        placed, y = [Placed(area, Panel(modal=False))], area.y + 1
        for widget in widgets:
            each = self._at(area.x + 2, y, area.width - 4, widget)
            y += each.rect.height
            if y < area.y + area.height:
                placed.append(each)
        return placed

    def _at(self, x: int, y: int, width: int, widget: Widget) -> Placed:
        placed = size_of(widget, self._room, width)
        return placed._replace(rect=placed.rect._replace(x=x, y=y))

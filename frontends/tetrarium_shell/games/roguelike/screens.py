"""The screens that open over a roguelike's map."""

from collections.abc import Callable, Sequence
from functools import partial

from tetrarium.roguelike.level import Fixture, Tile
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.specs import Creature, Item, Trap
from tetrarium.roguelike.things import Move
from tetrarium.roguelike.view import FIXTURE_TOKENS, GOLD_TOKEN, PLAYER, token_of
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.slices import Ground, Mark, Specimen, Specimens
from tetrarium.views.voxels import Marker, Voxel, Voxels
from tetrarium.views.widgets import Counter, Figures, Heading, Legend, Table, Tabs, Text, Tone, Widget

from ...context import Context
from ...layout.page import wrapped
from ...layout.perspective import Orbit, SeenVoxels
from ...look.theme import Scheme
from ...screens.help import HelpScreen
from ...screens.pause import ListScreen
from ..results import warning_texts
from .solid_view import (
    COIN,
    FIXTURES,
    IN_REACH,
    LEDGE,
    NEW_EXIT,
    USED_EXIT,
    YOU,
    figure_of,
    kinds_in,
    model_of,
)
from .summary import run_summary

_SPACE = (
    "The world has four axes, so the map is a grid of flat slices, with you in the middle one. "
    "Slices above and below it are higher and lower. Those to its left and right are ana and kata: "
    "your own place in the next slice is one step away."
)
_SOLID_SPACE = (
    "The world has four axes, and you see a slice that holds three. The small views show the slices that are one "
    "step away along the fourth. Arrows go as they point on the screen; each letter keeps to its own way."
)
_GHOSTS = "What is in another slice shows as a ghost, with the steps that lead to its slice and their key."
_SOLID_KEYS = (
    ("{turn}", "Turn the fourth axis into view"),
    ("{orbit_left} {orbit_right}", "Orbit, or drag the mouse"),
    ("{view}", "Flat slices, and back"),
)
_KEYS = (
    ("{left} {right} ← →", "Left, right"),
    ("{forward} {back} ↑ ↓", "Forward, back"),
    ("{up} {down}", "Up, down"),
    ("{ana} {kata}", "Ana, kata"),
    ("Shift", "With those, look that way"),
    ("Space", "Centre the view"),
    ("{explore}", "Explore"),
    ("{travel}", "Travel to something known"),
    ("{map}", "Map of the rooms"),
    ("{look} {look_here}", "Look about; look here"),
    ("Enter", "Use a lever or the portal"),
    ("{pick_up}", "Pick up"),
    ("{throw}", "Throw, then a direction"),
    ("{wait}", "Pass a turn"),
    ("Tab", "Inventory"),
    ("{threats}", "All threats"),
    ("{messages}", "Past messages"),
    ("{skip_tutorial}", "Skip the tutorial"),
    ("{save_and_leave}", "Save and leave"),
    ("{give_up}", "Give up for good"),
)
_MAP = (
    Specimen("You", token=PLAYER),
    Specimen("Gold: gather all of it", token=GOLD_TOKEN),
    Specimen("The portal to the next level", token=FIXTURE_TOKENS[Fixture.PORTAL]),
    Specimen("A lever, which opens doors", token=FIXTURE_TOKENS[Fixture.LEVER]),
    Specimen("A trap", token=FIXTURE_TOKENS[Fixture.ROCK_TRAP]),
    Specimen("In a creature's reach", marks=Mark.IN_VIEW | Mark.THREATENED),
    Specimen("A ledge: walk into its wall", marks=Mark.IN_VIEW | Mark.LEDGE),
    Specimen("In line with you", marks=Mark.IN_VIEW | Mark.AXIS),
    Specimen("Only remembered", marks=0),
    Specimen("Not seen yet", Ground.UNKNOWN),
    Specimen("Floor"),
    Specimen("No floor; falls do no harm", Ground.OPEN),
    Specimen("Wall", Ground.WALL),
    Specimen("Doorway", Ground.DOORWAY),
    Specimen("Locked door", Ground.LOCKED_DOOR),
    Specimen("Ladder", Ground.LADDER),
    Specimen("Stair", Ground.STEP),
    Specimen("Water: mind your air", Ground.WATER),
    Specimen("Plants", Ground.SPARSE_PLANT),
    Specimen("Dense plants, which block sight", Ground.DENSE_PLANT),
)
_THINGS_A_PAGE = 16
_GALLERY_ROW = 7
_LAST_TURNS = 7
_MEANING_WIDTH = 72


def map_page(isometric: bool) -> dict[str, Sequence[Widget]]:
    return {"The map": (Specimens(_MAP, isometric),)}


def _gallery(things: Sequence[tuple[Voxel, str]], scheme: Scheme) -> Voxels:
    """Things in rows on a floor, each with its name."""
    size = 2, 3 * -(-len(things) // _GALLERY_ROW) - 2, 2 * _GALLERY_ROW - 1
    marks = [
        Marker((0, index // _GALLERY_ROW * 3, index % _GALLERY_ROW * 2), voxel, name[:40])
        for index, (voxel, name) in enumerate(things)
    ]
    cells, middle = bytes(size[1] * size[2]) + bytes([1]) * size[1] * size[2], (0, size[1] // 2, size[2] // 2)
    return SeenVoxels(size, cells, kinds_in(scheme)[-1:], marks, focus=middle, orbit=Orbit(0, 0.85, 1.05))


def _solid_pages(run: Run, scheme: Scheme) -> dict[str, Sequence[Widget]]:
    kinds = (None, *kinds_in(scheme))
    scenery = {
        "ladder": Tile.LADDER, "water": Tile.WATER, "plants": Tile.SPARSE_PLANT, "blocks sight": Tile.DENSE_PLANT,
        "locked door": Tile.LOCKED_DOOR,
    }  # fmt: skip
    things = [
        (YOU, "you"),
        (COIN, "gold"),
        *((FIXTURES[each], each.value) for each in (Fixture.PORTAL, Fixture.LEVER, Fixture.ROCK_TRAP)),
        (NEW_EXIT, "new exit"),
        (USED_EXIT, "used exit"),
        (IN_REACH, "can be hit"),
        (LEDGE, "ledge"),
        *((voxel, name) for name, tile in scenery.items() if (voxel := kinds[tile])),
        *((figure_of(each), each.name) for each in run.kinds.values()),
        *((model_of(each), each.name) for each in run.items.values()),
    ]
    return {"The view": (Text(_GHOSTS), _gallery(things[: 3 * _GALLERY_ROW], scheme))}


def help_screen(run: Run, context: Context, solid: bool) -> Screen:
    preferences = context.preferences
    bound, isometric = (
        preferences.section("tetraworld_keys"),
        preferences["tetraworld.map_style"] == "isometric",
    )
    kinds: list[Creature | Item | Trap] = [
        *run.kinds.values(),
        *run.items.values(),
        *run.content.traps.values(),
    ]
    things = []
    for thing in kinds:
        first, *rest = wrapped(f"{thing.name.capitalize()}. {thing.description}", _MEANING_WIDTH)
        things += [Specimen(first, token=token_of(thing)), *(Specimen(line, None) for line in rest)]
    keys = *_KEYS, *(_SOLID_KEYS if solid else ())
    pages: dict[str, Sequence[Widget]] = {
        "Keys": (
            Text(_SOLID_SPACE if solid else _SPACE),
            Legend(tuple((key.format_map(bound), meaning) for key, meaning in keys)),
        ),
        **(_solid_pages(run, context.scheme) if solid else map_page(isometric)),
    }
    for number, start in enumerate(range(0, len(things), _THINGS_A_PAGE), 1):
        name = "Things" if number == 1 else f"Things {number}"
        pages[name] = (Specimens(tuple(things[start : start + _THINGS_A_PAGE]), isometric),)
    return HelpScreen(f"How to play {run.mode.title}", pages)


class InventoryScreen(ListScreen):
    hints = ("↑↓", "choose"), ("Enter", "use, equip or put away"), ("d", "drop"), ("Esc", "back")

    def __init__(self, run: Run, act: Callable[[int], None], done: Callable[[], None]) -> None:
        self._act, self._count = act, len(run.progress.inventory)
        rows = [
            Entry(
                item.name.capitalize(), partial(act, Move.EQUIP + index), item.description, "equipped" * worn
            )
            for index, (item, worn) in enumerate(run.view().inventory)
        ]
        super().__init__("Inventory", rows, done)

    def handle(self, given: ScreenInput) -> Request | None:
        if given in (Typed("d"), Command.ERASE) and self._count:
            self._act(Move.DROP + self.selected)
            return None
        return super().handle(given)


def _move_in_words(move: int) -> str:
    if Move.THROW <= move < Move.EQUIP:
        return f"Throw {Move(move - Move.THROW).name.lower()}"
    name = Move(move if move < Move.EQUIP else Move.EQUIP if move < Move.DROP else Move.DROP).name
    return "Give up" if move == Move.RESIGN else name.replace("_", " ").capitalize()


def last_turns(run: Run) -> Table:
    """What the player did in each, and what came of it."""
    turns = range(max(0, len(run.history) - _LAST_TURNS), len(run.history))
    events = {turn: " ".join(text for at, text in run.progress.messages if at == turn) for turn in turns}
    rows = tuple((str(turn + 1), _move_in_words(run.history[turn]), events[turn]) for turn in turns)
    return Table(("Turn", "You", "What happened"), rows, wide=2)


class SummaryScreen(Screen):
    """How a run ended. After a death it opens on the last turns, and left and right turn to the scores."""

    def __init__(self, run: Run, scores: Table, warnings: Sequence[str]) -> None:
        result, player = run.result(), run.world.player
        gold = f"{run.progress.gold}/{run.progress.gold_total}"
        figures = {"Level": run.progress.depth, "Gold": gold, "Turns": result.turns}
        died = player.hit_points <= 0
        verdict = "You escaped" if result.outcome == "won" else result.reason if died else "Your run is over"
        self._above: tuple[Widget, ...] = (
            Heading(verdict, Tone.GOOD if result.outcome == "won" else Tone.BAD),
            Text(f"{run_summary(result)} Seed {result.seed}.", centred=True),
            Figures(tuple(Counter(label, str(value)) for label, value in figures.items())),
        )
        killers = [kind for kind in run.kinds.values() if died and result.reason.endswith(f"the {kind.name}")]
        about = [Text(f"{kind.glyph} {kind.name}: {kind.description}", Tone.QUIET) for kind in killers[:1]]
        self._pages: dict[str, tuple[Widget, ...]] = {
            "Last turns": (last_turns(run), *about),
            "Scores": (scores,),
        }
        self._page = int(not died)
        self._below = warning_texts(warnings)

    def view(self) -> Page:
        tabs, page = Tabs(tuple(self._pages), self._page), list(self._pages.values())[self._page]
        return Page((*self._above, tabs, *page, *self._below), (("←→", "page"), ("Esc", "leave")), width=80)

    def handle(self, given: ScreenInput) -> Request | None:
        if given in (Command.LEFT, Command.RIGHT):
            self._page = 1 - self._page
        return super().handle(given)

"""The screens that open over a roguelike's map."""

from collections.abc import Callable, Sequence
from functools import partial

from tetrarium.roguelike.level import Fixture
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.specs import Creature, Item, Move
from tetrarium.roguelike.view import FIXTURE_TOKENS, GOLD_TOKEN, PLAYER, token_of
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.slices import Ground, Mark, Specimen, Specimens
from tetrarium.views.widgets import Counter, Figures, Heading, Legend, Table, Text, Tone, Widget

from ..layout.page import wrapped
from ..preferences import Preferences
from ..results import run_summary
from ..screens.help import HelpScreen

_SPACE = (
    "The world has four axes, so the map is a grid of flat slices, with you in the middle one. "
    "Slices above and below it are higher and lower. Those to its left and right are ana and kata: "
    "your own place in the next slice is one step away."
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
    ("{look} {look_here}", "Look about; look here"),
    ("Enter", "Use a lever or the portal"),
    ("{pick_up}", "Pick up"),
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
_MEANING_WIDTH = 72


class ListScreen(MenuScreen):
    """Rows to read or to pick from. Any way out of it calls `done`."""

    def __init__(
        self, title: str, rows: Sequence[Entry], done: Callable[[], Request | None], note: str = ""
    ) -> None:
        self._title, self._done, self._note = title, done, note
        self._rows = rows or [Entry("Nothing just now", done, tone=Tone.QUIET)]
        self.width = min(72, max(44, *(len(row.label) + len(row.value) + 10 for row in self._rows)))

    def above(self) -> list[Widget]:
        return [Heading(self._title), *[Text(self._note, centred=True)] * bool(self._note)]

    def entries(self) -> Sequence[Entry]:
        return self._rows

    def back(self) -> Request | None:
        return self._done()


def help_screen(run: Run, preferences: Preferences) -> Screen:
    bound, isometric = (
        preferences.section("tetraworld_keys"),
        preferences["tetraworld.map_style"] == "isometric",
    )
    kinds: list[Creature | Item] = [*run.kinds.values(), *run.items.values()]
    things = []
    for thing in kinds:
        first, *rest = wrapped(f"{thing.name.capitalize()}. {thing.description}", _MEANING_WIDTH)
        things += [Specimen(first, token=token_of(thing)), *(Specimen(line, None) for line in rest)]
    pages: dict[str, Sequence[Widget]] = {
        "Keys": (Text(_SPACE), Legend(tuple((keys.format_map(bound), meaning) for keys, meaning in _KEYS))),
        "The map": (Specimens(_MAP, isometric),),
    }
    for number, start in enumerate(range(0, len(things), _THINGS_A_PAGE), 1):
        name = "Things" if number == 1 else f"Things {number}"
        pages[name] = (Specimens(tuple(things[start : start + _THINGS_A_PAGE]), isometric),)
    return HelpScreen(f"How to play {run.mode.title}", pages)


class InventoryScreen(ListScreen):
    hints = ("↑↓", "choose"), ("Enter", "equip or put away"), ("d", "drop"), ("Esc", "back")

    def __init__(self, run: Run, act: Callable[[int], None], done: Callable[[], None]) -> None:
        self._act, self._count = act, len(run.progress.inventory)
        rows = [
            Entry(
                item.name.capitalize(), partial(act, Move.EQUIP + index), item.description, "equipped" * worn
            )
            for index, (item, worn) in enumerate(run.knowledge().inventory)
        ]
        super().__init__("Inventory", rows, done)

    def handle(self, given: ScreenInput) -> Request | None:
        if given in (Typed("d"), Command.ERASE) and self._count:
            self._act(Move.DROP + self.selected)
            return None
        return super().handle(given)


class SummaryScreen(Screen):
    def __init__(self, run: Run, scores: Table, warnings: Sequence[str]) -> None:
        result = run.result()
        last = " ".join(text for _, text in run.progress.messages[-3:])
        gold = f"{run.progress.gold}/{run.progress.gold_total}"
        figures = {"Level": run.progress.depth, "Gold": gold, "Turns": result.turns}
        self._widgets: tuple[Widget, ...] = (
            Heading("You escaped", Tone.GOOD)
            if result.outcome == "won"
            else Heading("Your run is over", Tone.BAD),
            Text(f"{run_summary(result)} Seed {result.seed}.", centred=True),
            Figures(tuple(Counter(label, str(value)) for label, value in figures.items())),
            Text(last, Tone.QUIET, centred=True, lines=2),
            scores,
            *(Text(warning, Tone.WARNING, centred=True) for warning in warnings),
        )

    def view(self) -> Page:
        return Page(self._widgets, (("Esc", "leave"),), width=80)

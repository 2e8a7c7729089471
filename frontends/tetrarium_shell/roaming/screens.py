"""The screens that open over a roguelike's map."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tetrarium.roguelike.run import Run
from tetrarium.roguelike.specs import Move
from tetrarium.views.menu import Entry, MenuScreen
from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.widgets import Heading, Table, Text, Tone, Widget

from ..results import run_summary

_KEYS = (
    ("{up} {down}", "up, down: the slices above and below"),
    ("{ana} {kata}", "ana, kata: the slices to the left and right"),
    ("{forward} {back}, ↑ ↓", "forward, back: up and down within a slice"),
    ("{left} {right}, ← →", "left, right"),
    ("Those with Shift", "look that way without moving; Space comes back"),
    ("{explore} {travel}", "explore; travel to gold, a lever or the portal"),
    ("{look} {look_here}", "look about with a cursor; see what lies here"),
    ("Enter {pick_up} {wait}", "use a lever or portal; pick up; pass a turn"),
    ("Tab {threats} {messages}", "inventory; all threats; past messages"),
    ("{save_and_leave} {give_up} {skip_tutorial}", "save and leave; give up for good; skip the tutorial"),
)
_LEGEND = (
    ("& $ @", "you; gold; the portal, which needs all the gold"),
    (", : ; and blank", "floor; air with no floor. Falls do no harm"),
    ("/ # ░", "wall, and the unseen. Walk into a low wall to climb it"),
    ("= _ ~ %", "ladder; its top, or a stair; water; plants"),
    ("- + \\ | ^", "doorway; locked door; lever, and pulled; trap"),
    ("Lit, blue, red", "in line with you; a ledge; within a creature's reach"),
)


class ListScreen(MenuScreen):
    """Rows to read or to pick from. Any way out of it calls `done`."""

    width = 72

    def __init__(
        self, title: str, rows: Sequence[Entry], done: Callable[[], Request | None], note: str = ""
    ) -> None:
        self._title, self._done, self._note = title, done, note
        self._rows = rows or [Entry("Nothing just now", done, tone=Tone.QUIET)]

    def above(self) -> list[Widget]:
        return [Heading(self._title), *[Text(self._note, centred=True)] * bool(self._note)]

    def entries(self) -> Sequence[Entry]:
        return self._rows

    def back(self) -> Request | None:
        return self._done()


def help_screen(run: Run, bound: Mapping[str, str]) -> Screen:
    things = [*run.kinds.values(), *run.items.values()]
    legend = [*_LEGEND, *((thing.glyph, thing.name) for thing in things)]
    abouts = [""] * len(_LEGEND) + [thing.description for thing in things]
    rows = [
        Entry("Keys"),
        *(Entry(keys.format_map(bound), Close, value=meaning) for keys, meaning in _KEYS),
        Entry("Legend"),
        *(
            Entry(glyph, Close, about, meaning)
            for (glyph, meaning), about in zip(legend, abouts, strict=True)
        ),
    ]
    screen = ListScreen("Four dimensions, as a grid of flat slices", rows, Close)
    screen.width = 78
    return screen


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
        self._widgets: tuple[Widget, ...] = (
            Heading("You escaped", Tone.GOOD)
            if result.outcome == "won"
            else Heading("Your run is over", Tone.BAD),
            Text(f"{run_summary(result)} Seed {result.seed}.", centred=True),
            Text(f"{run.generator.title}: {last}", Tone.QUIET, centred=True, lines=2),
            scores,
            *(Text(warning, Tone.WARNING, centred=True) for warning in warnings),
        )

    def view(self) -> Page:
        return Page(self._widgets, (("Esc", "leave"),), width=80)

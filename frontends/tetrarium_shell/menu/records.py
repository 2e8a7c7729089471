"""Best results and recent games, with each mode's progress and a way into their replays."""

from tetrarium.core.game import Mode
from tetrarium.files.database import DatabaseError
from tetrarium.storage.records import Record
from tetrarium.storage.replays import open_replay
from tetrarium.views.screen import Close, Command, Page, Request, Screen, ScreenInput, Typed
from tetrarium.views.selection import moved_selection
from tetrarium.views.widgets import Heading, Table, Tabs, Text, Tone, Widget

from ..context import Context
from ..games.presenters import presenter_for
from ..games.starting import scene_to_review, scene_to_watch
from .progress import progress_in

_RECENT = 200


class RecordsScreen(Screen):
    def __init__(self, context: Context) -> None:
        self._context = context
        self._titles = {context.catalog.full_name(mode): mode.title for mode in context.catalog.all(Mode)}
        self._showing_bests = True
        self._selected = 0
        self._problem = ""
        self._load()

    def _load(self) -> None:
        records = self._context.archive.records
        self._graphs: dict[tuple[str, str], list[Widget]] = {}  # by mode and variant
        try:
            self._bests, self._recent = records.bests(), records.latest(_RECENT)
        except DatabaseError as error:
            self._bests, self._recent, self._problem = [], [], str(error)

    @property
    def _records(self) -> list[Record]:
        return self._bests if self._showing_bests else self._recent

    def _progress(self, record: Record) -> list[Widget]:
        if (key := (record.mode, record.variant)) not in self._graphs:
            self._graphs[key] = progress_in(self._context, *key)
        return self._graphs[key]

    def view(self) -> Page:
        rows = tuple(
            (
                f"{self._titles.get(r.mode) or self._context.archive.short_name(r.mode)} {r.variant}".strip(),
                r.outcome,
                r.headline,
                r.played[:16].replace("T", " "),
            )
            for r in self._records
        )
        widgets: list[Widget] = [
            Heading("Records"),
            Tabs(("Your bests", "Recent games"), int(not self._showing_bests)),
            *(self._progress(self._records[self._selected]) if rows else ()),
            Table(("Mode", "Outcome", "Result", "Played"), rows, self._selected),
            Text(
                self._problem or "Finish a game, and it shows here." * (not rows), Tone.WARNING, centred=True
            ),
        ]
        other = "recent" if self._showing_bests else "bests"
        hints = ("←→", other), ("Enter", "watch"), ("V", "review"), ("G", "race its ghost"), ("Esc", "back")
        return Page(tuple(widgets), hints, width=76)

    def handle(self, given: ScreenInput) -> Request | None:
        context = self._context
        if given in (Command.LEFT, Command.RIGHT):
            self._showing_bests, self._selected = not self._showing_bests, 0
            self._load()
        elif self._records and given in (Command.ACCEPT, *map(Typed, "gGvV")):
            path = context.archive.replay_file(self._records[self._selected])
            self._problem = "That game's replay is no longer kept." * (path is None)
            if path is not None and given is Command.ACCEPT:
                context.scenes.append(scene_to_watch(context, path))
            elif path is not None and given in (Typed("v"), Typed("V")):
                context.scenes.append(scene_to_review(context, open_replay(path, context.catalog)))
            elif path is not None:
                game = open_replay(path, context.catalog).game
                context.scenes.append(presenter_for(game.catalog, game.mode).race_scene(context, path))
        self._selected = moved_selection(self._selected, given, range(len(self._records)))
        return Close() if given is Command.BACK else None

    def reopened(self) -> None:
        self._load()

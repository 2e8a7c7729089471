"""Playing a roguelike: its keys, travel, and its save."""

import math
from functools import partial

from tetrarium.core.game import GameSetup, Mode
from tetrarium.core.machine import Player
from tetrarium.files.database import DatabaseError
from tetrarium.roguelike.level import Point
from tetrarium.roguelike.machine import ROGUELIKE
from tetrarium.roguelike.run import Run
from tetrarium.roguelike.things import Move
from tetrarium.roguelike.threats import line_of_fire
from tetrarium.roguelike.view import describe_cell, offset_in_words
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.menu import Entry
from tetrarium.views.screen import Play, Request, Screen
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Tone

from ...context import Context
from ...layout.frame import footer
from ...layout.page import page_frame
from ...look.cues import Tune
from ...scene import Scene
from ...screens.pause import ListScreen, settings_entry
from ..autosave import Autosave
from ..scores import score_table
from .auto_walk import AutoWalk
from .camera import Camera
from .map_screen import MapScreen
from .screens import InventoryScreen, SummaryScreen, help_screen
from .settings import LATER_BINDINGS, TYPED_BINDINGS, direction_keys
from .sounds import cues_since, moment_of

_TRAVEL_PACE = 40  # ms a step
_DIRECTIONS = list(TYPED_BINDINGS)[:8]
_FIXED_KEYS = {
    "up": "forward",
    "down": "back",
    "left": "left",
    "right": "right",
    "enter": "use",
    "tab": "inventory",
    "escape": "menu",
    "page_up": "up",
    "page_down": "down",
    "home": "ana",
    "end": "kata",
    "num_5": "wait",
    # With Num Lock on, most terminals send the keypad as plain digits.
    **dict(zip("937182465", [*_DIRECTIONS, "wait"], strict=True)),
    "pad_rightstick": "throw",
    "pad_leftstick": "turn",
    "pad_up": "forward",
    "pad_down": "back",
    "pad_left": "left",
    "pad_right": "right",
    "pad_leftshoulder": "ana",
    "pad_rightshoulder": "kata",
    "pad_stick_up": "up",
    "pad_stick_down": "down",
    "pad_a": "use",
    "pad_b": "pick_up",
    "pad_x": "explore",
    "pad_y": "travel",
    "pad_back": "inventory",
    "pad_start": "menu",
}
_ARROWS = {"right": "→", "forward": "↑", "left": "←", "back": "↓"}  # against the clock
_ORBIT_STEP = math.tau / 16
_MOVES = {move.name.lower(): move for move in Move if move <= Move.USE} | {"skip_tutorial": Move.SKIP}


def _stepped(point: Point, direction: int) -> Point:
    a, b, c, d = (n + (axis == direction // 2) * (1 if direction % 2 else -1) for axis, n in enumerate(point))
    return a, b, c, d


class RunScene(Scene):
    def __init__(self, context: Context, mode: Mode, request: Play) -> None:
        self._context = context
        context.require_unlocked(mode)
        player = Player(context.preferences["general.name"])
        setup = ROGUELIKE.set_up(context.catalog, mode, request.options, request.seed, player)
        daily = setup.options["daily"] != "off"
        self._save = Autosave(context, mode, "+daily" * daily)
        saved = self._save.found
        try:
            self.run = saved if isinstance(saved, Run) else Run(context.catalog, setup)
        except Exception:
            self._save.close()
            raise
        self._camera = Camera(context)
        self._walk: AutoWalk | None = None
        self._aiming = False
        self._next_step = 0
        self._read_keys()
        if saved is not None and (
            saved.setup.options != setup.options if daily else request.seed is not None or request.options
        ):
            self._confirm("Start afresh?", partial(self._start_afresh, setup))

    def _read_keys(self) -> None:
        self._keys = keys = self._context.preferences.section("tetraworld_keys")
        panning = {keys[name].upper(): f"pan {name}" for name in _DIRECTIONS}
        self._meanings = {" ": "centre"} | {keys[name]: name for name in reversed(LATER_BINDINGS)} | panning
        self._meanings |= {key: name for name, key in keys.items() if name not in LATER_BINDINGS}

    def resume(self) -> None:
        self._read_keys()  # the settings may have been open
        super().resume()

    def help(self) -> Screen:
        return help_screen(self.run, self._context, self._camera.solid)

    def pause(self, now: int) -> None:
        self._walk = None

    def close(self) -> None:
        self._save.save_and_close(self.run)

    def abandon(self) -> None:
        self._save.close()

    def key(self, event: KeyEvent) -> Request | None:
        """Typed characters count here, and not where their keys sit."""
        fixed = _FIXED_KEYS.get(event.key, "")
        fixed = self._ways_on_screen().get(fixed, fixed)
        meaning = self._meanings.get(event.text) or fixed or self._meanings.get(event.latin)
        if meaning is None or event.stroke is Stroke.RELEASE or self._view_key(meaning):
            return None
        self._walk, camera, way = None, self._camera, meaning.removeprefix("pan ")
        camera.hover = None
        if self._aiming:
            self._aiming = False
            self._throw(meaning)
        elif (cursor := camera.cursor) is not None:
            camera.cursor = _stepped(cursor, _DIRECTIONS.index(way)) if way in _DIRECTIONS else None
            if meaning == "use":
                self._travel_to(cursor)
        elif meaning in _MOVES:
            self._act(_MOVES[meaning])
        elif way in _DIRECTIONS:
            camera.pan = _stepped(camera.pan, _DIRECTIONS.index(way))
        elif meaning == "save_and_leave":
            return self._save_and_leave()
        else:
            self._other_key(meaning)
        return None

    def _ways_on_screen(self) -> dict[str, str]:
        """In the solid view, arrows and the gamepad go as they point, however it has been turned."""
        if not self._camera.solid:
            return {}
        (left, right), hidden = ("left", "right"), ("ana", "kata")
        if self._camera.swapped:
            (left, right), hidden = ("ana", "kata"), (left, right)
        ways = (right, "forward", left, "back") * 2
        turned = ways[self.orbiter.quarters :]
        return dict(zip(("ana", "kata", *_ARROWS), (*hidden, *turned), strict=False))

    def _view_key(self, meaning: str) -> bool:
        """These only change how the map is seen, so they stop no walk and put away no cursor."""
        if meaning == "view":
            self._camera.change_view()
        elif meaning == "turn":
            self._camera.turn()
        elif meaning in ("orbit_left", "orbit_right"):
            self.orbiter.move(_ORBIT_STEP if meaning == "orbit_right" else -_ORBIT_STEP)
        else:
            return False
        self._camera.hover = None
        return True

    def point(self, x: float, y: float, click: bool) -> bool:
        before, self._camera.hover = self._camera.hover, self._camera.point_at(x, y, self.orbiter.shown)
        if click and self._camera.hover is not None:
            self._travel_to(self._camera.hover)
            self._camera.hover = None
        return click or before != self._camera.hover

    def _other_key(self, meaning: str) -> None:
        run, known = self.run, self.run.view()
        here = known.level.point(known.cell)

        def row(cell: int, do: bool = False) -> Entry:
            point = known.level.point(cell)
            label = describe_cell(run, known, point).partition(",")[0].capitalize()
            return Entry(
                label,
                partial(self._travel_to, point) if do else self.resume,
                value=offset_in_words(here, point, direction_keys(self._context.preferences)),
            )

        match meaning:
            case "centre":
                self._camera.pan = 0, 0, 0, 0
                self.orbiter.reset()
            case "map":
                self._open_map()
            case "look":
                self._camera.cursor = here
            case "look_here":
                run.say(f"Here: {describe_cell(run, known, here).removeprefix('you, ')}.")
            case "explore":
                self._walk = AutoWalk(run, None)
            case "throw" if run.can_throw():
                self._aiming = True
            case "travel":
                cells = sorted({*known.level.holding("gold"), *known.level.fixtures} - known.traps())
                cells.sort(key=lambda cell: known.level.distance(known.cell, cell))
                self.screen = ListScreen(
                    "Travel to", [row(cell, do=True) for cell in cells[:100]], self.resume
                )
            case "threats":
                self.screen = ListScreen(
                    "In sight", [row(each.cell) for each in known.creatures], self.resume
                )
            case "messages":
                rows = [
                    Entry(text, self.resume, value=f"turn {turn}")
                    for turn, text in reversed(run.progress.messages)
                ]
                self.screen = ListScreen("Messages", rows, self.resume)
            case "inventory":
                self.screen = InventoryScreen(run, self._act, self.resume)
            case "give_up":
                self._confirm("Give up?", partial(self._act, Move.RESIGN))
            case "menu":
                other = "Show flat slices" if self._camera.solid else "Show the solid view"
                rows = [
                    Entry("Resume", self.resume),
                    Entry("Save and leave", self._save_and_leave),
                    Entry("Map of rooms", self._open_map),
                    *[Entry(other, self._change_view)] * self._camera.perspective,
                    settings_entry(self._context.settings_screen),
                ]
                self.screen = ListScreen("Paused", rows, self.resume)

    def _open_map(self) -> None:
        self._read_keys()
        keys = direction_keys(self._context.preferences)
        self.screen = MapScreen(self.run.view(), keys, self._keys["map"], self._walk_to, self.resume)

    def _change_view(self) -> None:
        self._camera.change_view()
        self.resume()

    def _walk_to(self, goals: list[int]) -> None:
        self.screen, self._walk = None, AutoWalk(self.run, goals)

    def _throw(self, meaning: str) -> None:
        """In a direction or, with the key to throw once more, at the nearest creature that is in line."""
        way = _DIRECTIONS.index(meaning) if meaning in _DIRECTIONS else None
        if meaning in ("throw", "use") and (way := line_of_fire(self.run.view())) is None:
            self.run.say("No creature is in line with you.")
        if way is not None:
            self._act(Move.THROW + way)

    def _save_and_leave(self) -> Request | None:
        return self._save.save_and_leave(self.run, self)

    def _confirm(self, question: str, yes: partial[None]) -> None:
        rows = [Entry("No, play on", self.resume), Entry("Yes, abandon this character", yes, tone=Tone.BAD)]
        note = f"Your character, now on level {self.run.progress.depth}, would be lost for good."
        self.screen = ListScreen(question, rows, self.resume, note)

    def _start_afresh(self, setup: GameSetup) -> None:
        fresh = Run(self._context.catalog, setup)
        self._act(Move.RESIGN)
        self.run, self.screen = fresh, None

    def _act(self, move: int) -> None:
        run, self.screen = self.run, None
        before = moment_of(run)
        if not run.act(move):
            return
        self._context.cues.extend(cues_since(before, run))
        self._camera.pan = 0, 0, 0, 0
        if run.over:
            self._finish()
        else:
            self._save.after_turn(run)

    def _finish(self) -> None:
        archive, self._walk = self._context.archive, None
        record, warnings = archive.keep(self.run)
        self._save.delete()
        try:
            best = archive.records.top(record.mode, record.variant, 5)
        except DatabaseError:
            best = [record]
        self.screen = SummaryScreen(self.run, score_table(best), warnings)

    def _travel_to(self, point: Point) -> None:
        self.screen, level = None, self.run.view().level
        try:
            self._walk_to([level.cell(point)])
        except ValueError:
            self.run.say("You know no way there.")

    def frame(self, room: Room, now: int) -> Frame:
        if (walk := self._walk) is not None and now >= self._next_step:
            self._next_step = now + _TRAVEL_PACE
            if not walk.step(self._act):
                self._walk = None
        if not isinstance(self.screen, SummaryScreen):
            self._context.tune = Tune.DEPTHS
        if isinstance(self.screen, SummaryScreen | MapScreen):
            return page_frame(self.screen.view(), room)
        self._camera.perspective = room.perspective
        self._label_the_view()
        placed = self._camera.lay_out(self.run, room, now, self._save.problem)
        if self.screen is not None:
            return page_frame(self.screen.view(), room, placed, self._camera.lively)
        return Frame(
            [*placed, footer(room, self._hints())],
            self._camera.lively,
            self._next_step if self._walk else None,
        )

    def _label_the_view(self) -> None:
        keys, ways = self._keys, self._ways_on_screen()
        arrows = {ways[name]: f" {arrow}" for name, arrow in _ARROWS.items() if ways}
        self._camera.compass = tuple(keys[way] + arrows.get(way, "") for way in _DIRECTIONS)
        self._camera.controls = (
            (keys["turn"], "turn in 4D"),
            (keys["map"], "map of rooms"),
            (keys["view"], "flat slices"),
            (f"{keys['orbit_left']} {keys['orbit_right']}", "orbit, or drag"),
            ("Wheel", "zoom"),
            ("Click", "go there"),
            ("Space", "reset view"),
        )

    def _hints(self) -> tuple[tuple[str, str], ...]:
        keys = self._keys
        if self._aiming:
            directions = direction_keys(self._context.preferences)
            return (
                (directions, "throw that way"),
                (keys["throw"], "at the nearest in line"),
                ("Esc", "cancel"),
            )
        if self._camera.cursor:
            return (
                (direction_keys(self._context.preferences), "move the cursor"),
                ("Enter", "travel there"),
                ("Esc", "back"),
            )
        flat = (
            (f"{keys['up']} {keys['down']}", "up/down"),
            (f"{keys['ana']} {keys['kata']}", "ana/kata"),
            *[(keys["view"], "3D")] * self._camera.perspective,
        )
        return (
            ("?", "help"),
            *[(keys["skip_tutorial"], "skip")] * bool(self.run.progress.advice),
            *(() if self._camera.solid else flat),  # the solid view has a compass
            *((keys[name], name) for name in ("explore", "travel", "map")),
            *[(keys["throw"], "throw")] * bool(self.run.world.in_sight()),
            (keys["save_and_leave"], "save"),
            (keys["look"], "look"),
            ("Tab", "inventory"),
        )

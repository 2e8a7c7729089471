"""Plays any game for one player, by its machine and the public methods of its presenter."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tetrarium.core.game import Game, Mode, Outcome
from tetrarium.core.machine import Player, blaming, machine_of
from tetrarium.storage.records import Record
from tetrarium.storage.replays import open_replay
from tetrarium.views.frames import Frame, KeyEvent, Placed, Rect, Room
from tetrarium.views.menu import Entry
from tetrarium.views.presenter import Presenter
from tetrarium.views.screen import Play, Request, Screen
from tetrarium.views.sounds import Cue, Sound
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Heading, Text, Tone, Widget

from ..context import Context
from ..input.bindings import PAUSE_KEYS, RESTART_KEYS, SHORTCUTS, keyboard_labels, legend_of
from ..input.controls import Controls
from ..layout.frame import footer
from ..layout.page import page_frame
from ..look.cues import Tune
from ..preferences import keys_section
from ..scene import Scene
from ..screens.help import HelpScreen
from ..screens.pause import ListScreen, PauseScreen
from .autosave import Autosave
from .results import LINGER, VERDICTS, Offer, ResultsScreen, headline_from, news_of, warning_texts
from .stopwatch import COUNT, Stopwatch, countdown
from .viewer import PageViewer, blaming_machine, hint_of
from .watch import WatchScene

_REPEAT_INTERVAL = 80  # ms, for a key that is held
_LONGEST_SLEEP = 500  # ms between frames in real time, so that the stopwatch does not take it for a stall


def game_scene(context: Context, presenter: Presenter, mode: Mode, request: Play) -> Scene:
    def new_game() -> Game:
        catalog, player = context.catalog, Player(context.preferences["general.name"])
        machine = machine_of(catalog, mode)
        with blaming(catalog, machine):
            return machine.start(catalog, mode, request.options, request.seed, player)

    context.require_unlocked(mode)
    game = new_game()
    if game.real_time:
        return _RealTimeScene(context, presenter, game, new_game)
    return _TurnsScene(context, presenter, game, new_game, request.seed)


class _GameScene(Scene):
    """What real time and turns have in common: keys, help, the record and the results."""

    _repeat_delay: int  # ms before a held key first counts again

    def __init__(
        self, context: Context, presenter: Presenter, game: Game, new_game: Callable[[], Game]
    ) -> None:
        self._context, self._presenter, self._new_game = context, presenter, new_game
        self._read_keys()
        self._begin(game)

    def _read_keys(self) -> None:
        context, presenter = self._context, self._presenter
        own = context.preferences.section(keys_section(presenter))
        self._controls = Controls(own, lambda action, stroke: (action, stroke))
        self._bindings = [binding._replace(keys=own[binding.action]) for binding in presenter.bindings]
        for binding in SHORTCUTS:
            keys = [key for key in context.preferences[f"keys.{binding.action}"] if key not in self.game_keys]
            self._bindings.append(binding._replace(keys=keys))

    def _reopened(self) -> None:
        """The player may have been to the settings."""
        self._read_keys()
        self._viewer.read_keys()

    def _begin(self, game: Game) -> None:
        self.game, self.screen = game, None
        self._viewer = PageViewer(self._context, self._presenter, game)
        self._results: ResultsScreen | None = None
        self._ended_at: int | None = None
        self._repeat: tuple[str, int] | None = None  # a held key's action, and when it next counts

    @property
    def game_keys(self) -> frozenset[str]:
        return self._controls.keys

    def help(self) -> Screen:
        mode, usual = self.game.mode, self._presenter.help()
        keys: list[Widget] = [*[Text(mode.description)] * bool(mode.description), legend_of(self._bindings)]
        return HelpScreen(f"How to play {mode.title}", {"Keys": keys, **usual})

    def key(self, event: KeyEvent) -> Request | None:
        if given := self._controls.translate(event):
            self._act(*given, event.time)
        elif event.stroke is not Stroke.RELEASE and event.key in PAUSE_KEYS:
            self.pause(event.time)
        elif event.stroke is not Stroke.RELEASE and event.key in RESTART_KEYS:
            self._restart_key(event.time)
        return None

    def _act(self, action: str, stroke: Stroke, now: int) -> None:
        if action in self._presenter.view_actions:
            if stroke is not Stroke.RELEASE:
                self._viewer.look(action)
            return
        self._give(action, stroke, now)
        if stroke is Stroke.PRESS and self._repeats(action):
            self._repeat = action, now + self._repeat_delay
        elif self._repeat is not None and self._repeat[0] == action:
            self._repeat = None

    def _repeats(self, action: str) -> bool:
        return action in self._presenter.repeating_actions

    def _give(self, action: str, stroke: Stroke, now: int) -> None:
        for pressed in (True, False) if stroke is Stroke.TAP else (stroke is Stroke.PRESS,):
            if not self.game.over and (given := self._presenter.input_for(action, pressed)) is not None:
                with blaming_machine(self.game):
                    events = self.game.apply(0, given)
                self._viewer.notice(events)

    def release_keys(self, now: int) -> None:
        for given in self._controls.release_all():
            self._act(*given, now)

    def pause(self, now: int) -> None:
        if self.screen is None:
            self.release_keys(now)
            self.screen = self._finish() if self.game.over else self._pause_screen()

    def _pause_screen(self) -> PauseScreen:
        settings = self._context.settings_screen
        return PauseScreen(self.resume, self._restart, settings=settings, reopened=self._reopened)

    def _restart_key(self, now: int) -> None:
        self._restart()

    def _restart(self) -> None:
        fresh = self._new_game()
        self._give_up()
        self._begin(fresh)

    def _give_up(self) -> None:
        if self._results is None and (self.game.over or self.game.log):
            self._context.warnings += self._keep()[1]

    def _keep(self) -> tuple[Record, list[str]]:
        """Stores the game. Returns its record, and any warnings."""
        with blaming_machine(self.game):
            self.game.close()
        return self._context.archive.keep(self.game)

    def _watch(self, replay: Path) -> None:
        context = self._context
        playback = open_replay(replay, context.catalog)
        context.scenes.append(
            WatchScene(context, playback, PageViewer(context, self._presenter, playback.game))
        )

    def _finish(self) -> ResultsScreen:
        if self._results is None:
            (record, warnings), result = self._keep(), self.game.result()
            notes, replay = news_of(self._context.archive, record), self._context.archive.replay_file(record)
            verdict, tone = VERDICTS[result.outcome]
            self._context.cues.append(Cue(Sound.WIN if result.outcome is Outcome.WON else Sound.LOSS))
            summary = Text(self._presenter.summary(result), centred=True)
            self._results = ResultsScreen(
                [
                    Heading(f"{self.game.mode.title}: {verdict}", tone),
                    headline_from(record.headline, tone),
                    summary,
                ],
                self._presenter.table(result),
                [*notes, *warning_texts(warnings), Text(f"Seed {result.seed}", Tone.QUIET, centred=True)],
                self._restart,
                others=[Offer("W", "watch", partial(self._watch, replay))] if replay else (),
            )
        return self._results

    def frame(self, room: Room, now: int) -> Frame:
        if self._repeat is not None and self._repeat[1] <= now:
            self._give(self._repeat[0], Stroke.PRESS, now)
            self._repeat = None if self.game.over else (self._repeat[0], now + _REPEAT_INTERVAL)
        if self.game.over and self._ended_at is None:
            self._ended_at = now
            self._finish()
        results_at = None if self._ended_at is None else self._ended_at + LINGER
        if results_at is not None and now >= results_at:
            self.pause(now)
        if isinstance(self.screen, ResultsScreen):
            return page_frame(self.screen.view(), room)
        placed = self._viewer.lay_out(room, now)
        if self.screen is not None:
            return page_frame(self.screen.view(), room, over=placed)
        wake = _soonest(results_at, self._viewer.wake, self._repeat and self._repeat[1])
        return Frame([*placed, footer(room, self._hints())], animated=False, wake=wake)

    def _hints(self) -> tuple[tuple[str, str], ...]:
        if self.game.over:
            return (("Esc", "results"),)
        keys = [(keyboard_labels(keys), label) for _, label, keys in self._bindings[:-1]]
        usual = ((shown[0], hint_of(label)) for shown, label in keys if shown)
        return ("Esc", "pause"), *(self._viewer.playing_hints or usual)


def _soonest(*times: int | None) -> int | None:
    return min((time for time in times if time is not None), default=None)


class _RealTimeScene(_GameScene):
    _repeat_delay = 200

    def _begin(self, game: Game) -> None:
        super()._begin(game)
        self._stopwatch, self._started = Stopwatch(game.start - 3 * COUNT), False

    def _run_to(self, now: int) -> None:
        reading = self._stopwatch.read(now)
        if reading > self.game.time and not self.game.over:
            with blaming_machine(self.game):
                events = self.game.advance(reading)
            self._viewer.notice(events)

    def _give(self, action: str, stroke: Stroke, now: int) -> None:
        if self._started:
            self._run_to(now)
            super()._give(action, stroke, now)

    def pause(self, now: int) -> None:
        self._stopwatch.stop(now)
        super().pause(now)

    def close(self) -> None:
        self._give_up()

    def frame(self, room: Room, now: int) -> Frame:
        self._context.tune = Tune.ROUND
        if self.screen is not None or self.game.over:
            return super().frame(room, now)
        self._stopwatch.start(now)
        banner = countdown(self._stopwatch.read(now), self.game.start)
        if banner is None and not self._started:
            self._started = True
            for action, stroke in self._controls.held():
                if action not in self._presenter.view_actions:
                    super()._give(action, stroke, now)
        self._run_to(now)
        placed, _, wake, _ = super().frame(room, now)
        if banner is not None:
            placed.insert(-1, Placed(Rect(0, 0, room.columns, room.rows - 1).centre(8, 5), banner))
        if not self.game.over:
            counted = (
                None
                if banner is None
                else now + 1 + (self.game.start - self._stopwatch.read(now) - 1) % COUNT
            )
            wake = _soonest(wake, counted, self._stopwatch.when(self.game.deadline), now + _LONGEST_SLEEP)
        return Frame(placed, self._viewer.follows_the_clock, wake)


class _TurnsScene(_GameScene):
    """It goes on with the mode's saved game, and asks first if that is not the game that was asked for."""

    _repeat_delay = 350

    def __init__(
        self,
        context: Context,
        presenter: Presenter,
        fresh: Game,
        new_game: Callable[[], Game],
        seed: int | None,
    ) -> None:
        self._save = Autosave(context, fresh.mode)
        saved = self._save.found
        super().__init__(context, presenter, fresh if saved is None else saved, new_game)
        if saved is not None and (
            saved.setup.options != fresh.setup.options or seed not in (None, saved.setup.seed)
        ):
            rows = [Entry("No, play on", self.resume), Entry("Yes, abandon it", self._restart, tone=Tone.BAD)]
            note = "You have a saved game with other options or another seed."
            self.screen = ListScreen("Start afresh?", rows, self.resume, note)

    def _give(self, action: str, stroke: Stroke, now: int) -> None:
        before = self.game.time
        super()._give(action, stroke, now)
        if self.game.time != before and not self.game.over:
            self._save.after_turn(self.game)

    def _repeats(self, action: str) -> bool:
        """A game that hears of releases has its own use for a held key."""
        return self._presenter.input_for(action, False) is None

    def _pause_screen(self) -> PauseScreen:
        leave = Entry("Save and leave", lambda: self._save.save_and_leave(self.game, self))
        return PauseScreen(self.resume, self._restart, leave, self._context.settings_screen, self._reopened)

    def _restart_key(self, now: int) -> None:
        """One stray key must not throw a long game away, so this only points at Restart."""
        self.pause(now)
        if isinstance(self.screen, PauseScreen):
            self.screen.selected = 1

    def _keep(self) -> tuple[Record, list[str]]:
        kept = super()._keep()
        self._save.delete()
        return kept

    def close(self) -> None:
        if self.game.over:
            self._give_up()
        self._save.save_and_close(self.game)

    def abandon(self) -> None:
        self._save.close()

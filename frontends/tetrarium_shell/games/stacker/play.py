"""A falling-block round from countdown to results, and then the next, which may be part of a match."""

from collections.abc import Callable
from functools import partial
from typing import cast

from msgspec.structs import replace

from tetrarium.core.game import Outcome
from tetrarium.files.errorlog import logged
from tetrarium.stacker.bots.runner import Runner
from tetrarium.stacker.bots.thinking import BackgroundThinker, BotTask
from tetrarium.stacker.review.tape import Tape
from tetrarium.stacker.rules.events import Event
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.series import Series
from tetrarium.views.arena import SeatView
from tetrarium.views.frames import Frame, KeyEvent, Room
from tetrarium.views.screen import Request, Screen
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Banner, Board, Text, Tone

from ...context import Context
from ...input.bindings import PAUSE_KEYS, RESTART_KEYS
from ...layout.frame import footer
from ...layout.page import page_frame
from ...scene import Scene
from ...screens.help import how_to_play
from ...screens.pause import PauseScreen
from ..results import LINGER, VERDICTS, ResultsScreen, news_of, warning_texts
from ..stopwatch import COUNT, Stopwatch, countdown
from .bests import is_timed, is_worth_telling
from .help import help_pages, play_hints, split_hints
from .results import summary, table_of
from .rounds import Round
from .series import headings_of, with_score, with_wins
from .settings import PREFIXES, controls_of
from .splits import splits_for
from .story import figures_of, gap_between, graph_of, headline_of, offers_for, verdict_of
from .tips import with_tip
from .viewer import RoundViewer, viewer_of, without_pieces

_SKIP_STEP = 10_000  # ms of game time a frame, shared among the seats, while skipping to the end
_LONGEST_SKIP = 20 * 60_000


class MatchScene(Scene):
    def __init__(self, context: Context, new_round: Callable[[], Round], first_to: int = 0) -> None:
        self._context = context
        self._new_round = new_round
        self._series = Series(first_to) if first_to else None  # as the round began
        first = new_round()
        self._prefixes = PREFIXES[len(first.players)]
        self._read_keys()
        self._thinker = BackgroundThinker() if context.background_bots else None
        self._begin(first, 3 * COUNT)

    def _read_keys(self) -> None:
        preferences = self._context.preferences
        self._bindings = [preferences.section(f"{prefix}keys") for prefix in self._prefixes]
        self._controls = [controls_of(preferences, prefix) for prefix in self._prefixes]

    def _begin(self, round: Round, wait: int) -> None:
        self._round, self.match = round, round.match
        self._series = self._series and self._series.before(round.match.setup.seats)
        self._runner = Runner(round.catalog, round.match, round.players)
        self._runner.thinker = self._thinker or BotTask.run
        self._viewer = RoundViewer(
            self._context, round.match.seats, round.players, lambda _: round.match.time
        )
        self._ghost = round.ghost and viewer_of(
            self._context, cast("Match", round.ghost.game).seats[round.ghost.game.setup.viewpoint]
        )
        self._splits = splits_for(round.match, self._context.archive) if round.counts else None
        self._start = max(round.match.setup.start, round.match.time)
        self._reading = self._start - wait
        self._stopwatch = Stopwatch(self._reading)
        self._ended_at: int | None = None
        self._skip_until: int | None = None
        self._kept = not round.counts
        self._news: list[Text] = []  # of the player's best
        self._warnings: list[str] = []  # about storing the round, until they have been shown
        self.screen = None
        for seat, controls in zip(round.players, self._controls, strict=True):
            for key in controls.held():
                self._runner.send(self._reading, seat, key)

    def rematch(self, wait: int = 3 * COUNT) -> None:
        """The next round. One that is given up takes its match with it, or no round would ever be lost."""
        self._leave_round()
        if self._series is not None:
            played_out = self.match.over or isinstance(self.screen, ResultsScreen)
            self._series = self._series_now() if played_out else Series(self._series.first_to)
        self._begin(self._new_round(), wait)

    def _series_now(self) -> Series | None:
        return self._series and self._series.after(self.match)

    def help(self) -> Screen | None:
        return None if isinstance(self.screen, ResultsScreen) else how_to_play(help_pages(self._context))

    def close(self) -> None:
        self._leave_round()
        self.abandon()

    def abandon(self) -> None:
        self._runner.close()
        if self._thinker is not None:
            self._thinker.close()

    @property
    def game_keys(self) -> frozenset[str]:
        return frozenset(key for controls in self._controls for key in controls.keys)

    def key(self, event: KeyEvent) -> Request | None:
        pressed = event.stroke is not Stroke.RELEASE
        if pressed and event.key == "enter" and not self._playing:
            self._skip_until = self.match.time + _LONGEST_SKIP
            self._runner.thinker = BotTask.run
        elif any(event.key in controls.keys for controls in self._controls):
            for seat, controls in zip(self._round.players, self._controls, strict=True):
                if key := controls.translate(event):
                    self._show(self._runner.send(self._stopwatch.read(event.time), seat, key))
        elif pressed and event.key in PAUSE_KEYS:
            self.pause(event.time)
        elif pressed and event.key in RESTART_KEYS and len(self._controls) == 1:
            self._restart_key(event.time)
        return None

    def _restart_key(self, now: int) -> None:
        """One stray key must not throw a match's score away, so then this only points at Restart."""
        if self._series is None or not self._series.rounds:
            self.rematch(COUNT)
            return
        self.pause(now)
        if isinstance(self.screen, PauseScreen):
            self.screen.selected = 1

    def release_keys(self, now: int) -> None:
        for seat, controls in zip(self._round.players, self._controls, strict=True):
            for key in controls.release_all():
                self._runner.send(self._stopwatch.read(now), seat, key)

    def pause(self, now: int) -> None:
        if self.screen is None:
            self.release_keys(now)
            self._stopwatch.stop(now)
            if self.match.over:
                self._show_results()
            else:
                self.screen = PauseScreen(
                    self.resume,
                    self.rematch,
                    settings=self._context.settings_screen,
                    reopened=self._follow_settings,
                )

    def _follow_settings(self) -> None:
        self._read_keys()
        self._viewer.follow_settings()

    def frame(self, room: Room, now: int) -> Frame:
        if self.screen is None:
            self._advance(now)
        if isinstance(self.screen, ResultsScreen):
            return page_frame(self.screen.view(), room)
        match, players = self.match, self._round.players
        banners = [self._banner(seat) for seat in players]
        placed = self._viewer.lay_out(room, now, banners, self._amended, self._ghost_board())
        placed = with_wins(placed, self._series_now(), match.setup.seats)
        if self.screen is not None:
            if self._round.counts and is_timed(match):  # a pause is no time to study the stack
                placed = without_pieces(placed)
            return page_frame(self.screen.view(), room, placed, self._viewer.lively)
        # Waking at a player's own deadline shows an auto-shift when it happens, not at the next frame.
        wake = (
            None if match.over else self._stopwatch.when(min(match.seats[seat].deadline for seat in players))
        )
        return Frame([*placed, footer(room, self._hints())], animated=True, wake=wake)

    def _amended(self, view: SeatView) -> SeatView:
        view = with_score(view, self._series_now(), self.match.setup.seats)
        return with_tip(self._context, self._splits.shown_in(view) if self._splits else view)

    @property
    def _playing(self) -> bool:
        return any(self.match.seats[seat].playing for seat in self._round.players)

    def _ghost_board(self) -> list[Board]:
        if not (self._round.ghost and self._ghost):
            return []
        self._round.ghost.seek(self.match.time)
        return [replace(self._ghost.board(self.match.time), name="Your best")]

    def _advance(self, now: int) -> None:
        match = self.match
        self._stopwatch.start(now)
        self._reading = self._stopwatch.read(now)
        if self._skip_until is None:
            self._show(self._runner.advance(self._reading))
            if match.over and self._ended_at is None:
                self._ended_at = now
                self._keep()  # before the verdict is drawn
            done = self._ended_at is not None and now >= self._ended_at + LINGER
        else:
            self._runner.advance(match.time + _SKIP_STEP // len(match.seats))
            done = match.over or match.time >= self._skip_until
        if done:
            self._show_results()

    def _show(self, events: list[Event]) -> None:
        self._viewer.notice(events, self.match.referee.take_attacks())
        if self._splits:
            self._splits.notice(events)

    def _keep(self) -> None:
        """Stores the game once, unless it had not begun."""
        match, archive = self.match, self._context.archive
        if self._kept or not (match.over or any(match.seats[seat].pieces for seat in self._round.players)):
            return
        self._kept = True
        match.close()
        record, self._warnings = archive.keep(match)
        best = archive.best(record.mode, record.variant)
        if is_worth_telling(best, match):
            self._news = news_of(archive, record, partial(gap_between, match.mode.best, record))

    def _leave_round(self) -> None:
        self._runner.close()
        self._keep()
        self._context.warnings += self._warnings
        self._warnings = []

    def _show_results(self) -> None:
        for controls in self._controls:
            controls.release_all()
        self._keep()
        warnings, self._warnings = [*self._warnings, *map(logged, self._runner.bot_failures[:1])], []
        match, tape = self.match, Tape.of(self.match, self._round.since)
        result, (heading, seat) = match.result(), verdict_of(match, self._round.players)
        headline, figures = (
            headline_of(match, result, seat, heading.tone),
            figures_of(result, seat, match.rules),
        )
        offer, seats = "rematch" if len(result.seats) > 1 else "play again", match.setup.seats
        if series := self._series_now():
            heading, headline = headings_of(series, seats[seat], seats, heading)
            offer = "new match" if series.winners else "next round"
        table = table_of(result, seat, list(map(series.wins_of, seats)) if series else ())
        above = heading, headline, *self._news, *figures, *graph_of(tape, seat)
        words = Text(f"{summary(result, seat)} Seed {result.seed}", Tone.QUIET, centred=True)
        below, others = (words, *warning_texts(warnings)), offers_for(self._context, tape, seat)
        self.screen = ResultsScreen(above, table, below, self.rematch, offer, others)

    def _banner(self, seat: int) -> Banner | None:
        match = self.match
        if self.screen is not None:
            return None
        if banner := countdown(self._reading, self._start):
            return banner
        if (outcome := match.referee.outcome(seat)) is not Outcome.UNFINISHED and match.over:
            return Banner(*VERDICTS[outcome])
        return None if match.seats[seat].playing else Banner("Out", Tone.BAD)

    def _hints(self) -> tuple[tuple[str, str], ...]:
        if not self._playing:
            return ("Enter", "skip to the results"), ("Esc", "pause")
        if len(self._bindings) > 1:
            return split_hints(self._bindings, self.match.rules)
        return play_hints(self._bindings[0], self.match.rules, self._context.taps_only)

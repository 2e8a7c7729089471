"""Live splits: how a timed game stands against the player's best."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import InputError
from tetrarium.core.game import Outcome
from tetrarium.stacker.review.tape import Tape
from tetrarium.stacker.rules.events import Event, Lock
from tetrarium.stacker.sim.match import Match
from tetrarium.stacker.sim.view import SeatViewer
from tetrarium.storage.archive import Archive, variant_of
from tetrarium.storage.replays import open_replay
from tetrarium.views.arena import SeatView
from tetrarium.views.widgets import Counter, Tone

from .bests import is_timed

_LONGEST_LOG = 20_000  # inputs; a longer best would hold up the start


class _Pace(NamedTuple):
    """Each time at which the best game got further, and how far it had then got."""

    times: list[int]
    counts: list[int]


class Splits:
    """In a race, the time at each step towards the goal. Against the clock, the count at each lock."""

    def __init__(self, match: Match, pace: _Pace) -> None:
        self._match, self._pace = match, pace
        self._viewer = SeatViewer(match.seats[0])
        self._locked_at: int | None = None  # since the counter was made
        self._count = 0
        self._counter = Counter("Split", "-", Tone.QUIET)

    def notice(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Lock) and event.seat == 0:
                self._locked_at = event.t

    def shown_in(self, view: SeatView) -> SeatView:
        if self._locked_at is not None:
            self._split(self._locked_at, _count_of(self._match, self._viewer))
            self._locked_at = None
        return replace(view, counters=(*view.counters[:1], self._counter, *view.counters[1:]))

    def _split(self, time: int, count: int) -> None:
        times, counts = self._pace
        if self._match.mode.best != "fastest":
            ahead = count - counts[bisect_right(times, time) - 1]
            self._counter = Counter("Split", f"{ahead:+,}", Tone.GOOD if ahead >= 0 else Tone.BAD)
        elif self._count < count <= counts[-1]:
            self._count, behind = count, time - times[bisect_left(counts, count)]
            self._counter = Counter("Split", f"{behind / 1000:+.2f}", Tone.GOOD if behind <= 0 else Tone.BAD)


def splits_for(match: Match, archive: Archive) -> Splits | None:
    """None unless one player plays against the clock, and their best's replay can be read."""
    if len(match.seats) > 1 or match.mode.best == "longest" or not is_timed(match):
        return None
    catalog, mode = match.catalog, match.mode
    best = archive.best(catalog.full_name(mode), variant_of(catalog, mode, match.setup.options))
    if best is None or (mode.best == "fastest" and best.outcome != Outcome.WON):
        return None
    pace = (path := archive.replay_file(best)) and _pace_of(path, catalog)
    return Splits(match, pace) if pace else None


@lru_cache(maxsize=1)  # a restart must not wait
def _pace_of(path: Path, catalog: Catalog) -> _Pace | None:
    try:
        playback = open_replay(path, catalog)
    except InputError:
        return None
    if not isinstance(match := playback.game, Match) or len(playback.log) > _LONGEST_LOG:
        return None
    viewer, pace = SeatViewer(match.seats[0]), _Pace([match.time], [0])
    for step in Tape(match, playback.log, playback.end).steps(match, 0):
        if any(isinstance(event, Lock) for event in step.events):
            count = _count_of(match, viewer)
            if count > pace.counts[-1]:
                pace.times.append(match.time)
                pace.counts.append(count)
    return pace


def _count_of(match: Match, viewer: SeatViewer) -> int:
    """What the mode ranks by or, in a race, how far its goals' meters have filled."""
    seat = match.seats[0]
    if match.mode.best != "fastest":
        return int(getattr(seat.stats, match.mode.best))
    goals = [goal.filled for goal in viewer.view(match.time).goals if goal.tone is Tone.GOOD]
    return sum(goals) if goals else seat.lines

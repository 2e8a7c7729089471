"""The ways in which a round comes to be played: afresh, against a ghost, or from the middle of a replay."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tetrarium.core.catalog import Catalog
from tetrarium.core.game import fresh_seed
from tetrarium.core.machine import Recording
from tetrarium.stacker.review.tape import Tape
from tetrarium.stacker.rules.handling import Handling
from tetrarium.stacker.rules.inputs import Action, Key
from tetrarium.stacker.rules.setup import line_up
from tetrarium.stacker.sim.match import Match, stacker_mode
from tetrarium.storage.playback import Playback
from tetrarium.storage.replays import open_replay
from tetrarium.views.screen import Play
from tetrarium.views.strokes import Stroke

from ...context import Context
from .settings import seats_of


@dataclass(frozen=True)
class Round:
    catalog: Catalog
    match: Match
    players: tuple[int, ...]  # the seats that people play
    counts: bool = True  # for the records
    ghost: Playback | None = None
    since: Match | None = None  # as it was taken over; its log before that was played with other handling


def fresh_round(context: Context, request: Play, counts: bool = True, ghost: Playback | None = None) -> Round:
    catalog = context.catalog
    mode = stacker_mode(catalog, request.mode)
    seed = fresh_seed() if request.seed is None else request.seed
    setup = line_up(catalog, mode, seed, request.options, partial(seats_of, context.preferences))
    context.require_unlocked(mode)
    players = tuple(index for index, seat in enumerate(setup.seats) if not seat.opponent)
    return Round(catalog, Match(catalog, setup), players, counts, ghost)


def ghost_race(context: Context, path: Path) -> Round:
    """The replay's mode, options and pieces, with its player's board running alongside."""
    ghost = open_replay(path, context.catalog)
    request = Play(context.catalog.name(ghost.game.mode), ghost.game.setup.options, ghost.game.setup.seed)
    return fresh_round(context, request, ghost=ghost)


def taken_over(catalog: Catalog, watched: Match, seat: int, handling: Handling | None = None) -> Round:
    """With the handling of the person who takes over, in place of the replay's."""
    seats = list(watched.setup.seats)
    seats[seat] = replace(seats[seat], handling=handling or seats[seat].handling)
    setup = replace(watched.setup, seats=tuple(seats), online=False, viewpoint=0)
    match = Match(catalog, setup, watched.revision)
    match.restore(watched.snapshot())
    for index in range(len(match.seats)):  # the replay will never let go of what was held
        for action in Action:
            match.apply(index, Key(action, Stroke.RELEASE))
    return Round(catalog, match, (seat,), counts=False, since=match.copy())


def playback_of(tape: Tape) -> Playback:
    return Playback(tape.first.copy(), Recording(tape.first.setup, tape.log, tape.end))

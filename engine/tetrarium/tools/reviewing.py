"""Gets a review ready from a replay's file."""

import os
from pathlib import Path

from ..core.catalog import Catalog
from ..core.errors import InputError, quoted
from ..core.machine import blaming, play_through
from ..stacker.review.reviewer import SEARCH, Reviewer
from ..stacker.review.tape import Tape
from ..stacker.rules.bot import Bot
from ..stacker.sim.match import Match
from ..storage.replays import read_replay, require_recorded_end

THREADS = min(4, os.cpu_count() or 1)  # past these, the searches wait for the reading of the game


def reviewer_of(path: Path, catalog: Catalog, seat: int | None, bot: str = SEARCH) -> Reviewer:
    """By default for the seat of the player whose replay it is."""
    judge = None if bot == SEARCH else catalog.get(Bot, bot)
    replay, match = read_replay(path, catalog)
    if not isinstance(match, Match):
        raise InputError(f"{path} is not a game of falling blocks, so it cannot be reviewed")
    seat = match.setup.viewpoint if seat is None else seat
    if not 0 <= seat < len(match.seats):
        raise InputError(f"--seat must be from 0 to {len(match.seats) - 1} for {path}, not {quoted(seat)}")
    with blaming(catalog, replay.machine):
        play_through(match, replay.recording)
        require_recorded_end(path, replay, match)
    return Reviewer(Tape.of(match), seat, THREADS, judge)

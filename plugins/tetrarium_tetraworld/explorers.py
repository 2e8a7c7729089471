"""Two bots that play by the player's moves, on the player's knowledge."""

from __future__ import annotations

import dataclasses

import tetrarium
from tetrarium import Explorer, Move


def explore(known: tetrarium.Knowledge) -> int:
    move = tetrarium.careful_move(known)
    return Move.RESIGN if move is None else move


def explore_recklessly(known: tetrarium.Knowledge) -> int:
    return explore(dataclasses.replace(known, creatures=()))


EXPLORERS = (
    Explorer("explorer", explore, description="Gathers the gold with care, on what a player would know."),
    Explorer("reckless", explore_recklessly, description="Explores as if there were no creatures."),
)

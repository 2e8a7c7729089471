"""No legal rule pack or options can make a seat work without bound."""

import pytest

from support.scenarios import built_in_catalog, events, play
from tetrarium.core.machine import Recording, play_through
from tetrarium.plugins.packs import parse_pack
from tetrarium.stacker.rules.setup import SeatSetup, Setup
from tetrarium.stacker.sim.match import Match

ENDLESS = """
[piece_sets.bar.shapes]
I = {{ box = "..../####/..../...." }}
[rotation_systems.floor]
spawn_row = 0
kicks."*" = [[0, 0]]
[lock_rules.hasty]
delay = {delay}
[modes.mine]
title = "Endless"
settings = {{ pieces = "bar", width = 4, rotation = "floor", locking = "hasty" }}
"""


def seat_after(pack, until, revision=2):
    catalog = built_in_catalog().copy()
    catalog.add("pack", parse_pack(pack, "pack.toml"))
    match = Match(catalog, Setup("mine", 1, {}, (SeatSetup(""),)), revision)
    play_through(match, Recording(match.setup, [], until))
    return match.result().seats[0]


@pytest.mark.parametrize(
    ("delay", "revision", "most"), [(0, 2, 130), (1, 2, 130), (40, 2, 260), (0, 1, 6300)]
)
def test_pieces_that_lock_themselves_too_fast_end_the_round(delay, revision, most):
    seat = seat_after(ENDLESS.format(delay=delay), 3_600_000, revision)
    assert seat.reason == 'Stopped: lock rule "hasty" of plugin pack locks pieces too fast'
    assert seat.pieces <= most


def test_pieces_may_lock_themselves_as_fast_as_the_fastest_bot_plays():
    seat = seat_after(ENDLESS.format(delay=100), 60_000)
    assert (seat.reason, seat.pieces) == ("", 600)


def test_keys_are_not_counted():
    report = play(
        {"board": [], "queue": "I" * 500, "inputs": [[0, "hard_drop"]] * 500},
        options={"width": 4, "gravity": 0},
        until=1,
    )
    assert len(events(report, "lock")) == 500


def test_a_heap_of_parts_that_wake_ends_the_round():
    parts = ", ".join(['{ id = "keep-pace", grace = 1000000 }'] * 16)
    pack = f'[modes.mine]\ntitle = "M"\nsettings.gravity = 0\nparts = [{parts}]'
    assert seat_after(pack, 60_000).reason == 'Stopped: part "keep-pace" of plugin core wakes too often'


def test_garbage_that_never_rises_does_not_pile_up_for_ever():
    pack = """
    [garbage_rules.never]
    on_lock = true
    [modes.mine]
    title = "M"
    settings = { gravity = 0, garbage = "never" }
    parts = [{ id = "timed-garbage", every = 100 }]
    """
    seat = seat_after(pack, 3_600_000)
    assert seat.reason == 'Stopped: garbage rule "never" of plugin pack keeps too many attacks waiting'
    assert seat.received == 2001

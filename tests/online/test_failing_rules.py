"""Rules that fail, or ask for too much work, end one round. The room, its members and the server go on."""

import pytest

from support.network import Network
from support.servers import serving
from tetrarium.online.protocol.messages import Readiness
from tetrarium.plugins.loader import load_plugins
from tetrarium.stacker.rules.inputs import Action, Key

FAILING = """
from dataclasses import dataclass
from tetrarium import InputError, Lock, Part, StackerMode, hookimpl

@dataclass(frozen=True)
class Fuse(Part):
    def judge(self, round):
        round.set_alarm(1000)
        assert round.time < 1000

@dataclass(frozen=True)
class Mine(Part):
    def react(self, seat, event):
        if isinstance(event, Lock):
            raise %s("stepped on")

@hookimpl
def tetrarium_modes():
    return [StackerMode("bomb", "Bomb", parts=[Fuse()]), StackerMode("mine", "Mine", parts=[Mine()])]
"""

# Each piece clears its row in the millisecond in which it spawns.
ENDLESS = """
piece_sets.bar.shapes.I = { box = "..../####/..../....", colour = "#38d6f0" }
rotation_systems.floor = { spawn_row = 0, kicks."*" = [[0, 0]] }
lock_rules.at-once = { delay = 0, resets = 0 }
[modes.endless]
title = "Endless"
settings = { pieces = "bar", width = 4, rotation = "floor", locking = "at-once", randomizer = "bag" }
"""


def test_a_pack_that_asks_for_work_without_end_ends_its_round_with_the_rules_name():
    network = Network()
    others = network.gather(network.join("ana"), network.join("kata"))
    players = network.gather(
        network.join("up"), network.join("down"), room="other", mode="endless", pack=ENDLESS
    )
    for remote in players:
        remote.client.set_readiness(Readiness(ready=True))
    network.start(*others)
    network.until(lambda: all(remote.rounds for remote in players), limit=5000)
    assert all(
        "at-once" in seat.reason for remote in players for seat in remote.rounds[0].match.result().seats
    )
    assert others[0].client.round.playing


@pytest.mark.parametrize(
    ("mode", "error", "cause"),
    [
        ("bomb", "KeyError", "part Fuse"),
        ("mine", "KeyError", "part Mine"),
        ("mine", "InputError", "stepped on"),
    ],
)
def test_everyone_in_the_room_is_told_once_and_can_play_again(drop_in, mode, error, cause):
    drop_in("failing.py", FAILING % error)
    network = Network(catalog=load_plugins().catalog)
    others = network.gather(network.join("ana"), network.join("kata"))
    *players, watcher = room = network.gather(
        network.join("up"), network.join("down", delay=80), network.join("eye"), room="other", mode=mode
    )
    watcher.client.set_readiness(Readiness(watching=True))
    network.start(*others, *players)
    players[0].client.round.press(Key(Action.HARD_DROP), players[0].now)
    network.run(2000)
    for remote in room:
        client = remote.client
        assert (remote.failure, remote.rounds, client.round, client.room.room) == (None, [], None, "other")
        assert cause in client.halted
        assert remote.notices == client.halted
    assert others[0].client.round.playing
    network.start(*players)


def test_rules_that_fail_on_one_client_alone_cost_only_its_seat(drop_in):
    plugin = drop_in("failing.py", FAILING % "KeyError")
    broken = load_plugins().catalog
    plugin.write_text(FAILING.replace("raise %s", "str"))
    network = Network(catalog=load_plugins().catalog)
    up, ana = network.gather(network.join("up", catalog=broken), network.join("ana"), mode="mine")
    network.start(up, ana)
    up.client.round.press(Key(Action.HARD_DROP), up.now)
    network.until(lambda: ana.rounds)
    assert ("part Mine" in up.client.halted, up.failure, ana.client.halted) == (True, None, "")
    network.start(up, ana)


def test_a_bot_ends_with_the_message(drop_in, process):
    drop_in("failing.py", FAILING % "KeyError")
    with serving() as server:
        done = process("join", server.url, "--bot", "greedy", "--mode", "mine", "--players", 1)
        assert (done.status, done.err.count("\n"), "part Mine" in done.err, server.poll()) == (
            1,
            1,
            True,
            None,
        )

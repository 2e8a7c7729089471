"""Changed messages, into a real hub and from it into a real client, in the middle of a real visit."""

import logging
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import pytest

from fuzz.mutation import changed_bytes, mutated
from support.network import Network
from tetrarium.core.characters import is_plain
from tetrarium.online.protocol.messages import Readiness, Remove, Resign, RoomForm, Say, Start
from tetrarium.plugins.loader import load_plugins
from tetrarium.storage.replays import encode_replay

PACK = """
garbage_rules.quick = { delay = 0, interval = 0 }
[modes.narrows]
title = "Narrows"
settings = { width = 5, garbage = "quick", attack = "heavy" }
"""
CHARTERS = [
    RoomForm("teams", {"width": "4", "attack": "heavy"}, fill=3, bpm_limit=600),
    RoomForm("free-for-all", {"width": "4", "parts": "timed-garbage", "timed-garbage.every": "500"}),
    RoomForm("narrows", pack=PACK),
]
WORDS = (
    "ana up den Hello Enter Leave Start Resign Begin Halt Verdict Outside Elsewhere Offer Correction Entered"
)
WORDS += " teams cheese survivor practice tetraworld greedy idle parts width gravity previews puzzles T I cultris core"
UP = [
    "Hello",
    "Browse",
    "Enter",
    "Enter",
    "Enter",
    "Readiness",
    "Say",
    "Start",
    "Remove",
    "Moves",
    "Moves",
    "Resign",
]
DOWN = [
    "Welcome",
    "Lobby",
    "Entered",
    "Roster",
    "Said",
    "Begin",
    "Begin",
    "Relay",
    "Relay",
    "Relay",
    "Verdict",
]


class Case(NamedTuple):
    seed: int
    room_form: RoomForm
    kind: str  # of the messages to change
    chance: float  # that each of them is


class Meddler:
    """Stands in one direction of a client's every connection."""

    def __init__(self, case):
        self.case, self.random, self.sent = case, Random(case.seed), []

    def __call__(self, data):
        if not isinstance(data, bytes) or (message := msgspec.msgpack.decode(data))[0] != self.case.kind:
            return data
        if self.random.random() > self.case.chance:
            return data
        words = WORDS.split()
        if len(message) == 1 or self.random.random() < 0.05:
            data = changed_bytes(self.random, data, words)
        else:
            data = msgspec.msgpack.encode([message[0], *mutated(self.random, message[1:], words)])
        self.sent.append(data)
        return data


def case_of(kinds):
    def make(random):
        kind = random.choice(kinds)
        chance = random.choice([0.03, 0.2] if kind in ("Moves", "Relay") else [0.5, 1, 1])
        return Case(random.getrandbits(32), random.choice(CHARTERS), kind, chance)

    return make


def visit(network, ana, kata, room_form):
    """The lobby, a room, chat, a round in which `ana` loses her connection, and its end."""
    network.run(100)
    ana.client.enter("den", "word", room_form)
    network.run(100)
    kata.client.enter("den", "word", room_form)
    network.run(100)
    for request in (Say("hi"), Readiness(team=1), Remove("up")):
        ana.client.send(request)
    kata.client.set_readiness(Readiness(ready=True))
    network.run(100)
    ana.client.send(Start())
    network.run(4500)
    ana.wire.cut()
    network.run(1200)
    ana.client.send(Resign())
    kata.client.send(Resign())
    network.run(300)


@pytest.fixture
def meddled(caplog):
    """Plays a case. Every failure that a client or the hub's log shows must be one that was foreseen."""
    catalog = load_plugins().catalog

    def play(case, upward):
        caplog.clear()
        network, meddler = (
            Network(case.seed, catalog=catalog, step=50, database=Path(":memory:")),
            Meddler(case),
        )
        ana, kata = (
            network.join("ana", "greedy", 600, spawn_turns={"T": 1}),
            network.join("kata", "greedy", 600),
        )
        ana.rewrite_up, ana.rewrite_down = (meddler, None) if upward else (None, meddler)
        try:
            with closing(network):
                visit(network, ana, kata, case.room_form)
            for round in ana.rounds:
                round.match.result(), encode_replay(round.match, "")
            assert not [each.exc_info or each.msg for each in caplog.records if each.levelno >= logging.ERROR]
            assert is_plain(f"{ana.failure} {ana.client.refusal} {ana.notices} {kata.notices}")
            assert (kata.failure, kata.client.halted) == (None, "") or "someone else" in str(kata.failure)
        except BaseException as error:
            error.add_note(f"the changed messages: {meddler.sent!r:.3000}")
            raise
        return "played" if ana.rounds and meddler.sent else "ended" if meddler.sent else "unchanged"

    return play


def test_messages_to_a_server(fuzz, meddled):
    outcomes = fuzz(case_of(UP), lambda case: meddled(case, upward=True), cases=30)
    assert min(outcomes["played"], outcomes["ended"]) > outcomes.total() / 20


def test_messages_to_a_client(fuzz, meddled):
    outcomes = fuzz(case_of(DOWN), lambda case: meddled(case, upward=False), cases=30)
    assert min(outcomes["played"], outcomes["ended"]) > outcomes.total() / 20

"""Many rounds over a bad network: whoever saw a round saw the one that the server stored."""

import json
import os
import re
import sqlite3
from collections import Counter
from contextlib import closing

import msgspec
import pytest

from support.network import Network
from tetrarium.online.protocol.messages import Readiness
from tetrarium.stacker.rules.handling import Handling
from tetrarium.stacker.rules.inputs import CODED_KEYS, Incoming
from tetrarium.storage.replays import verify_replay, write_replay

ROUNDS = int(os.environ.get("TETRARIUM_ROUNDS", "9"))  # in each room; raise it for a long check
# Narrow, low fields and handicaps keep each round to seconds.
CHARTERS = [
    {"mode": "free-for-all", "options": {"width": "4"}},
    {
        "mode": "free-for-all",
        "options": {"width": "5", "garbage": "instant", "opponent_bpm": "200"},
        "fill": 5,
    },
    {"mode": "free-for-all", "options": {"width": "4", "rotation": "srs", "hold": "on"}, "bpm_limit": 60},
    {"mode": "teams", "options": {"width": "4"}},
    {
        "mode": "teams",
        "options": {"width": "4", "teams": "3", "opponent_bot": "idle", "gravity": "50"},
        "fill": 5,
    },
    {"mode": "cheese", "options": {}},
    {"mode": "survivor", "options": {"width": "4", "gravity": "100"}},
    {"mode": "slowest-link", "options": {"width": "4"}},
    {"mode": "free-for-all", "options": {"parts": "clear-lines", "clear-lines.lines": "12"}},
    {
        "mode": "free-for-all",
        "options": {"parts": "protect", "opponent_bot": "idle", "gravity": "10"},
        "fill": 4,
    },
]


def misbehave(network, remote):
    chance = network.random
    match chance.randrange(1000):
        case 0 | 1:
            remote.wire.stalled_until = network.now + chance.randint(100, 4000)
        case 2:
            remote.wire.cut()
            remote.offline_until = network.now + chance.randint(0, 3000)
        case 3 if chance.random() < 0.2:
            remote.wire.cut(noticed=False)
        case 4 | 5:
            remote.wire.delay = remote.delay = chance.randint(0, 300)


def table(result):
    return sorted(result["seats"], key=lambda seat: seat["name"]), result["time"], result["seed"]


@pytest.mark.parametrize(("seed", "room_form"), list(enumerate(CHARTERS)), ids=lambda value: str(value)[:30])
def test_clients_watchers_and_replays_agree_with_the_server(seed, room_form, tmp_path):
    network = Network(seed, step=50)
    chance = network.random
    masher = network.join("masher", delay=150, jitter=80, handling=Handling(das=40, arr=0, soft_drop=5))
    players = [
        masher,
        network.join("near", "greedy", 300, spawn_turns={"T": 2}),
        network.join("far", "greedy", 240, delay=300, jitter=40),
    ]
    watcher = network.join("watcher", delay=80, jitter=200)
    everyone = network.gather(*players, watcher, least=3, **room_form)
    while any(len(remote.rounds) < ROUNDS for remote in players):
        network.run(50)
        for remote in everyone:
            assert (remote.failure, remote.client.refusal) == (None, "")
            misbehave(network, remote)
            if network.now % 500 == 0:
                assert not re.search("differs|ahead|order|offered|hash", remote.notices)
                remote.client.send(Readiness(ready=remote is not watcher, watching=remote is watcher))
        for _ in range(chance.randrange(3) if masher.client.round else 0):
            masher.client.round.press(chance.choice(CODED_KEYS), masher.now - chance.randrange(50))

    with closing(sqlite3.connect(network.database)) as database:
        stored = [json.loads(result) for (result,) in database.execute("SELECT result FROM rounds")]
    by_hash = {result["hash"]: result for result in stored}
    seen = Counter()
    for remote in everyone:
        for number, round in enumerate(remote.rounds):
            result = json.loads(msgspec.json.Encoder(decimal_format="number").encode(round.match.result()))
            assert table(result) == table(by_hash[result["hash"]])
            assert not any(seat["reason"].startswith("Put out: you") for seat in result["seats"])
            if remote is not watcher:
                assert result["seats"][0]["name"] == remote.client.name
            if remote is players[number % 3]:
                write_replay(tmp_path / "round.replay", round.match)
                assert (
                    verify_replay(tmp_path / "round.replay", network.catalog).result() == round.match.result()
                )
            seen.update(
                corrections=round.corrections,
                garbage=sum(isinstance(e.input, Incoming) for e in round.match.log),
            )
    assert len(watcher.rounds) >= ROUNDS - 3
    assert seen["corrections"] > 0
    assert seen["garbage"] > 0 or room_form["mode"] in ("cheese", "survivor")

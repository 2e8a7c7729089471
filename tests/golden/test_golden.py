"""Recorded games that must play for good, and between them use everything built in that decides play.

After adding a spec or a revision, record a game of it here: `tetrarium run MODE --record FILE`.
"""

from functools import cache
from pathlib import Path

import pytest

from support.sealed import body_of
from tetrarium import Machine
from tetrarium.core.catalog import pin_of
from tetrarium.core.machine import machine_of
from tetrarium.plugins.loader import load_plugins, load_sources
from tetrarium.plugins.sources import built_in_sources, source_at
from tetrarium.storage.replays import open_replay, verify_replay

HERE = Path(__file__).parent
GOLDEN = sorted(HERE.rglob("*.replay"))
# Bots only press keys, and a replay holds the keys.
DECIDE_NOTHING = {"bot", "roguelike bot", "theme", "frontend", "screen", "command", "presenter"}


@cache
def installed():
    wisps = source_at(HERE.parent.parent / "plugins" / "examples" / "wisps.py")
    return load_sources([*built_in_sources(), wisps]).catalog


@cache
def game_in(path):
    return open_replay(path, installed()).game


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_golden_game_gives_its_recorded_result(path):
    assert verify_replay(path, installed()).digest() == body_of(path)["hash"]


def test_every_revision_of_every_built_in_spec_has_a_golden_game():
    loaded = load_plugins(third_party=False)
    specs = [spec for plugin in loaded.plugins for spec in loaded.catalog.offered_by(plugin.source.name)]
    needed = {pin_of(spec) for spec in specs if spec.kind not in {*DECIDE_NOTHING, "machine"}}
    assert sorted(needed - {pin for path in GOLDEN for pin in game_in(path).pins}) == []


def test_every_revision_of_every_machine_has_a_golden_game():
    machines = load_plugins(third_party=False).catalog.all(Machine)
    played = {(machine_of(game.catalog, game.mode).id, game.revision) for game in map(game_in, GOLDEN)}
    assert played == {(machine.id, number + 1) for machine in machines for number in range(machine.revision)}

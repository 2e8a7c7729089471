"""Recorded games that must play for good, and between them use everything built in that decides play.

After adding a spec or a revision, record a game of it here: `tetrarium run MODE --replay FILE`.
"""

from functools import cache
from pathlib import Path

import pytest

from tetrarium.core.catalog import pin_of
from tetrarium.plugins.loader import load_plugins, load_sources
from tetrarium.plugins.sources import built_in_sources, source_at
from tetrarium.roguelike.setup import MACHINE_REVISION as ROGUELIKE_REVISION
from tetrarium.stacker.rules.revisions import REVISIONS
from tetrarium.storage.replays import Replay, RunReplay, open_replay, read_replay, verify_replay

HERE = Path(__file__).parent
GOLDEN = sorted(HERE.rglob("*.replay"))
# Bots only press keys, and a replay holds the keys.
DECIDE_NOTHING = {"bot", "roguelike bot", "theme", "frontend", "screen", "command"}


@cache
def installed():
    wisps = source_at(HERE.parent.parent / "plugins" / "examples" / "wisps.py")
    return load_sources([*built_in_sources(), wisps]).catalog


def pins_of(path):
    replay = read_replay(path)
    if isinstance(replay, Replay):  # the first release's files do not list a mode's inline parts
        return open_replay(path, installed())[2].rules.pins
    return [pin._replace(id=f"{plugin}:{pin.id}") for pin, plugin in replay.specs]


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_golden_game_gives_its_recorded_result(path):
    assert verify_replay(path, installed()).digest() == read_replay(path).hash


def test_every_revision_of_every_built_in_spec_has_a_golden_game():
    specs = load_plugins(third_party=False).catalog.every_revision()
    needed = {pin_of(spec) for spec in specs if spec.kind not in DECIDE_NOTHING}
    assert sorted(needed - {pin for path in GOLDEN for pin in pins_of(path)}) == []


@pytest.mark.parametrize(
    ("kind", "revisions"), [(Replay, set(REVISIONS)), (RunReplay, set(range(1, ROGUELIKE_REVISION + 1)))]
)
def test_every_revision_of_a_machine_has_a_golden_game(kind, revisions):
    replays = [replay for replay in map(read_replay, GOLDEN) if isinstance(replay, kind)]
    assert {replay.machine_revision for replay in replays} == revisions

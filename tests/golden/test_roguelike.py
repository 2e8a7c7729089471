"""A save goes on under the rules that it began with. Each has a replay beside it, of the same game played on."""

import shutil
from pathlib import Path

import pytest

from support.scenarios import built_in_catalog
from support.sealed import body_of
from tetrarium.storage.saves import SaveSlot

SAVES = sorted(Path(__file__).parent.rglob("*.save"))


def resumed(folder):
    slot = SaveSlot(folder, "tetraworld")
    run = slot.load(built_in_catalog())
    return slot, run


@pytest.mark.parametrize("save", SAVES, ids=lambda path: path.stem)
def test_a_half_played_save_is_resumed_saved_again_and_ends_with_its_replays_hash(save, tmp_path):
    shutil.copy(save, tmp_path / "tetraworld.save")
    replay = body_of(save.with_suffix(".replay"))
    slot, run = resumed(tmp_path)
    assert 0 < len(run.history) < len(replay["moves"]) - 20
    for move in replay["moves"][len(run.history) :][:20]:
        run.act(move)
    slot.save(run)
    slot.close()
    slot, run = resumed(tmp_path)
    slot.close()
    for move in replay["moves"][len(run.history) :]:
        run.act(move)
    assert (run.revision, run.digest()) == (replay["machine_revision"], replay["hash"])

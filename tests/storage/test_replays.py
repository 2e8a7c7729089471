import dataclasses
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.scenarios import built_in_catalog
from support.sealed import body_of
from support.shell import Player
from tetrarium import ClearLines, InputError, Mode
from tetrarium.files import sealing
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.stacker.rules.part import PartSpec
from tetrarium.stacker.rules.revisions import MACHINE_REVISION
from tetrarium.storage.replays import (
    FORMAT,
    open_replay,
    verify_replay,
    write_replay,
)
from tetrarium.views.widgets import Board
from tetrarium_shell.games.stacker.rounds import ghost_race, taken_over

SAMPLES = Path(__file__).parents[1] / "samples"
DUEL = SAMPLES / "duel-1.replay"


def record(run, *arguments):
    return run("run", *arguments, "--limit", 20, "--record", "game.replay", "--json").json


def resealed(body):
    data = FORMAT.signature + b"\x01" + zlib.compress(body)
    return data + sealing._checksum(data)


@pytest.mark.parametrize("seed", [0, 2**32, 2**64 - 1])
def test_a_replay_gives_the_same_result_under_its_own_options_and_without_its_bot(cli, drop_in, home, seed):
    bot = "from tetrarium import *\n@hookimpl\ndef tetrarium_bots():"
    bot += " return [Bot('first', lambda s: placements(s.field)[0])]"
    script = drop_in("first.py", bot)
    played = record(
        cli, "teams", "--bot", "first", "--seed", seed, "-o", "rotation=srs", "-o", "parts=nibble"
    )
    script.unlink()
    (home / "settings.toml").write_text("[spawn_turns]\nt = 2\n[handling]\narr = 0")
    assert cli("replay", "game.replay", "--verify", "--json").json == played


@pytest.mark.parametrize("hash_seed", ["1", "2"])
@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.replay")), ids=lambda path: path.name)
def test_golden_replays_give_their_stored_hashes(process, sample, hash_seed):
    result = process("replay", sample, "--verify", "--json", env={"PYTHONHASHSEED": hash_seed}).json
    assert result["hash"] == body_of(sample)["hash"]


def test_a_replay_carries_its_rule_pack_and_does_not_install_it(cli, drop_in, project):
    pack = drop_in("pentominoes.toml", (project / "plugins/examples/pentominoes.toml").read_text())
    played = record(cli, "pentomino", "--bot", "greedy")
    pack.write_text(pack.read_text().replace("width = 14", "width = 12"))
    assert cli("replay", "game.replay", "--verify", "--json").json == played
    pack.unlink()
    assert cli("replay", "game.replay", "--verify", "--json").json == played
    assert "pentomino" not in cli("modes").out


def test_a_replay_keeps_to_its_revision_and_names_a_missing_plugin(cli, drop_in):
    plugin = "from tetrarium import *\n@hookimpl\ndef tetrarium_randomizers(): return [{}]"
    old, new = "Randomizer('mine', lambda draw: 'O')", "Randomizer('mine', lambda draw: 'I', revision=2)"
    drop_in("piece_queue.py", plugin.format(old))
    played = record(cli, "practice", "--bot", "greedy", "-o", "randomizer=mine")
    drop_in("piece_queue.py", plugin.format(f"{old}, {new}"))
    assert cli("replay", "game.replay", "--verify", "--json").json == played
    drop_in("piece_queue.py", plugin.format(new))
    assert (
        "needs the plugin piece_queue: no plugin offers revision 1"
        in cli("replay", "game.replay", "--verify").refusal
    )


def altered(**changes):
    return lambda data: sealing.seal(FORMAT, body_of(DUEL) | changes)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:-5], "cut off"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "altered"),
        (lambda data: b"PK" + data, "not a Tetrarium replay"),
        (lambda data: data[:16] + b"\x02" + data[17:], "newer"),
        (lambda data: data + bytes(9_000_000), "too large"),
        (lambda data: resealed(bytes(50_000_000)), "too large"),
        (altered(end=10**12), "six hours"),
        (altered(seats=b"\x63"), "does not fit"),
        (altered(hash="0"), "does not give its recorded result"),
    ],
)
def test_a_bad_replay_is_refused_by_name_with_the_cause(cli, tmp_path, spoil, cause):
    (tmp_path / "bad.replay").write_bytes(spoil(DUEL.read_bytes()))
    refusal = cli("replay", "bad.replay", "--verify").refusal
    assert "bad.replay" in refusal
    assert cause in refusal


@given(changes=st.lists(st.tuples(st.integers(0, 1100), st.integers(0, 255)), min_size=1, max_size=3))
def test_any_body_opens_or_gives_our_own_error(tmp_path, changes):
    body = bytearray(zlib.decompress(DUEL.read_bytes()[17:-16]))
    for index, value in changes:
        body[index] = value
    (tmp_path / "odd.replay").write_bytes(resealed(body))
    with suppress(InputError):
        playback = open_replay(tmp_path / "odd.replay", built_in_catalog())
        playback.seek(playback.game.start + 2000)
        assert playback.game.digest()


@pytest.mark.parametrize("name", ["samples/duel-1", "golden/roguelike/tetraworld-r2-level4-seed3"])
def test_seeking_about_reaches_the_same_states_and_logs_as_playing_through(name):
    path = Path(__file__).parents[1] / f"{name}.replay"
    jumpy = open_replay(path, built_in_catalog())
    for share in (0.51, 0.001, 0.2, 1, 0.5, 1):
        straight = open_replay(path, built_in_catalog())
        jumpy.seek(int(share * jumpy.end))
        straight.seek(int(share * jumpy.end))
        assert (jumpy.game.digest(), list(jumpy.game.log)) == (
            straight.game.digest(),
            list(straight.game.log),
        )
    assert jumpy.game.digest() == body_of(path)["hash"]


def test_the_viewer_pauses_speeds_steps_seeks_and_changes_seat_and_no_file(home):
    before, player = DUEL.read_bytes(), Player(DUEL)
    player.wait(4000)
    seen = player.widgets(Board)
    player.keys("right right left left up up")
    assert player.widgets(Board)[0].cells == seen[0].cells
    player.wait(1000)
    assert "Time 0:08" in player.words
    player.keys("period period period comma tab")
    player.wait(5000)
    assert "Paused" in player.words
    assert player.widgets(Board)[0].name == seen[1].name
    assert (DUEL.read_bytes(), home.exists()) == (before, False)


def test_taking_over_plays_on_from_that_moment_and_sets_no_record(home):
    player = Player(DUEL)
    player.wait(9000)
    stack = player.widgets(Board)[0].cells
    player.keys("t")
    player.wait(1800)
    assert player.widgets(Board)[0].cells == stack
    player.keys("space " * 20)
    player.wait(2000)
    assert "Game over" in player.words
    assert not home.exists()


@dataclasses.dataclass(frozen=True)
class LaterClearLines(ClearLines):
    revision = 2

    def start(self, seat):
        seat.add_score(1000)


def revised_catalog():
    """As if `clear-lines` had a second revision, which Sprint holds inline."""
    catalog = built_in_catalog().copy()
    catalog.add("core", [PartSpec.of(ClearLines), PartSpec.of(LaterClearLines)])
    sprint = catalog.get(Mode, "sprint")
    catalog.add("guideline", [dataclasses.replace(sprint, parts=[LaterClearLines(40)])])
    return catalog


def test_a_replay_pins_a_modes_inline_parts(tmp_path):
    scores = []
    for catalog in (built_in_catalog(), revised_catalog()):
        runner = bot_match(catalog, "sprint", 1, {}, "idle", 100)
        runner.finish(1000)
        write_replay(tmp_path / "game.replay", runner.match)
        scores.append(verify_replay(tmp_path / "game.replay", revised_catalog()).result().seats[0].score)
    assert scores == [0, 1000]


def test_a_replay_of_the_first_release_gets_the_first_revision_of_inline_parts(project):
    assert verify_replay(project / "tests/golden/stacker/sprint.replay", revised_catalog()).over


def test_a_replay_that_is_taken_over_or_raced_keeps_its_machines_revision(project):
    path = project / "tests/golden/stacker/sprint.replay"
    playback = open_replay(path, built_in_catalog())
    playback.seek(5000)
    match = playback.game
    taken = taken_over(match.catalog, match, 0).match
    assert (taken.revision, taken.digest()) == (1, match.digest())

    race = ghost_race(Player().shell.context, path)
    race.ghost.seek(playback.end)
    assert (race.match.revision, race.ghost.game.digest()) == (MACHINE_REVISION, body_of(path)["hash"])

import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.shell import Player, stored_preferences
from tetrarium.core.errors import TetrariumError
from tetrarium.core.options import Words
from tetrarium.views.screen import Play
from tetrarium.views.sounds import Cue, Sound
from tetrarium.views.widgets import Board
from tetrarium_shell.games.roguelike.settings import Character
from tetrarium_shell.games.stacker.settings import seats_of
from tetrarium_shell.preferences import Colour, Keys

SCHEMA = list(stored_preferences().schema.values())
TEXT = '# Mine, à moi\n[handling]\ndas = 90  # quick\narr = 0\n\n[keys]\nleft = ["left", "j"]\n'


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def values():
    preferences = stored_preferences()
    return {option.name: preferences[option.name] for option in SCHEMA}, preferences.problems


def test_every_setting_survives_a_restart():
    preferences, changed = stored_preferences(), {}
    for option in SCHEMA:
        other = {Character: "é", Keys: ("num_1", "pad2_x"), Colour: "#123456", Words: 'a "b" \\ é'}.get(
            type(option)
        )
        changed[option.name] = other or option.stepped(option.default, 1)
        preferences.change(option.name, changed[option.name])
    assert values() == (changed, [])


def test_our_edits_keep_comments_unknown_keys_and_anothers_changes(file):
    file.write_text(TEXT + "lfet = 1\n", encoding="utf-8")
    first, second = stored_preferences(), stored_preferences()
    first.change("handling.das", 70)
    second.change("handling.arr", 5)
    assert file.read_text("utf-8") == TEXT.replace("90", "70").replace("= 0", "= 5") + "lfet = 1\n"
    assert 'line 8: unknown setting "keys.lfet"; did you mean keys.left' in first.problems[0]


def test_a_wrong_value_is_named_and_falls_back_while_the_rest_apply(cli, file):
    file.write_text(TEXT.replace("90", '"fast"'), encoding="utf-8")
    warning = cli("run", "practice", "--bot", "idle", "--limit", 1).err
    assert 'settings.toml, line 3: handling.das must be a whole number from 0 to 1000, not "fast"' in warning
    assert (stored_preferences()["handling.das"], stored_preferences()["handling.arr"]) == (110, 0)


@pytest.mark.parametrize("text", ["[handling\ndas = 90\n", "version = 2\n", "handling = 3\n"])
def test_a_file_that_cannot_be_read_is_never_overwritten(file, text):
    file.write_text(text)
    preferences = stored_preferences()
    with pytest.raises(TetrariumError, match="Not saved"):
        preferences.change("handling.das", 50)
    assert (file.read_text(), preferences["handling.das"], len(preferences.problems)) == (text, 50, 1)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("left", "Left").replace("[handling]", "[Handling]").replace("das", "DAS").encode(),
        TEXT.replace("90", '"90"').encode(),
    ],
    ids=["mark", "windows", "letter case", "quoted number"],
)
def test_settings_as_people_save_them(file, saved):
    file.write_text(TEXT, encoding="utf-8")
    clean = values()
    file.write_bytes(saved)
    assert values() == clean
    stored_preferences().change("handling.das", 90)
    assert values() == clean


@given(
    option=st.sampled_from(SCHEMA),
    value=st.sampled_from(["-1", "nan", '""', "[[]]", "[1]", "{}", "{a=1}", "1979-05-27"])
    | st.text(max_size=9),
)
def test_any_value_gives_a_setting_or_a_problem(file, option, value):
    file.write_text(f"{option.name} = {value}", encoding="utf-8", errors="replace")
    preferences = stored_preferences()
    assert preferences[option.name] == option.parse(preferences[option.name])


def test_the_sample_opens(file):
    shutil.copy(Path(__file__).parents[1] / "samples/settings-1.toml", file)
    assert (values()[0]["handling.das"], values()[1]) == (85, [])
    assert [values()[0][name] for name in ("general.theme", "general.motion", "online.name")] == [
        "ember",
        False,
        "Ana",
    ]


def test_pressing_a_key_binds_it_and_a_conflict_is_shown():
    player = Player()
    player.choose("Settings", "Keys", "Move left")
    player.keys("z")
    assert "Z is also turn anticlockwise" in player.words
    player.keys("enter z enter j")
    assert stored_preferences()["keys.left"] == ("j", "left", "pad_left")
    player.keys("backspace")
    assert stored_preferences()["keys.left"] == ("left", "pad_left")


def test_handling_can_be_tried_at_once_and_sets_no_record(home):
    player = Player()
    player.choose("Settings", "Handling")
    player.select("ARR")
    player.type("0")
    player.keys("enter enter")
    player.wait(1800)
    player.keys("+left")
    player.wait(110)
    assert player.column == 0
    player.keys("space escape escape")
    assert not player.widgets(Board)
    assert not (home / "records.db").exists()


def test_name_colours_ghost_and_spawn_turns_reach_the_board(file):
    file.write_text('general = { name = "[b]Ada", ghost = false }\ncolours.i = "#010203"\nspawn_turns.i = 1')
    player = Player(Play("practice", seed=1))
    player.wait(1800)
    (board,) = player.widgets(Board)
    assert (board.name, board.ghost, dict(board.palette)["I"]) == ("[b]Ada", (), (1, 2, 3))
    assert seats_of(stored_preferences(), 1)[0].spawn_turns == {"I": 1}


def test_two_players_have_their_own_keys_and_handling_and_fit_80_by_24(file):
    file.write_text("[right_player.handling]\narr = 0")
    player = Player(Play("teams", {"players": 2, "allied": True, "opponents": 2}))
    player.wait(1800)
    player.keys("+a +right")
    player.wait(110)
    left, right, *bots = player.widgets(Board)
    assert (min(x for x, _ in left.piece) > 0, max(x for x, _ in right.piece)) == (True, 9)
    assert [board.team for board in (left, right, *bots)] == [1, 1, 2, 2]


@pytest.mark.parametrize(("effects", "rows"), [("true", (0,)), ("false", ())])
def test_a_clear_sounds_and_flashes_unless_effects_are_off(file, effects, rows):
    file.write_text(f"general.effects = {effects}")
    options = {"parts": "floor-cells", "floor-cells.rows": "#........./###....###", "gravity": 0}
    player = Player(Play("practice", options, seed=2))  # an I comes first
    player.wait(1800)
    player.keys("space")
    assert (player.widgets(Board)[0].cleared, list(player.shell.context.cues)) == (rows, [Cue(Sound.CLEAR)])

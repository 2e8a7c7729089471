"""A mode's start screen, and the settings that open over a game."""

import shutil

import pytest

from support.shell import Player
from tetrarium.storage.setups import Setups
from tetrarium.views.screen import Play
from tetrarium.views.widgets import Board, Menu

COUNTDOWN = 1800
NO_OPTIONS = '[modes.bare]\ntitle = "Bare"\nadjustable = []\n'


def setup_of(player):
    return player.shell.context.scenes[-1].match.setup


def labels(player):
    return [item.label for item in player.widgets(Menu)[-1].items]


def selected(player):
    menu = player.widgets(Menu)[-1]
    return menu.items[menu.selected].label


def test_a_difficulty_starts_the_game_and_is_offered_again_at_the_next_sitting():
    player = Player()
    player.choose("Free for all")
    assert selected(player) == "Standard"
    assert labels(player)[-4:] == ["Opponents", "First to", "Seed", "More"]
    player.choose("Beginner")
    bpm = {seat.bpm for seat in setup_of(player).seats[1:]}
    assert len(bpm) == 1
    assert max(bpm) < 100
    later = Player()
    later.choose("Free for all")
    assert selected(later) == "Beginner"
    later.select("Opponents")
    later.keys("left enter")
    assert setup_of(later).options == setup_of(player).options | {"opponents": "2"}


def test_what_is_changed_under_more_is_shown_remembered_and_can_be_reset():
    player = Player()
    player.choose("Free for all", "More")
    for label in ("Width", "Opponent BPM"):
        player.select(label)
        player.keys("right")
    player.keys("enter")
    player = Player()
    player.choose("Free for all")
    assert selected(player) == "Custom"
    player.select("More")
    assert "Changed: Width 11." in player.words
    player.choose("More", "Reset", "Start")
    assert (setup_of(player).options["width"], setup_of(player).options["opponent_bpm"]) == ("10", "100")


def test_difficulties_come_with_the_first_opponent():
    player = Player()
    player.choose("More modes", "Cultris II", "Cheese")
    assert labels(player)[0] == "Start"
    player.select("Opponents")
    player.keys("right")
    assert ("Beginner" in labels(player), selected(player)) == (True, "Opponents")


def test_a_typed_seed_is_played_and_not_remembered():
    player = Player()
    player.choose("Practice")
    player.select("Seed")
    player.type("x")
    player.keys("enter")
    assert "Seed must be a whole number" in player.words
    player.keys("backspace")
    player.type(str(2**64 - 1))
    player.keys("enter enter")
    assert setup_of(player).seed == 2**64 - 1
    player = Player()
    player.choose("Practice")
    assert "Seed random" in player.words


def test_a_mode_with_no_options_starts_at_once(drop_in):
    drop_in("bare.toml", NO_OPTIONS)
    player = Player()
    player.choose("Bare")
    assert player.widgets(Board)


def test_a_remembered_option_that_no_longer_fits_is_dropped_alone(home, project):
    home.mkdir()
    shutil.copy(project / "tests/samples/setups-1.json", home / "setups.json")
    player = Player()
    player.choose("Practice", "Start")
    assert (setup_of(player).options["width"], setup_of(player).options["attack"]) == ("6", "cultris")


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"version": 2}', "newer")])
def test_a_file_of_setups_that_cannot_be_read_is_left_alone(tmp_path, text, cause):
    (path := tmp_path / "setups.json").write_text(text)
    assert Setups(path).last("a:b") == {}
    assert cause in Setups(path).remember("a:b", {"width": "6"})
    assert path.read_text() == text


def test_handling_is_tried_on_a_live_board_from_a_pause():
    player = Player(Play("practice", {"width": 12}, seed=1))
    player.wait(COUNTDOWN)
    before = player.widgets(Board)[0]
    player.keys("escape")
    player.choose("Settings", "Handling")
    player.select("DAS")
    player.type("500")
    player.keys("enter enter +left")
    start = player.column
    player.wait(490)
    assert (player.widgets(Board)[0].width, player.column) == (12, start)
    player.wait(10)
    assert player.column == start - 1
    player.keys("-left escape escape escape escape")
    assert player.widgets(Board)[0] == before
    player.keys("r")
    assert setup_of(player).seats[0].handling.das == 500


def test_keys_and_looks_that_are_changed_in_a_pause_count_at_once():
    player = Player(Play("practice", seed=1))
    player.wait(COUNTDOWN)
    start = player.column
    player.keys("escape")
    player.choose("Settings", "Keys", "Move left")
    player.keys("q escape")
    player.choose("General")
    player.select("Ghost")
    player.keys("right escape escape escape q")
    assert (player.column, player.widgets(Board)[0].ghost) == (start - 1, ())


def test_a_value_that_another_choice_puts_out_of_range_goes_back_to_the_modes_own():
    player = Player()
    player.choose("More modes", "Master")
    player.select("Start level")
    player.keys("right")
    player.choose("More")
    player.select("Progression")
    player.keys("left enter")
    assert (setup_of(player).options["progression"], setup_of(player).options["start_level"]) == (
        "classic",
        "0",
    )


def test_a_choice_that_the_modes_own_settings_forbid_is_refused(drop_in):
    drop_in("deep.toml", 'modes.deep = { base = "master", settings = { start_level = 500 } }')
    player = Player()
    player.choose("Deep", "More")
    player.select("Progression")
    player.keys("left")
    assert "Progression cannot be classic here: start_level must be" in player.words

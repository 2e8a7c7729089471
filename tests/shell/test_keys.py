"""The shell's path from a frontend's keys to a scene."""

import pytest

from support.shell import Player, stored_preferences
from tetrarium.views.frames import KeyEvent
from tetrarium.views.screen import Play
from tetrarium.views.strokes import Stroke
from tetrarium.views.widgets import Board, Menu
from tetrarium_shell.input.keys import typed_on_a_us_keyboard
from tetrarium_tui.keyboard import tap_for


@pytest.fixture
def practising(home):
    def start(keys=""):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text(f"[keys]\n{keys}")
        assert stored_preferences().problems == []
        player = Player(Play("practice", {"gravity": 0}, seed=1))
        player.wait(2000)
        return player

    return start


def strike(player, key, text="", held=""):
    """Presses a key and lets it go. Returns the chord that it made."""
    chord = player.shell.key(KeyEvent(key, Stroke.PRESS, player.now, text, frozenset(held.split())))
    player.keys(f"-{key}")
    return chord


def piece(player):
    return player.widgets(Board)[0].piece


def selected(player):
    menu = player.widgets(Menu)[-1]
    return menu.items[menu.selected]


@pytest.mark.parametrize("modifier", ["ctrl", "alt", "super"])
def test_a_chord_is_no_plain_key(practising, modifier):
    player = practising()
    before = piece(player)
    assert strike(player, "left", held=modifier) == f"{modifier}+left"
    assert piece(player) == before
    assert strike(player, "left", held="shift") == ""
    assert piece(player) != before


@pytest.mark.parametrize(("name", "character"), [("ctrl+left", None), ("ctrl+z", "\x1a"), ("alt+z", "z")])
def test_a_plain_terminals_chords_are_chords(practising, name, character):
    assert practising().shell.key(tap_for(name, character, 0)) == name


def test_ctrl_as_a_game_key_makes_no_chords_until_it_is_pressed_in_a_menu(practising):
    player = practising('ccw = ["left_ctrl"]')
    player.keys("+left_ctrl")
    column = player.column
    assert (strike(player, "c", held="ctrl"), strike(player, "left", held="ctrl")) == ("", "")
    assert player.column == column - 1
    player.keys("escape")
    assert strike(player, "c", held="ctrl") == ""
    player.keys("-left_ctrl +left_ctrl")
    assert strike(player, "c", held="ctrl") == "ctrl+c"


def test_shift_with_a_game_key_opens_no_help_even_as_it_repeats(practising):
    player = practising('left = ["slash"]')
    player.shell.key(KeyEvent("slash", Stroke.PRESS, player.now, "?"))
    player.shell.key(KeyEvent("", Stroke.TAP, player.now, "?"))
    player.keys("-slash")
    assert "How to play" not in player.text
    player.keys("escape")
    strike(player, "slash", "?")
    assert "How to play" in player.text


@pytest.mark.parametrize("text", ["", "2"], ids=["num lock off", "num lock on"])
def test_the_keypad_moves_in_menus(text):
    player, arrows = Player(), Player()
    strike(player, "num_2", text)
    arrows.keys("down")
    assert selected(player) == selected(arrows) != selected(Player())


def test_the_keypad_types_digits_in_a_field_and_altgr_its_characters():
    player = Player()
    player.choose("Settings", "General")
    player.select("Name")
    strike(player, "num_8", "8")
    strike(player, "q", "@", "ctrl alt")
    strike(player, "q", "q", "alt")
    assert selected(player).value == "8@"


def test_the_keypads_operators_and_caps_lock_can_be_bound():
    player = Player()
    player.choose("Settings", "Keys", "Move left")
    strike(player, "num_add", "+")
    for key in ("caps_lock", "num_4"):
        player.keys("enter")
        strike(player, key)
    assert stored_preferences()["keys.left"] == ("num_4", "caps_lock", "num_add", "left", "pad_left")
    assert "Num+" in player.text


def test_restart_and_pause_can_be_bound_and_escape_always_pauses(practising):
    player = practising('restart = ["backspace"]\npause = ["p"]')
    start = player.column
    player.keys("left r")
    assert player.column == start - 1
    for key in ("p", "escape"):
        player.keys(key)
        assert "Paused" in player.text
        player.keys(key)
        assert "Paused" not in player.text
    player.keys("backspace")
    player.wait(1000)
    assert player.column == start
    player.type("?")
    assert "Backspace Restart" in player.words
    assert "Esc P Pause" in player.words


def test_a_game_key_that_was_put_on_r_does_not_restart(practising):
    player = practising('left = ["r"]')
    start = player.column
    player.keys("r r")
    assert player.column == start - 2


@pytest.mark.parametrize(
    ("key", "text", "shifted", "latin"),
    [
        ("i", "ш", False, "i"),
        ("q", "Й", True, "Q"),
        ("period", "Ю", True, ">"),
        ("h", "", False, "h"),  # an input method has taken the letter
        ("q", "a", False, ""),  # AZERTY
        ("semicolon", "ö", False, ""),
    ],
)
def test_a_key_stands_for_a_latin_character_only_where_it_types_none(key, text, shifted, latin):
    assert typed_on_a_us_keyboard(key, text, shifted) == latin


def test_a_plain_terminals_russian_letters_go_by_their_place(practising):
    player = practising()
    player.shell.key(tap_for("Б", "Б", player.now))
    player.wait(0)
    assert player.column == 0


def test_a_trackpads_fractions_add_up_to_rows():
    player, arrows = Player(), Player()
    for _ in range(9):
        player.shell.scroll(0.25)
    player.wait(0)
    arrows.keys("down down")
    assert selected(player) == selected(arrows)


def test_tetraworld_takes_russian_letters_by_their_place():
    player = Player(Play("tetraworld", {"level": 1}, seed=1))
    run = player.shell.context.scenes[-1].run
    strike(player, "p", "з")  # wait
    player.shell.key(tap_for("з", "з", player.now))
    strike(player, "num_5")
    assert run.progress.turns == 3

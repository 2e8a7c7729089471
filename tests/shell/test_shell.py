import pytest
from rich.color import ColorSystem

from support.shell import Player
from tetrarium.views.screen import Open, Play
from tetrarium.views.widgets import Board, Table
from tetrarium_shell.input.gamepad import Gamepad
from tetrarium_shell.screens.message import MessageScreen
from tetrarium_tui.inks import Look

COUNTDOWN = 1800


def practising(**options):
    player = Player(Play("practice", {"gravity": 0} | options, seed=1))
    player.wait(COUNTDOWN)
    return player


def stack(player):
    return len(player.widgets(Board)[0].cells.replace(b".", b""))


def test_from_the_menu_through_a_round_to_results_and_a_rematch():
    player = Player()
    player.choose("Free for all")
    player.select("Opponents")
    player.keys("left enter")
    player.wait(COUNTDOWN)
    assert [board.name for board in player.widgets(Board)] == ["You", "Greedy 1", "Greedy 2"]
    player.keys("space " * 20)
    assert "skip to the results" in player.words
    player.keys("enter")
    player.wait(60_000)
    (table,) = player.widgets(Table)
    assert table.rows[table.selected][:2] == ("3", "You")
    player.keys("space")
    assert player.widgets(Table)
    player.keys("enter")
    assert stack(player) == 0


def test_a_pause_stops_the_clock_and_lets_go_of_the_keys():
    player = practising()
    player.keys("+left")
    column = player.column
    player.keys("escape")
    player.wait(5000)
    player.keys("escape")
    player.wait(500)
    assert player.column == column
    assert "Time 0:00" in player.words


def test_restart_is_at_once_and_keeps_a_held_key_charging():
    player = practising()
    player.keys("space +left r")
    assert stack(player) == 0
    player.wait(800)
    assert player.column == 0


def test_losing_focus_releases_everything_and_the_next_press_counts():
    player = practising()
    start = player.column
    player.keys("+left")
    player.shell.lose_focus(player.now)
    player.wait(500)
    player.keys("+left -left")
    assert player.column == start - 2


def test_a_keys_own_repeats_are_not_presses():
    player = practising()
    player.keys("+space +space +space")
    assert stack(player) == 4


@pytest.mark.parametrize(("path", "cells"), [("l ul u ur r", 0), ("l u r", 0), ("ul u", 0), ("l - u", 4)])
def test_a_dpad_rolled_from_left_to_right_does_not_hard_drop(path, cells):
    player, pad = practising(), Gamepad()
    for way in path.split():
        for event in pad.dpad(("r" in way) - ("l" in way), "u" in way, player.now):
            player.shell.key(event)
    player.wait(0)
    assert stack(player) == cells


def test_a_screen_that_is_too_small_shows_a_notice_and_pauses():
    player = practising()
    player.resize(30, 10)
    assert "Too small" in player.words
    player.wait(5000)
    player.resize(80, 24)
    assert "Paused" in player.words
    assert "Time 0:00" in player.words


@pytest.mark.parametrize(
    ("options", "boards"), [({"opponents": 1}, 2), ({"opponents": 4}, 5), ({"width": 32, "opponents": 1}, 2)]
)
def test_what_fits_80_by_24(options, boards):
    player = Player(Play("free-for-all", options))
    assert len(player.widgets(Board)) == boards
    assert all(word in player.words for word in ("NEXT", "COMBO", "BPM"))


def test_boards_that_do_not_fit_are_counted():
    assert "65 of 65 left" in Player(Play("free-for-all", {"opponents": 65})).words


def test_a_held_key_repeats_in_a_menu_and_a_menu_at_rest_asks_for_no_frames():
    player = Player()
    player.choose("Free for all")
    player.select("Opponents")
    player.keys("+right")
    player.wait(1000)
    player.keys("-right")
    assert "Opponents ‹ 7 ›" in player.words
    assert (player.frame.animated, player.frame.wake) == (False, None)


def test_the_mouse_picks_from_a_menu():
    player = Player()
    player.click("Tetraworld")
    assert "Start Level 0" in player.words


def test_a_move_writes_only_the_cells_that_changed():
    player = practising()
    player.wait(0)
    assert player.written == ""
    player.keys("left")
    assert 0 < len(player.written) < 600


@pytest.mark.parametrize("look", [Look(None), Look(ColorSystem.STANDARD, unicode=False)])
def test_plain_terminals_stay_playable(look):
    player = Player(Play("free-for-all", seed=1), look=look)
    player.wait(COUNTDOWN + 100)
    assert "38;" not in player.written
    assert look.unicode or player.text.isascii()
    assert look.colours or player.widgets(Board)[0].kind * 4 in player.text


def test_a_click_steps_a_value_or_turns_a_tab_and_the_other_button_goes_back():
    player = Player()
    player.choose("Free for all")
    player.select("Opponents")
    for arrow, value in (("›", 4), ("›", 5), ("‹", 4)):
        player.click(arrow)
        assert f"Opponents ‹ {value} ›" in player.words
    player.type("?")
    player.click("Combos")
    assert "A clear starts the combo timer" in player.words
    player.shell.go_back(player.now)
    player.wait(0)
    assert "Opponents" in player.words


def test_a_gamepads_stick_and_buttons_work_the_menus():
    player, pad = Player(), Gamepad()
    for lean in (-0.3, -0.7, -0.55, -0.9, 0, -1, 0):  # two pushes, of which the first trembles
        for event in pad.stick(0.1, lean, player.now):
            player.shell.key(event)
    player.keys("pad_a")
    assert "Just you and the combo timer" in player.words
    player.keys("pad_y")
    assert "How to play" in player.words
    player.keys("pad_b pad_b")
    assert "Tetraworld" in player.words


def test_the_titles_bots_play_until_nobody_is_there():
    player = Player()

    def is_playing():
        before = player.widgets(Board)
        player.wait(1500)
        assert (player.widgets(Board) != before) == (player.frame.wake is not None)
        return player.frame.wake is not None

    assert is_playing()
    player.wait(20_000)
    assert not is_playing()
    player.keys("down")
    assert is_playing()
    player.shell.lose_focus(player.now)
    player.wait(0)
    assert not is_playing()


def test_a_name_with_markup_or_escapes_is_plain_text():
    player = Player(Open(MessageScreen("[red]x[/]\x1b[2J", "\x1b]0;title\x07")))
    assert "[red]x[/]\\x1b[2J" in player.words
    assert "\x1b[2J" not in player.written
    assert "\x1b]" not in player.written


def test_a_click_on_a_text_field_selects_it_and_presses_no_button():
    player = Player()
    player.choose("Settings", "General")
    player.click("Name")
    player.type("Ada")
    assert "Name Ada" in player.words

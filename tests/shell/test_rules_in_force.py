"""Hints, help, settings and panels show only what the rules have."""

import pytest

from support.shell import Player
from tetrarium.views.screen import Play
from tetrarium.views.widgets import Board, Hints, Legend, Menu, Pieces, Timer

FIRM = """
handling_rules.firm = { firm_drop = true, soft_drop = 20, lacks = ["ccw"] }
[modes.firm]
base = "sprint"
settings = { handling = "firm", previews = 0 }
"""


def playing(mode, **options):
    player = Player(Play(mode, options, seed=1))
    player.wait(1900)
    return player


def hints(player):
    (footer,) = player.widgets(Hints)
    return {meaning: keys for keys, meaning in (*footer.keys, *footer.left_out)}


def labels(player):
    return [item.label for item in player.widgets(Menu)[-1].items]


@pytest.mark.parametrize(
    ("mode", "lacking"),
    [
        ("practice", ["Hold"]),
        ("sprint", ["Half turn"]),
        ("modern-versus", []),
        ("classic", ["Hard drop", "Half turn", "Hold", "Slide to the left wall"]),
    ],
)
def test_only_keys_that_work_are_offered(mode, lacking):
    doubtful = {"Hard drop": "Space", "Half turn": "A", "Hold": "C", "Slide to the left wall": ","}
    player = playing(mode)
    footer = hints(player).values()
    assert [label for label, key in list(doubtful.items())[:3] if key not in footer] == lacking[:3]
    player.type("?")
    legend = [label for _, label in player.widgets(Legend)[0].keys]
    assert [label for label in doubtful if label not in legend] == lacking
    player.keys("escape")
    player.choose("Settings", "Keys")
    assert [label for label in doubtful if label not in labels(player)] == lacking


def test_classic_has_no_ghost_hold_or_combo_and_says_that_its_handling_is_fixed():
    player, fixed = playing("classic"), "fix the handling, in frames: DAS 16, ARR 6, soft drop 2"
    assert (player.widgets(Board)[0].ghost, len(player.widgets(Pieces)), player.widgets(Timer)) == ((), 1, [])
    player.type("?")
    assert (fixed in player.words, "Combos" in player.words) == (True, False)
    player.keys("right")
    assert "Play for points" in player.words
    player.keys("escape")
    player.choose("Settings")
    assert "Spawn turns" not in labels(player)
    player.choose("Handling")
    assert (labels(player), "fix the handling" in player.words) == (["Try it"], True)


def test_a_start_screen_and_its_help_speak_of_the_mode():
    player = Player()
    player.choose("More modes", "Master")
    assert labels(player) == ["Start", "Start level", "Seed", "More"]
    assert "fix the handling" in player.words
    player.type("?")
    player.click("Rules")
    assert "Reach level 999" in player.words


def test_a_packs_firm_drop_is_called_so_and_its_fixed_time_is_not_offered(drop_in):
    drop_in("firm.toml", FIRM)
    player = playing("firm")
    assert (hints(player)["firm drop"], hints(player)["turn"]) == ("Space", "↑")
    assert [pieces.label for pieces in player.widgets(Pieces)] == ["Hold"]
    player.keys("escape")
    player.choose("Settings", "Handling")
    assert ("DAS" in labels(player), "Soft drop" in labels(player)) == (True, False)


def test_a_high_spawn_is_seen_whole_on_a_full_sized_board_at_80_by_24():
    player = playing("modern-versus")
    placed = next(each for each in player.frame.placed if isinstance(each.widget, Board))
    board = placed.widget
    assert (placed.scale, len(board.piece)) == (1, 4)
    assert all(board.skyline <= y < board.height for _, y in board.piece)


def test_a_long_figure_keeps_its_label_and_the_results_give_the_grade():
    player = playing("master", start_level=500)
    assert "Level 500/600" in player.words
    player.wait(20_000)
    assert "Grade 9, level 5" in player.words

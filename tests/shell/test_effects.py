import pytest

from support.shell import Player
from tetrarium.views.screen import Play
from tetrarium.views.sounds import Cue, Sound
from tetrarium.views.widgets import Board, Callout, Shot, Timer, Tone

# An I comes first, and fills the gap.
ONE_ROW = {"parts": "floor-cells", "floor-cells.rows": "###....###", "gravity": 0}


def started(mode, options, home=None, settings=""):
    if settings:
        home.mkdir()
        (home / "settings.toml").write_text(settings)
    player = Player(Play(mode, options, seed=2))
    player.wait(1800)
    return player


def shots_in(player, milliseconds):
    """Each with its rectangle, frame by frame."""
    for _ in range(milliseconds // 50):
        player.wait(50)
        yield from (placed for placed in player.frame.placed if isinstance(placed.widget, Shot))


def test_a_hard_drop_and_a_clear_show_for_a_moment_and_the_next_key_does_not_wait():
    player = started("practice", ONE_ROW)
    player.keys("space")
    (board,), (timer,), column = player.widgets(Board), player.widgets(Timer), player.column
    assert (board.trail.kind, board.cleared, board.flash, board.sparks, timer.pulse) == ("I", (0,), 1, 1, 1)
    assert board.jolt > 0
    player.keys("left")
    assert player.column == column - 1
    player.wait(600)
    (board,) = player.widgets(Board)
    assert (board.trail, board.cleared, board.jolt, board.timer.count) == (None, (), 0, 1)


def test_effects_tint_a_terminals_board_and_hide_no_character():
    player = started("practice", ONE_ROW)
    player.keys("comma space")
    assert player.widgets(Board)[0].trail
    during = [line[29:51] for line in player.text.split("\n")]
    player.wait(400)
    assert [line[29:51] for line in player.text.split("\n")] == during


def test_attacks_fly_to_their_target_and_never_over_the_players_board():
    player = started("free-for-all", {"opponents": 1, "opponent_bpm": 600, "gravity": 0})
    own, other = (placed.rect for placed in player.frame.placed if isinstance(placed.widget, Board))
    shots = list(shots_in(player, 4000))
    assert {shot.widget.tone for shot in shots} == {Tone.BAD}
    assert shots[0].rect.overlaps_any([other])
    assert min(shot.rect.x for shot in shots) == own.x + own.width
    assert not own.overlaps_any(shot.rect for shot in shots)


def test_without_motion_nothing_flies_shakes_or_plays_on_the_title(home):
    player = started("free-for-all", {"opponents": 1, "opponent_bpm": 600}, home, "general.motion = false")
    player.keys("space")
    assert (player.widgets(Board)[0].jolt, list(shots_in(player, 4000))) == (0, [])
    assert Cue(Sound.INCOMING) in player.shell.context.cues
    title = Player()
    title.wait(100)
    assert (len(title.widgets(Board)), title.frame.wake) == (2, None)


@pytest.mark.parametrize(("settings", "throbs"), [("", True), ("general.effects = false", False)])
def test_a_high_stack_is_warned_of(home, settings, throbs):
    player, alarms = started("practice", {"gravity": 0}, home, settings), set()
    assert player.widgets(Callout) == []
    player.keys("space " * 9)
    for _ in range(3):
        player.wait(200)
        alarms.add(player.widgets(Board)[0].alarm)
    assert (player.widgets(Callout), len(alarms) > 1) == ([Callout("Danger", Tone.BAD)], throbs)


def test_a_replay_has_effects_and_sound_but_not_for_what_a_jump_passes_over():
    player = started("practice", ONE_ROW)
    player.wait(100)
    player.keys("space")
    player.wait(9000)
    player.keys("space escape")
    player.choose("Leave", "Records")
    cues = player.shell.context.cues
    cues.clear()
    player.keys("right enter")
    player.wait(150)
    heard = list(cues)
    assert (player.widgets(Board)[0].cleared, heard[0]) == ((0,), Cue(Sound.CLEAR))
    player.keys("0 right")
    assert list(cues) == heard


def test_tips_explain_the_timer_unless_they_are_off(home):
    assert "start the combo" not in started("practice", ONE_ROW, home, "general.tips = false").words
    (home / "settings.toml").unlink()
    player = started("practice", ONE_ROW)
    assert "start the combo" in player.words
    player.keys("space")
    assert "Clear again" in player.words

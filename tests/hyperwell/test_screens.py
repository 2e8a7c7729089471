import pytest

from support.shell import Player, stored_preferences
from tetrarium import Cue, Model, Pieces, Play, Sound, Voxels
from tetrarium_hyperwell.bot import packer
from tetrarium_hyperwell.lessons import LESSONS
from tetrarium_hyperwell.presenter import WellPresenter

KEYS = {binding.action: binding.keys[0] for binding in WellPresenter.bindings}


def started(mode="hyperwell", **options):
    player = Player(Play(mode, options, seed=1))
    player.wait(1800)
    return player, player.shell.context.scenes[-1].game


def place(player, game):
    player.keys(" ".join(KEYS[action] for action in packer(game.view()).split()))


def well(player):
    return player.widgets(Voxels)[0]


def test_a_game_is_played_by_keys_recorded_and_watched():
    player, game = started()
    while not game.result().layers:
        place(player, game)
    assert Cue(Sound.CLEAR) in player.shell.context.cues
    assert "Score +100 100" in player.words
    assert sum(mark.voxel.glyph == "=" for mark in well(player).marks) == 18
    player.wait(2000)
    assert "Score 100" in player.words
    assert not any(mark.voxel.glyph == "=" for mark in well(player).marks)
    player.keys("space " * 150)
    player.wait(1200)
    assert "The well is full" in player.words
    assert "A new best" in player.words
    player.keys("escape")
    player.choose("Records")
    player.keys("enter tab")
    assert well(player).swapped
    assert player.widgets(Pieces)


def test_the_view_counts_what_is_missing_and_marks_what_is_covered():
    player, game = started(floor="2x2x2", height=4)
    game.state["cells"] = ".#######" + "##......" + "." * 16
    player.wait(0)
    marks = well(player).marks
    assert {mark.cell for mark in marks if mark.voxel.glyph == "x"} == {(3, 0, 0, 0)}
    assert {mark.cell[0]: mark.label for mark in marks if mark.label} == {3: "1 to go", 2: "6 to go"}
    ghost = {mark.cell for mark in marks if mark.voxel.model is Model.GHOST}
    player.keys("space")
    landed = enumerate(well(player).cells)
    assert ghost == {(n // 8, n // 4 % 2, n // 2 % 2, n % 2) for n, kind in landed if 0 < kind < 12}


def test_a_held_shift_repeats_and_a_held_drop_does_not():
    player, game = started(floor="6x2x2", gravity="off")
    player.keys("+right +space")
    for _ in range(6):
        player.wait(100)
    player.keys("-right -space")
    assert (game.result().pieces, max(x for x, *_ in game.view().falling)) == (1, 5)


def test_swapping_axes_is_no_input_and_a_still_well_asks_for_no_frames():
    player, game = started()
    player.keys("tab")
    assert (well(player).swapped, game.log, player.frame.animated) == (True, [], False)
    player.wait(2700)
    assert player.frame.wake == 4800  # when the piece falls


@pytest.mark.parametrize(("floor", "height"), [("2x2x2", 3), ("4x3x3", 12), ("6x6x6", 24), ("2x6x2", 20)])
def test_any_well_shows_at_80_by_24_with_its_preview(floor, height):
    player, _ = started(floor=floor, height=height, advice="on")
    assert player.widgets(Pieces)
    assert "Try " in player.words


def test_a_key_that_is_changed_in_a_pause_is_shown_and_works_at_once():
    player, game = started()
    player.keys("escape")
    player.choose("Settings", "Hyperwell keys", "Shift kata")
    player.keys("p escape escape escape p")
    assert "kata (P)" in player.words
    assert game.log[-1].input == "kata"


def test_the_tutorial_fits_and_names_the_players_own_keys():
    stored_preferences().change("game_keys.hyperwell.kata", "p")
    player, game = started("hyperwell-tutorial")
    assert "[←]" in player.words
    for lesson in LESSONS:
        assert lesson.title in player.words
        assert player.frame.placed[0].rect.height == 23  # the lesson stands beside the well
        assert ("[P]" in player.words) == ("{kata}" in lesson.text)
        player.keys(" ".join((KEYS | {"kata": "p"})[action] for action in packer(game.view()).split()))
        player.wait(1000)
    player.wait(1000)
    assert "You win" in player.words
    assert "points" not in player.words

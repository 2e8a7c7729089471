import pytest

from support.shell import Player
from tetrarium.views.backdrop import Backdrop
from tetrarium.views.frames import KeyEvent
from tetrarium.views.screen import Play
from tetrarium.views.sounds import Cue, Sound
from tetrarium.views.widgets import Board, Callout, Shot, Standing, Timer, Tone
from tetrarium_gpu.brush import INSTANCE, Brush
from tetrarium_gpu.glyphs import Glyphs
from tetrarium_gpu.painters import paint
from tetrarium_gpu.viewport import Viewport
from tetrarium_shell.look.theme import CLASSIC

# An I comes first, and fills the gap.
ONE_ROW = {"parts": "floor-cells", "floor-cells.rows": "###....###", "gravity": 0}
QUAD = {"parts": "floor-cells", "floor-cells.rows": "/".join(["#########."] * 5), "gravity": 0}
HOPELESS = {"opponents": 1, "opponent_bpm": 600, "gravity": 0}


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


def in_the_window(mode, options, home=None, settings=""):
    player = started(mode, options, home, settings)
    player.stage.room = Viewport(1280, 720).room
    player.wait(0)
    return player


def boards_until(player, done):
    """The boards of each frame, for a minute at most."""
    for _ in range(1200):
        player.wait(50)
        yield (boards := player.widgets(Board))
        if done(*boards):
            return
    raise AssertionError("it never happened")


@pytest.mark.parametrize(
    ("settings", "named", "moves"),
    [("", True, True), ("general.motion = false", True, False), ("general.effects = false", False, False)],
)
def test_a_big_clear_is_named_and_ripples_as_far_as_the_settings_allow(home, settings, named, moves):
    player = in_the_window("practice", QUAD, home, settings)
    player.keys("up period space")
    player.wait(100)
    (board,) = player.widgets(Board)
    assert (board.title and board.title.lines) == (("Quad",) if named else None)
    assert (bool(board.sparks), any(each.ripples for each in player.widgets(Backdrop))) == (moves, moves)
    assert Cue(Sound.BIG_CLEAR) in player.shell.context.cues
    player.wait(2000)
    assert (player.widgets(Board)[0].title, player.widgets(Backdrop)) == (None, [])


FOUR_CLEARS = """
import dataclasses, tetrarium

@dataclasses.dataclass(frozen=True)
class Ready(tetrarium.Part):
    def start(self, seat):
        seat.set_board(["###....###"] * 4)
        seat.set_queue("IIII")

@tetrarium.hookimpl
def tetrarium_modes():
    return [tetrarium.StackerMode("ready", "Ready", settings={"gravity": 0}, parts=[Ready()])]
"""


def test_the_backdrop_heats_up_with_a_combo_and_cools_after_it(drop_in):
    drop_in("ready.py", FOUR_CLEARS)
    player, heats = in_the_window("ready", {}), []
    for _ in range(4):
        player.keys("space")
        player.wait(250)
        heats.append(player.widgets(Backdrop)[0].heat)
    assert 0 == heats[0] < heats[1] < heats[2] < heats[3]
    player.wait(15_000)
    assert player.widgets(Backdrop) == []


def test_a_terminal_gets_no_backdrop():
    player = started("practice", ONE_ROW)
    player.keys("space")
    assert player.widgets(Backdrop) == []


@pytest.mark.parametrize(("settings", "falls"), [("", True), ("general.motion = false", False)])
def test_a_board_is_struck_by_attacks_and_falls_away_when_it_is_beaten(home, settings, falls):
    player = in_the_window("free-for-all", HOPELESS, home, settings)
    frames = list(boards_until(player, lambda own, other: own.standing is Standing.OUT))
    assert any(own.struck for own, _ in frames)
    assert any(own.sway for own, _ in frames) == falls
    assert Cue(Sound.KNOCK_OUT) in player.shell.context.cues
    player.wait(500)
    fall = player.widgets(Board)[0].fall
    assert 0 < fall < 1 if falls else fall is None


def test_outlasting_the_others_is_cheered_once():
    player = in_the_window(
        "free-for-all", HOPELESS | {"opponent_bot": "rookie", "attack": "none", "width": 4}
    )
    list(boards_until(player, lambda own, other: other.standing is Standing.OUT))
    player.wait(500)
    own, other = player.widgets(Board)
    assert (own.standing, own.confetti > 0, other.title.lines) == (Standing.WON, True, ("K.O.",))
    assert list(player.shell.context.cues).count(Cue(Sound.WIN)) == 1


@pytest.mark.parametrize(("width", "size"), [(4, (1280, 720)), (10, (640, 400)), (32, (2560, 1440))])
def test_the_window_can_paint_every_effect_of_a_round(width, size):
    viewport, glyphs = Viewport(*size), Glyphs(lambda pixels, place: None)
    shell = Player(Play("free-for-all", HOPELESS | {"opponents": 2, "width": width}, seed=2)).shell
    for now in range(0, 9000, 60):
        shell.key(KeyEvent.tap("space", now))
        for placed in shell.frame(viewport.room, now).placed:
            brush = Brush(glyphs, viewport.unit, CLASSIC)
            paint(brush, viewport.box_of(placed.rect), placed, slot=0)
            assert len(brush.data) % INSTANCE.size == 0


def test_tips_explain_the_timer_unless_they_are_off(home):
    assert "start the combo" not in started("practice", ONE_ROW, home, "general.tips = false").words
    (home / "settings.toml").unlink()
    player = started("practice", ONE_ROW)
    assert "start the combo" in player.words
    player.keys("space")
    assert "Clear again" in player.words

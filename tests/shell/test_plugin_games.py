"""A plugin's own kind of game gets the whole shell. The sliding puzzle is installed as a player would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.shell import Player, stored_preferences
from tetrarium.views.screen import Play
from tetrarium.views.sounds import Cue, Sound
from tetrarium.views.widgets import Banner, Grid
from tetrarium_tui.inks import Look

SMALL = Play("sliding", {"side": 3}, seed=1)
# Counts a point for every 100 ms in which its key is down, for a second.
HOLDING = """
import tetrarium as t

class Holding(t.BasicGame):
    real_time = True
    def begin(self):
        self.score = 0
        self.set_alarm(100)
        return {"down": False}
    def play(self, given):
        self.state["down"] = given == "down"
        return []
    def wake(self):
        self.score += self.state["down"]
        self.set_alarm(self.time + 100)
        if self.time == 1000:
            self.end(t.Outcome.LOST, "Time is up")
        return ["point"] * self.state["down"]
    def moves(self):
        return ["down", "up"]
    def view(self):
        return self.time, self.score

class Shown(t.Presenter):
    bindings = [t.Binding("hold", "Hold", ["space"])]
    def input_for(self, action, pressed):
        return "down" if pressed else "up"
    def widgets(self, view):
        return [t.Text(f"{view[1]} at {view[0]}")]
    def cues(self, events):
        return [t.Cue(t.Sound.GOLD, 99)]
    def table(self, result):
        return t.Table(["Points"], [[str(result.score)]])

@t.hookimpl
def tetrarium_machines():
    return [t.Machine("key-holding", Holding)]

@t.hookimpl
def tetrarium_presenters():
    return [Shown("key-holding")]

@t.hookimpl
def tetrarium_modes():
    return [t.Mode("holding", "Holding", machine="key-holding")]
"""


@pytest.fixture(scope="module")
def installed(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sliding")
    package = shutil.copytree(project / "plugins/examples/tetrarium-sliding", folder / "package")
    command = [sys.executable, "-m", "tetrarium_launcher", "plugins", "install", str(package)]
    subprocess.run(command, env=os.environ | {"TETRARIUM_HOME": str(folder)}, check=True, capture_output=True)
    return folder / "plugins"


@pytest.fixture
def sliding(installed, home, monkeypatch):
    shutil.copytree(installed, home / "plugins")
    monkeypatch.setattr(sys, "path", [*sys.path])


def game_of(player):
    return player.shell.context.scenes[-1].game


def tiles(player):
    return [cell.text for row in player.widgets(Grid)[0].rows for cell in row]


def solve(player, moves=1000):
    game, solver = game_of(player), sys.modules["tetrarium_sliding"].solver
    while not game.over and game.time < moves:
        player.keys(solver(game.view()))


def test_the_puzzle_is_played_from_the_menu_recorded_and_watched(sliding, home):
    player = Player()
    player.choose("Sliding puzzle")
    player.select("Side")
    player.keys("left")
    player.choose("Start")
    first = tiles(player)
    assert sorted(first) == ["", *"12345678"]
    solve(player)
    moves = game_of(player).time
    assert tiles(player) == [*"12345678", ""]
    assert [*player.shell.context.cues][-2:] == [Cue(Sound.GOLD), Cue(Sound.WIN)]
    player.wait(1200)
    assert "Sliding puzzle: You win" in player.words
    assert f"A new best: {moves} moves" in player.words
    player.keys("escape escape")
    assert not list(home.glob("saves/*.save"))
    player.choose("Records")
    assert f"Sliding puzzle side=3 won {moves} moves" in player.words
    player.type("g")
    assert "no ghost" in player.words
    player.keys("enter enter")
    assert tiles(player) == first
    player.wait(400)
    assert "Moves 2 " in player.words
    player.keys("5")
    assert f"Moves {moves // 2} " in player.words
    player.keys("comma comma period")
    assert f"Moves {moves // 2 - 1} Paused" in player.words
    player.keys("right " * 10)
    assert tiles(player) == [*"12345678", ""]
    player.keys("0")
    assert tiles(player) == first


def test_the_puzzle_is_saved_on_leaving_and_never_dropped_unasked(sliding):
    player = Player(SMALL)
    solve(player, moves=5)
    left = tiles(player)
    player.keys("r")
    assert "Paused" in player.words
    player.choose("Save and leave")
    player = Player(SMALL)
    assert (tiles(player), game_of(player).time) == (left, 5)
    player.shell.quit()
    player = Player(Play("sliding"))
    assert "Start afresh?" in player.words
    player.choose("No")
    assert tiles(player) == left
    player.shell.quit()
    player = Player(Play("sliding"))
    player.choose("Yes")
    assert len(tiles(player)) == 16
    player.shell.quit()
    (record,) = player.shell.context.archive.records.latest(5)
    assert (record.outcome, record.headline) == ("unfinished", "5 moves")


def test_the_puzzles_keys_are_rebound_shown_in_its_help_and_outlast_the_plugin(sliding, home, cli):
    player = Player()
    player.choose("Settings", "Sliding keys", "Slide left")
    player.keys("j")
    assert 'left = ["j", "left", "a", "pad_left"]' in (home / "settings.toml").read_text("utf-8")

    assert cli("plugins", "disable", "tetrarium-sliding").status == 0
    assert stored_preferences().problems == []
    stored_preferences().change("handling.das", 50)
    player = Player()
    player.choose("Plugins", "tetrarium-sliding")
    player.keys("escape")
    player.choose("Sliding puzzle", "Start")
    player.keys("pad_right")  # so that a tile can slide left, wherever the gap was
    player.keys("j")
    assert game_of(player).log[-1].input == "left"
    player.type("?")
    assert "J ← A Slide left" in player.words
    player.keys("right")
    assert "Finish the top row first" in player.words
    player.shell.quit()


def test_a_misspelt_action_of_a_loaded_game_is_named(sliding, home):
    (home / "settings.toml").write_text('[game_keys.sliding]\nlfet = "j"\n')
    assert "did you mean game_keys.sliding.left" in stored_preferences().problems[0]


@pytest.mark.parametrize("side", [3, 4, 5])
def test_the_puzzles_bot_solves_every_shuffle(sliding, cli, side):
    for seed in range(4):
        assert cli("run", "sliding", "-o", f"side={side}", "--seed", seed, "--json").json["outcome"] == "won"


def test_the_puzzle_has_every_command(sliding, cli):
    played = cli("run", "sliding", "--seed", 1, "--record", "game.replay").out
    assert played.startswith("Won. Solved in ")
    assert cli("replay", "game.replay", "--verify").out == played
    assert "a move" in cli("bench", "sliding", "-o", "side=3").out
    assert cli("plugins", "check", "tetrarium-sliding").status == 0
    assert "Moves 0" in Player(Path("game.replay")).words


def test_a_grid_grows_with_the_room_and_shows_without_colours(sliding):
    player, heights = Player(Play("sliding", seed=1), look=Look(None, unicode=False)), []
    for size in ((40, 12), (80, 24), (200, 60)):
        player.resize(*size)
        heights.append(player.frame.placed[0].rect.height)
        assert all(tile in player.text for tile in tiles(player))
        assert player.text.isascii()
    assert heights == [4, 16, 20]
    player.shell.quit()


def test_a_real_time_game_runs_on_the_clock_and_stands_still_in_a_pause(drop_in):
    drop_in("holding.py", HOLDING)
    player = Player(Play("holding"))
    player.keys("+space")
    assert player.widgets(Banner)[0].text == "3"
    player.wait(1800)
    player.wait(250)
    assert ("2 at 250" in player.words, player.frame.wake) == (True, 2100)
    assert player.shell.context.cues[-1] == Cue(Sound.GOLD, 15)
    player.keys("escape")
    player.wait(5000)
    player.keys("escape")
    player.wait(100)
    assert "2 at 350" in player.words  # the pause let go of the key
    player.keys("-space +space")
    player.wait(2500)
    assert "Holding: Game over" in player.words
    assert "Points 9 " in player.words
    assert "A new best: 9 points" in player.words
    player.keys("enter")
    player.wait(1900)
    player.keys("-space space r")
    assert "0 at 0" in player.words
    player.keys("escape")
    player.choose("Leave", "Records")
    player.keys("right")
    assert "unfinished 0 points" in player.words
    player.keys("down enter")
    player.wait(450)
    assert "3 at 450" in player.words


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('[t.Text(f"{view[1]} at {view[0]}")]', "[t.Text(3)]", "its Text is ill formed: Expected `str`"),
        ('[t.Text(f"{view[1]} at {view[0]}")]', 't.Text("")', "`widgets` must give a list of widgets"),
        ('[t.Text(f"{view[1]} at {view[0]}")]', '[t.Grid([[t.Cell("", "red")]])]', "its Grid is ill formed"),
        ('[t.Text(f"{view[1]} at {view[0]}")]', "[t.Grid([[t.Cell()], []])]", "same number of cells"),
        ("t.Cue(t.Sound.GOLD, 99)", "t.Sound.GOLD", "`cues` must give a list of Cue"),
        ('"down" if pressed else "up"', "1 / 0", "ZeroDivisionError"),
        ("[[str(result.score)]]", "[[]]", "a text for each column"),
    ],
)
def test_a_presenters_mistake_names_it_in_play_and_in_a_check(drop_in, cli, right, wrong, said):
    drop_in("holding.py", HOLDING.replace(right, wrong))
    player = Player(Play("holding"))
    player.keys("+space")
    player.wait(3000)
    assert 'presenter "key-holding" of plugin holding failed' in player.words
    assert said in player.words
    checked = cli("plugins", "check", "holding")
    assert checked.status != 0
    assert said in " ".join((checked.out + checked.err).split())


def test_a_games_mistake_names_its_machine(drop_in):
    drop_in("holding.py", HOLDING.replace('given == "down"', "1 / 0"))
    player = Player(Play("holding"))
    player.wait(1900)
    player.keys("space")
    assert 'machine "key-holding" of plugin holding failed: ZeroDivisionError' in player.words


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [('["space"]', '["spcae"]', "did you mean space"), ("def widgets", "def widget", "a method `widgets`")],
)
def test_a_presenter_that_cannot_work_is_refused_on_loading(drop_in, cli, right, wrong, said):
    drop_in("holding.py", HOLDING.replace(right, wrong))
    assert said in cli("modes").err


def test_a_game_with_no_presenter_runs_but_is_not_shown(drop_in, cli):
    drop_in("holding.py", HOLDING.replace('[Shown("key-holding")]', "[]"))
    assert cli("run", "holding", "--seed", 1).out == "Lost. Time is up. Seed 1.\n"
    player = Player()
    player.choose("Holding")
    assert "has no presenter" in player.words


TURNS = HOLDING.replace("real_time = True", "real_time = False")


@pytest.mark.parametrize("letting_go", ["-space", "escape escape"])
def test_a_held_key_repeats_in_a_game_of_turns(drop_in, letting_go):
    drop_in("holding.py", TURNS.replace('else "up"', "else None"))
    player = Player(Play("holding"))
    player.keys("+space")
    times = [game_of(player).time]
    for _ in range(2):
        player.wait(player.frame.wake - player.now)
        times.append(game_of(player).time)
    assert (times, player.now) == ([1, 2, 3], 430)
    player.keys(letting_go)
    player.wait(1000)
    assert (game_of(player).time, player.frame.wake) == (3, None)
    player.shell.quit()


def test_a_held_key_does_not_repeat_in_a_game_that_hears_of_its_release(drop_in):
    drop_in("holding.py", TURNS)
    player = Player(Play("holding"))
    player.keys("+space")
    player.wait(1000)
    assert game_of(player).time == 1
    player.shell.quit()


def test_a_games_form_and_replay_show_its_own_help(drop_in, cli, tmp_path):
    advice = 'def help(self): return {"Advice": [t.Text("Hold on")]}\n    def table'
    option = '"Holding", options=(t.Toggle("easy", False),), machine'
    drop_in("holding.py", HOLDING.replace("def table", advice).replace('"Holding", machine', option))
    cli("run", "holding", "--record", tmp_path / "held.replay")
    form = Player()
    form.choose("Holding")
    for player in (form, Player(tmp_path / "held.replay")):
        player.type("?")
        assert "Combos" not in player.words
        player.keys("right")
        assert "Hold on" in player.words

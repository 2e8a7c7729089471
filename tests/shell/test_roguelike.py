import random
import re
import shutil
import signal
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.display import Window, wait_for
from support.drawn_levels import explore
from support.scenarios import built_in_catalog
from support.shell import Player
from support.terminal import Terminal
from tetrarium import GameSetup, InputError, Move
from tetrarium.roguelike.run import Run
from tetrarium.storage.saves import SaveSlot
from tetrarium.views.frames import KeyEvent
from tetrarium.views.screen import Play
from tetrarium.views.slices import Slices
from tetrarium.views.strokes import Stroke

SAMPLES = Path(__file__).parents[1] / "samples"
TO_THE_LEVER, TO_THE_PORTAL = "kkknnnllljiiijjo", "oohhkn" + "nn,n,nn" + "kkkkppp" + "okkkkn" + "k" * 8


def roguelike_player(seed=None, **options):
    return Player(Play("tetraworld", options, seed))


def run_of(player):
    return player.shell.context.scenes[-1].run


def saved(home):
    slot = SaveSlot(home / "saves", "tetraworld")
    try:
        return slot.load(built_in_catalog())
    finally:
        slot.close()


def test_the_tutorial_by_keyboard_in_a_terminal_then_a_kill_loses_at_most_a_few_turns(home):
    with Terminal("tetraworld", "-S0") as terminal:
        terminal.expect("You are the &")
        terminal.send(f"{TO_THE_LEVER}\r{TO_THE_PORTAL}\r")
        terminal.expect("Level 1.*Turn +52")
        with pytest.raises(InputError, match="another running copy"):
            saved(home)
        wait_for(
            lambda: (
                shutil.copytree(home, home.with_name("copy"), dirs_exist_ok=True)
                and (run := saved(home.with_name("copy")))
                and run.progress.turns == 52
            )
        )
        terminal.send("p")
        terminal.expect("Turn +53")
        terminal.process.send_signal(signal.SIGKILL)
        terminal.exit_status()
    assert saved(home).progress.turns == 52


def test_the_tutorial_by_keyboard_in_the_window(display, home):
    with Window(display, "tetraworld") as window:
        window.keys(" ".join([*TO_THE_LEVER, "Return", *TO_THE_PORTAL, "Return", "q"]).replace(",", "comma"))
        assert window.process.wait(30) == 0
    assert saved(home).progress.depth == 1


def test_q_resumes_exactly():
    player = roguelike_player(5, level=4)
    player.type("e")
    player.wait(8000)
    run, picture = run_of(player), player.text
    player.type("q")
    again = roguelike_player()
    assert (run_of(again).digest(), run_of(again).history, again.text) == (run.digest(), run.history, picture)


def test_a_run_goes_on_from_a_snapshot_to_the_same_hash():
    setup = GameSetup("tetraworld", 2**32, {"level": "4"})
    run = Run(built_in_catalog(), setup)
    explore(run, "explorer", 25)
    twin = Run(built_in_catalog(), setup, state=run.pack())
    explore(run, "explorer", 200)
    for move in run.history[25:]:
        twin.act(move)
    assert twin.pack() == run.pack()


def test_looking_panning_prompts_and_bumps_take_no_turn_and_reveal_nothing():
    player = roguelike_player(1)
    before = run_of(player).snapshot()
    player.type("jHHHIIOK xlli")
    assert "2 kata (l)" in player.words
    for typed in ("", "Q", "t", "T", "v", "?"):
        player.type(typed)
        player.keys("escape")
    player.keys("tab escape")
    player.resize(200, 60)
    assert run_of(player).snapshot() == before


def test_the_view_at_80_by_24_and_a_click_that_travels():
    player = roguelike_player(1)
    assert player.widgets(Slices)[0].size == (3, 5, 5, 11)
    row, line = next((row, line) for row, line in enumerate(player.text.split("\n")) if "&" in line)
    player.shell.point(line.index("$"), row, click=True)
    player.wait(2000)
    assert "Gold 1/8" in player.words


def test_a_threat_is_listed_in_words_and_stops_exploring():
    player = roguelike_player(1, level=2)
    player.type("e")
    player.wait(30_000)
    assert "A cone: 1 down (m), 4 ana (h)" in player.words
    assert "You stop" in player.words


def test_giving_up_needs_confirming_deletes_the_character_and_sets_a_score(cli, home):
    player = roguelike_player(9)
    player.type(">pppQ")
    player.keys("enter")
    assert not run_of(player).over
    player.type("Q")
    player.keys("down enter")
    assert "Your run is over" in player.words
    player.keys("escape")
    assert not (home / "saves/tetraworld.save").exists()
    assert "Gave up" in cli("tetraworld", "-H").out
    player.choose("Records")
    player.keys("enter period period")
    assert "Turn 2" in player.words


def test_a_seed_while_a_save_exists_asks_first():
    first = roguelike_player(1)
    first.type("kq")
    player = roguelike_player(2)
    assert "Start afresh?" in player.words
    player.keys("escape")
    assert run_of(player).setup.seed == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda d: b"", "empty"), (lambda d: d[:-9], "cut off"), (lambda d: d[:14] + b"\x09" + d[15:], "newer")],
)
def test_a_bad_save_is_reported_and_kept(cli, home, spoil, cause):
    (home / "saves").mkdir(parents=True)
    data = spoil((SAMPLES / "tetraworld-1.save").read_bytes())
    (home / "saves/tetraworld.save").write_bytes(data)
    assert cause in cli("tetraworld", "--seed", 1).refusal
    assert (home / "saves/tetraworld.save").read_bytes() == data


def test_the_sample_save_opens(home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(SAMPLES / "tetraworld-1.save", home / "saves/tetraworld.save")
    assert (saved(home).progress.depth, saved(home).progress.turns) == (2, 40)


@given(st.lists(st.tuples(st.integers(-150, 150), st.integers(0, 255)), min_size=1, max_size=3))
def test_any_snapshot_restores_or_gives_our_own_error(changes):
    run = Run(built_in_catalog(), GameSetup("tetraworld", 1, {"level": "2"}))
    data = bytearray(run.pack())
    for index, value in changes:
        data[index] = value
    with suppress(InputError):
        run.restore((bytes(data), b""))
        assert run.digest()


def test_a_storm_of_keys_and_resizes_breaks_nothing(home):
    chance, player = random.Random(1), roguelike_player(1, level=4)
    for _ in range(600):
        player.type(chance.choice("imhlonjkimhlonjkIMHLONJK ,;pextTvd>"))
        player.keys(chance.choice(["", "", "", "enter", "tab", "left"]))
        if chance.random() < 0.05:
            player.resize(*chance.choice([(1, 1), (80, 24), (81, 25), (200, 60)]))
        player.wait(chance.choice([0, 30, 300]))
    assert not (home / "errors.log").exists()


def test_keys_can_be_bound_to_other_characters():
    player = Player()
    player.choose("Settings", "Tetraworld's keys")
    player.select("Kata")
    player.type("e")
    assert "e is also explore" in player.words
    player.type("s")
    player = roguelike_player(1)
    player.type("kkknnn")
    assert "Press s to step kata, a slice" in player.words
    player.type("ls")
    assert "1 kata (s)" in player.words
    assert "Turn 7" in player.words


def test_f_and_a_direction_throws_and_a_cancelled_throw_takes_no_turn():
    player = roguelike_player(1)
    player.type("f")
    assert "nothing to throw" in player.words
    player.type(TO_THE_LEVER)
    player.keys("enter")
    player.type("oohhknnn,n,nnkkkf")
    assert "throw that way" in player.words
    turns = run_of(player).progress.turns
    player.keys("escape")
    assert run_of(player).progress.turns == turns
    player.type("fffj")
    assert "Your rock hits the cone. You throw the rock." in player.words


def test_a_death_shows_what_killed_you_and_the_last_turns():
    player = roguelike_player(1)
    player.type(TO_THE_LEVER)
    player.keys("enter")
    player.type("oohhknnnnnnkkkkpppokkkknkppppppppp")
    assert re.search(r"Killed by the cone.*Last turns.*Wait The cone hits you.*A cone: Tough", player.words)
    player.keys("right")
    assert "Outcome" in player.words


def test_a_save_that_fails_on_leaving_can_be_tried_again(home):
    player = roguelike_player(1)
    player.type("k")
    player.shell.context.scenes[-1]._save.wait()
    shutil.move(home / "saves/tetraworld.save", home / "old.save")
    (home / "saves/tetraworld.save").mkdir()
    player.type("kq")
    assert re.search("not saved.*Cannot save to.*Try again", player.words)
    (home / "saves/tetraworld.save").rmdir()
    player.keys("enter")
    assert saved(home).progress.turns == 2


def test_a_save_may_hold_more_turns_than_a_replay(home):
    slot, run = (
        SaveSlot(home / "saves", "tetraworld"),
        Run(built_in_catalog(), GameSetup("tetraworld", 1, {})),
    )
    run.history += bytes([Move.WAIT]) * 1_000_001
    slot.save(run)
    slot.close()
    assert len(saved(home).history) == 1_000_001


def test_the_days_world_has_its_own_seed_save_and_scores(cli, home):
    today = f"{datetime.now(UTC):%Y%m%d}"
    usual = roguelike_player(3)
    usual.type("kq")
    player = roguelike_player(daily=today)
    assert run_of(player).setup.seed == int(today)
    player.type("kkq")
    player = roguelike_player(daily=today)
    assert (run_of(player).progress.turns, saved(home).setup.seed) == (2, 3)
    player.type("Q")
    player.keys("down enter")
    assert today in cli("tetraworld", "--daily", "-H").out
    assert "No scores" in cli("tetraworld", "-H").out
    assert "its date" in cli("tetraworld", "--daily", "--seed", 4).refusal


def test_the_keypad_and_a_russian_layout_move():
    player = roguelike_player(1)
    player.keys("num_6")
    player.shell.key(KeyEvent("k", Stroke.TAP, player.now, "л"))
    assert run_of(player).history == bytes([Move.RIGHT] * 2)


def test_a_save_that_fails_as_the_program_is_interrupted_is_reported(home):
    with Terminal("tetraworld", "-S0") as terminal:
        terminal.expect("Turn +0")
        (home / "saves/tetraworld.save").mkdir()
        terminal.send("k")
        terminal.expect("Turn +1")
        terminal.send("\x03")
        terminal.expect(
            r"\s*".join("tetrarium:Cannotsaveto")
        )  # wherever the cursor was left, and the line breaks

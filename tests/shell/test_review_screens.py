"""After a game: its results, its replay's timeline, its review, and the progress that it adds to."""

from pathlib import Path

import pytest

from support.shell import Player, new_context
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.storage.replays import write_replay
from tetrarium.views.screen import Play
from tetrarium.views.timeline import LABEL_WIDTH, Timeline
from tetrarium.views.widgets import Board, Counter, Headline

TWO_PIECES = {"parts": "place-pieces", "place-pieces.pieces": 2}


def top_scene(player):
    return player.shell.context.scenes[-1]


def reviewed(player):
    player.type("v")
    while "Reviewing" in player.text:
        player.wait(1)
    return player


def towered(**arguments):
    player = Player(Play("practice", seed=1), **arguments)
    player.wait(1900)
    player.keys("left right")
    while not player.widgets(Headline):
        player.keys("space")
        player.wait(250)
    return player


@pytest.fixture
def duel():
    runner = bot_match(new_context().catalog, "free-for-all", 2, {"opponents": 1}, "skilled", 100)
    runner.finish(30_000)
    write_replay(path := Path("duel.replay"), runner.match)
    return path


def raced(player, first, second):
    """Returns the split after the first piece."""
    player.wait(1800 + first)
    player.keys("space")
    splits = [each.value for each in player.widgets(Counter) if each.label == "Split"]
    player.wait(second)
    player.keys("space")
    player.wait(2000)
    return splits


def test_a_race_has_live_splits_and_its_results_say_how_it_differs_from_the_best():
    assert raced(Player(Play("maserati", TWO_PIECES, seed=1)), 500, 734) == []
    player = Player(Play("maserati", TWO_PIECES, seed=1))
    assert raced(player, 750, 1000) == ["+0.25"]
    assert player.widgets(Headline)[0].figure == "0:01.750"
    assert "Your best: 0:01.23. This was 0.516 s slower" in player.words
    player = Player(Play("maserati", TWO_PIECES, seed=1))
    assert raced(player, 100, 901) == ["-0.40"]
    assert "A new best: 0:01.00, 0.233 s faster than 0:01.23" in player.words
    assert player.widgets(Timeline)[0].tracks[0].label == "Height"
    player.keys("escape")
    player.choose("Records")
    (graph,) = player.widgets(Timeline)
    first, second, third = graph.tracks[0].values
    assert (second < first < third, len(graph.marks), graph.label) == (True, 2, "3 games")


def test_one_key_leads_from_the_results_to_the_review_and_one_more_into_training():
    player = reviewed(towered())
    assert "1 finesse fault" in player.words
    stack = player.widgets(Board)[0].cells
    assert stack.strip(b".")
    player.keys("t")
    assert not player.widgets(Timeline)
    assert player.widgets(Board)[0].cells.rstrip(b".") == stack.rstrip(b".")


def test_the_first_hint_in_training_is_the_move_that_the_review_advised():
    player = reviewed(towered())
    assert "tops out" in player.words
    player.keys("right")
    for _ in range(8):
        advised = set(player.widgets(Board)[0].ghost)
        player.keys("t")
        assert set(top_scene(player).room.hint().move.cells) == advised
        player.shell.context.scenes.pop()
        player.keys("down")


def test_the_review_shows_the_shorter_keys_and_the_bots_move_and_can_be_watched():
    player = reviewed(towered())
    better = player.widgets(Board)[0].ghost
    player.keys("space")
    assert player.widgets(Board)[0].piece == better
    player.keys("right right")
    assert "Shorter: just drop." in player.words
    player.keys("w")
    assert "1" in [mark.sign for mark in player.widgets(Timeline)[0].marks]
    player.keys("escape escape")
    assert player.widgets(Headline)


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 60)])
def test_every_list_of_a_review_fits(size):
    player = reviewed(towered(size=size))
    for _ in range(4):
        player.keys("right page_down")
        rects = [each.rect for each in player.frame.placed]
        assert player.widgets(Board)
        assert all(x >= 0 <= y and x + wide <= size[0] and y + high <= size[1] for x, y, wide, high in rects)
        assert not any(rect.overlaps_any(rects[:index]) for index, rect in enumerate(rects))


def test_the_mouse_scrubs_a_replay_and_keys_jump_between_its_moments(duel):
    player = Player(duel)
    (rect,) = [each.rect for each in player.frame.placed if isinstance(each.widget, Timeline)]
    player.shell.press(rect.x + rect.width - 0.5, rect.y + 0.5, player.now)
    player.wait(0)
    game = top_scene(player).game
    end = game.time
    player.shell.point(rect.x + (LABEL_WIDTH + rect.width) / 2, 3)
    player.wait(1000)
    assert game.time == pytest.approx(end / 2, abs=1)
    player.shell.release(rect.x, 3)
    player.wait(0)
    assert game.time == 0
    player.keys("page_down")
    first = min(mark.share for mark in player.widgets(Timeline)[0].marks)
    assert game.time == pytest.approx(first * end - 1500, abs=1)


def test_a_replay_is_taken_over_with_ones_own_handling_and_reviewed_from_there(duel):
    player = Player(duel)
    player.shell.context.preferences.change("handling.das", 0)
    player.shell.context.preferences.change("handling.arr", 0)
    player.keys("1 t")
    player.wait(1800)
    player.keys("+left")
    player.wait(1)
    assert player.column == 0
    player.keys("space -left")
    match = top_scene(player).match
    while not player.widgets(Headline):
        player.keys("space enter")
        player.wait(250)
    pieces = top_scene(reviewed(player)).review.pieces
    assert min(x for x, _ in pieces[0].cells) == 0
    assert pieces[-1].t == match.seats[0].recent[-1]

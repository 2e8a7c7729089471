"""The training room, played through the shell."""

import json
from pathlib import Path

import pytest

import tetrarium
from support.shell import Player
from tetrarium.files.folders import data_folder
from tetrarium.stacker.training import hints
from tetrarium.stacker.training.position import Position, read_position, write_position
from tetrarium.views.screen import Play
from tetrarium.views.widgets import GHOST, Board
from tetrarium_shell.games.stacker.training.scene import scene_from

SAMPLE = Path(__file__).parent / "positions-1.json"
WELL = Position(("######....",) * 3, "IIIOT")


class Trainee(Player):
    def __init__(self, position=None, size=(80, 24), **options):
        options |= {"fumen": write_position(position)} if position else {}
        super().__init__(Play("training", options, seed=1), size)

    @property
    def room(self):
        return self.shell.context.scenes[-1].room

    @property
    def rows(self):
        return self.room.seat.field.rows()

    @property
    def outlined(self):
        board = self.widgets(Board)[0]
        return {(at % board.width, at // board.width) for at, kind in enumerate(board.cells) if kind & GHOST}

    def stroke(self, *cells, secondary=False):
        rect, _, scale, _ = next(each for each in self.frame.placed if isinstance(each.widget, Board))
        spots = [(rect.x + 1 + 2 * scale * x, rect.y + rect.height - 2 - scale * y) for x, y in cells]
        self.shell.press(*spots[0], self.now, secondary)
        for spot in spots[1:]:
            self.shell.point(*spot)
        self.shell.release(*spots[-1])
        self.wait(0)

    def answer(self, key, text):
        self.keys(key)
        self.type(text)
        self.keys("enter")


@pytest.mark.parametrize("preset", ["cultris", "modern", "classic", "master"])
def test_undo_and_redo_go_through_every_piece_under_any_rules(preset):
    player, seen = Trainee(preset=preset), []
    for _ in range(3):
        seen.append(player.room.position())
        player.keys("b")
    last = player.room.position()
    assert player.room.seat.pieces == 3
    for position in reversed(seen):
        player.keys("u")
        assert player.room.position() == position
    player.keys("u y y y y")
    assert player.room.position() == last


def test_a_new_move_ends_what_could_be_redone_and_a_held_key_does_not_outlive_an_undo():
    player = Trainee()
    player.keys("space +left space u u period space y")
    player.wait(1000)
    assert (player.room.seat.pieces, player.room.redoable, player.room.seat.pressed) == (1, 0, {})


def test_topping_out_can_be_undone_and_leaves_no_record():
    player = Trainee()
    while player.room.seat.playing:
        player.keys("space")
    player.wait(3000)
    assert "Undo, and try" in player.words
    player.keys("u")
    assert player.room.seat.has_piece
    player.keys("r")
    assert player.rows == []
    player.keys("escape")
    player.choose("Leave")
    assert player.shell.context.archive.records.latest(1) == []


def test_a_board_with_no_room_for_a_piece_says_so_and_can_be_replaced():
    player = Trainee(Position(("####.#####",) * 23, "IO"))
    assert "This board leaves" in player.words
    player.keys("u b n")
    assert (player.rows, player.room.seat.has_piece) == ([], True)


def test_a_new_board_keeps_nothing_of_the_fumen_until_it_is_undone():
    position = Position(WELL.board, "I" * 9, "T")
    player = Trainee(position, preset="guideline")
    player.keys("n")
    board, queue, hold = player.room.position()
    assert (board, len(set(queue)), hold) == ((), 6, "")
    player.keys("u")
    assert player.room.position() == position


@pytest.mark.parametrize("size", [(80, 24), (140, 50), (60, 24)])
def test_the_mouse_paints_strokes_that_undo_whole(size):
    player = Trainee(size=size)
    player.stroke((0, 0), (12, 0))
    player.stroke((9, 1), (9, 2), (9, 3), (8, 3))
    assert player.rows == ["........LL", ".........L", ".........L", "##########"]
    player.stroke((2, 0), (3, 0))
    player.stroke((9, 4), (9, 2), secondary=True)
    assert player.rows == ["........L.", "..........", ".........L", "##..######"]
    player.keys("u u u")
    assert player.rows == ["##########"]


def test_the_keys_paint_and_painting_keeps_the_pieces():
    player = Trainee(Position((), "TSZIOLJ"))
    player.keys("e enter left left +space left left -space up")
    player.type("t.g")
    player.keys("escape")
    assert player.room.position() == Position(("T.#.......", "###.......", "####.#####"), "TSZIOLJ")
    player.keys("space r")
    assert len(player.rows) == 3


def test_the_queue_and_hold_are_typed_and_a_wrong_piece_is_asked_for_again():
    player = Trainee(WELL, preset="guideline")
    player.answer("q", "[s] o, t jx")
    assert 'not "X"' in player.words
    player.keys("backspace enter")
    board, queue, hold = player.room.position()
    assert (board, queue[:3], hold) == (WELL.board, "OTJ", "S")
    player.answer("q", "[]")
    assert player.room.position() == Position(board, queue, "")
    player.keys("u u")
    assert player.room.position().queue.startswith(WELL.queue)


def test_a_frozen_timer_keeps_the_combo_and_the_clock_waits_after_an_undo():
    player = Trainee(WELL)
    player.keys("f period space")
    player.wait(20_000)
    player.keys("period space")
    assert player.room.seat.combo.counter == 2
    player.keys("f u")
    player.wait(20_000)
    assert player.room.seat.combo.counter == 1
    player.keys("left")
    player.wait(5000)
    assert player.room.seat.combo.counter == 0


def test_garbage_comes_at_once_or_as_an_attack():
    player = Trainee()
    player.keys("g 3")
    assert (len(player.rows), player.room.seat.pending) == (1, 3)
    player.wait(3000)
    assert [row.count("#") for row in player.rows] == [9] * 4


def test_gravity_is_off_until_it_is_asked_for():
    player, given = Trainee(), Trainee(gravity=50)
    for each in (player, given):
        each.keys("left")
        each.wait(12_000)
    assert (player.room.seat.pieces, given.room.seat.pieces > 0) == (0, True)
    player.click("Gravity")
    player.wait(12_000)
    assert player.room.seat.pieces > 0


def test_the_hint_is_what_the_bot_then_plays():
    player = Trainee(preset="guideline")
    player.keys("h")
    outlined = player.outlined
    player.keys("b")
    assert (
        {(x, y) for x in range(10) for y in range(4) if player.room.kind_at(x, y) != "."} == outlined != set()
    )


def test_the_plan_is_drawn_where_its_rows_are_before_they_drop(monkeypatch):
    flat = tetrarium.Placement(0, 6, 0, tuple((x, 0) for x in range(6, 10)))
    monkeypatch.setattr(
        hints, "analyse", lambda _, moves: tetrarium.Analysis([(flat, 0)], [("I", flat)] * 3, 1)
    )
    player = Trainee(WELL, previews=2)
    player.keys("h h")
    assert player.outlined == {(x, y) for x in range(6, 10) for y in range(3)}
    assert "Bot: I, I, I" in player.words


def test_a_copied_fumen_pastes_into_another_room_and_a_wrong_one_changes_nothing():
    position = WELL._replace(hold="L")
    first, second = Trainee(position), Trainee()
    first.keys("k")
    copied = first.shell.context.copied
    assert read_position(copied) == position
    second.shell.paste(f"https://fumen.example/?{copied}\n", second.now)
    assert second.room.position() == position
    second.answer("p", copied[:12])
    assert "ends in the middle" in second.words
    second.keys("escape")
    assert second.room.position() == position


def test_a_setup_comes_back_with_its_rules_until_it_is_deleted():
    first = Trainee(preset="guideline", width=6)
    first.keys("g g space")
    saved = first.room.position()
    first.answer("s enter", "Narrow?")
    second = Trainee()
    second.keys("s")
    second.choose("Narrow?")
    assert (second.room.position(), second.room.seat.rules.hold) == (saved, True)
    second.keys("s down backspace")
    assert "Narrow?" in second.text
    second.keys("backspace")
    assert json.loads((data_folder() / "positions.json").read_text())["positions"] == {}


def stored(text):
    data_folder().mkdir(parents=True, exist_ok=True)
    (path := data_folder() / "positions.json").write_text(text)
    return path


def test_setups_of_the_first_format_open():
    stored(SAMPLE.read_text())
    player = Trainee()
    player.keys("s down enter")
    assert player.room.position() == Position(("##........", "#...######", "##.#######"), "TIOLJS", "Z")


@pytest.mark.parametrize(
    ("text", "words"), [("{", "is damaged"), ('{"version": 2, "positions": 1}', "newer")]
)
def test_a_file_of_setups_that_cannot_be_read_is_left_alone(text, words):
    path, player = stored(text), Trainee()
    player.keys("s")
    assert (words in player.words, path.read_text()) == (True, text)


@pytest.mark.parametrize("mode", ["free-for-all", "modern-versus", "cascade", "master"])
def test_a_moment_of_a_game_opens_as_it_stood_and_plays_on_alike(mode):
    game, player = tetrarium.start(mode, seed=2), Player()
    for _ in range(14):
        game.push(tetrarium.analyse(game.situation(), 300).best)
    match, context = game._stepper.game, player.shell.context
    before = match.digest()
    context.scenes.append(scene := scene_from(context, match, 0))
    player.wait(5000)
    seat, own = match.seats[0], scene.room.seat
    assert match.digest() == before
    assert (own.field.rows(), own.field.piece.name, own.piece_queue.queue, own.piece_queue.held) == (
        seat.field.rows(), seat.field.piece.name, seat.piece_queue.queue, seat.piece_queue.held,
    )  # fmt: skip
    assert (own.combo.counter, own.combo.ends, own.pending, own.level) == (
        seat.combo.counter, seat.combo.ends, seat.pending, seat.level,
    )  # fmt: skip
    rules = [{pin for pin in each.pins if pin.kind not in ("mode", "part")} for each in (match, scene.match)]
    assert rules[0] == rules[1]

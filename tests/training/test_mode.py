"""The mode `training` with no screen."""

import pytest

import tetrarium
from tetrarium.stacker.training.position import Position, write_position

BOARD = ("SS.....###", "###....###")
QUIZ = write_position(Position(BOARD, "IOLJ", "T"))


def simulated(inputs=(), **options):
    scenario = {"mode": "training", "options": options, "until": 10, "seats": [{"inputs": list(inputs)}]}
    return tetrarium.simulate(scenario)["seats"][0]


@pytest.mark.parametrize("text", [QUIZ, f" https://fumen.example/?{QUIZ}#english.js\n"])
def test_a_fumen_gives_the_board_and_its_quiz_the_pieces(text):
    seat = simulated(fumen=text, previews=3)
    assert (tuple(seat["letters"]), seat["piece"]["kind"], seat["queue"], seat["hold"]) == (
        BOARD,
        "I",
        "OLJ",
        "T",
    )


def test_a_quiz_that_holds_a_piece_turns_the_hold_on_unless_told_otherwise():
    assert simulated([(1, "hold")], fumen=QUIZ)["piece"]["kind"] == "T"
    assert simulated(fumen=QUIZ, hold="off")["hold"] is None


def test_a_fumen_with_no_quiz_leaves_the_pieces_to_the_randomizer():
    seat, plain = simulated(fumen="v115@bhC8CeD8JeAgH"), simulated()
    assert (seat["board"], seat["piece"], seat["queue"]) == (["###...####"], plain["piece"], plain["queue"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"fumen": "nonsense"}, 'fumen, position 1: it must start with "v115@"'),
        ({"fumen": 7}, "fumen must be a fumen string"),
        ({"fumen": QUIZ, "width": 8}, "fumen: its board is 10 wide, but width is 8"),
        ({"preset": "guidline"}, "guideline"),
    ],
)
def test_a_wrong_option_says_why(options, words):
    with pytest.raises(tetrarium.InputError, match=words):
        tetrarium.start("training", options=options)


@pytest.mark.parametrize(
    ("preset", "mode"),
    [("cultris", "practice"), ("guideline", "sprint"), ("classic", "classic"), ("master", "master")],
)
def test_a_preset_plays_as_its_own_mode_does_and_replays(preset, mode, tmp_path):
    game, own = tetrarium.start("training", seed=4, options={"preset": preset}), tetrarium.start(mode, seed=4)
    for _ in range(5):
        assert game.moves() == own.moves()
        move = min(game.moves(), key=lambda move: move.y)
        game.push(move)
        own.push(move)
    game.save(tmp_path / "game.replay")
    assert tetrarium.load(tmp_path / "game.replay").result() == game.result()

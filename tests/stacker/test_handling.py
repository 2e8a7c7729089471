import pytest

from support.scenarios import corner, drawn, events, locks, play, taps


def column(inputs, until, start=0, **handling):
    return corner(play({"queue": "OO", "handling": handling, "inputs": inputs}, until=until, start=start))[0]


@pytest.mark.parametrize(
    ("until", "expected"), [(99, 4), (100, 3), (209, 3), (210, 2), (249, 2), (250, 1), (900, 0)]
)
def test_a_press_moves_at_once_then_after_das_then_every_arr(until, expected):
    assert column([[100, "+left"]], until) == expected


@pytest.mark.parametrize(("arr", "expected"), [(40, 3), (0, 0)])
def test_a_key_held_through_the_countdown_shifts_the_first_piece_at_once(arr, expected):
    assert column([[1000, "+left"]], until=3000, start=3000, arr=arr) == expected


def test_a_press_on_the_first_millisecond_is_one_cell_not_a_charge():
    assert column([[0, "+left"]], until=109, arr=0) == 3


def test_a_move_after_a_hard_drop_in_the_same_millisecond_is_the_next_pieces():
    report = play({"queue": "OO", "inputs": taps(50, "hard_drop left")}, until=50)
    assert min(locks(report, "cells")[0]) == (4, 0)
    assert corner(report) == (3, 18)


@pytest.mark.parametrize("tap", [[[600, "+left"], [620, "-left"]], [[600, "left"]]])
def test_tapping_left_while_right_is_held_returns_to_the_wall(tap):
    assert column([[0, "+right"], *tap], until=600) == 7
    assert column([[0, "+right"], *tap], until=640) == 8


def test_the_other_direction_can_be_made_to_charge_afresh():
    inputs = [[0, "+right"], [600, "+left"], [620, "-left"]]
    assert [column(inputs, until, recharge=True) for until in (729, 730)] == [7, 8]


def test_the_other_direction_resumes_with_the_charge_that_it_has():
    inputs = [[0, "+right"], [20, "+left"], [40, "-left"]]
    assert [column(inputs, until) for until in (109, 110)] == [4, 5]


def test_repeats_keep_their_rhythm_across_a_wall_and_a_spawn():
    inputs = [[0, "+right"], [1000, "hard_drop"]]
    assert [column(inputs, until) for until in (1029, 1030, 1070)] == [4, 5, 6]


def test_a_tap_is_one_cell_even_with_no_das():
    assert column([[5, "left"]], until=500, das=0, arr=0) == 3


def test_wall_keys_slide_all_the_way():
    assert [column([[5, key]], until=5) for key in ("wall_left", "wall_right")] == [0, 8]


def test_dcd_pauses_auto_shift_after_a_spawn():
    inputs = [[0, "+right"], [500, "hard_drop"]]
    assert [column(inputs, until, arr=0, dcd=50) for until in (549, 550)] == [4, 8]


def test_a_charged_piece_follows_room_that_a_turn_opens():
    seat = {"queue": "I", "handling": {"arr": 0}, "inputs": [[0, "+right"], [200, "cw"]]}
    assert corner(play(seat, until=200))[0] == 9


@pytest.mark.parametrize(("until", "row"), [(100, 17), (132, 17), (133, 16), (5000, 0)])
def test_soft_drop_falls_a_row_at_once_then_at_its_rate_and_never_locks(until, row):
    assert corner(play({"queue": "O", "inputs": [[100, "+soft_drop"]]}, until=until))[1] == row


@pytest.mark.parametrize("shift", ["+left", "wall_left"])
def test_instant_soft_drop_with_a_fast_shift_falls_into_a_well(shift):
    seat = {
        "board": ["#..#######"] * 3,
        "queue": "O",
        "handling": {"das": 0, "arr": 0, "soft_drop": 0},
        "inputs": [[1, "+soft_drop"], [2, shift]],
    }
    assert corner(play(seat, until=2)) == (1, 0)


def test_kicks_work_while_soft_drop_is_held():
    seat = {"queue": "I", "handling": {"soft_drop": 0}, "inputs": taps(1, "cw wall_left +soft_drop ccw")}
    assert sorted(play(seat, until=1)["seats"][0]["piece"]["cells"]) == [(0, 0), (1, 0), (2, 0), (3, 0)]


def test_spinning_against_a_wall_suspends_neither_gravity_nor_locking():
    inputs = [[0, "+left"], *([t, "cw"] for t in range(7, 6000, 7))]
    report = play({"queue": "T", "inputs": inputs}, options={"gravity": 100}, until=6000)
    assert 1800 <= locks(report, "t")[0] <= 2300


def test_moving_on_the_ground_does_not_restart_the_lock_delay_but_a_new_lowest_row_does():
    seat = {"board": drawn("....######"), "queue": "O", "inputs": [[1800, "right"]]}
    assert locks(play(seat, options={"gravity": 100}, until=2500), "t") == [1700 + 400]
    seat["inputs"] = taps(2050, "left left")
    assert locks(play(seat, options={"gravity": 100}, until=2600), "t") == [2100 + 400]


def test_the_drop_guard_ignores_a_hard_drop_just_after_a_piece_locked_itself():
    seat = {
        "queue": "OOO",
        "handling": {"drop_guard": 80},
        "inputs": [[2279, "hard_drop"], [2280, "hard_drop"]],
    }
    assert locks(play(seat, options={"gravity": 100}, until=2300), "t") == [2200, 2280]


def test_pieces_spawn_as_the_player_turns_them():
    report = play({"queue": "T", "spawn_turns": {"T": 2}}, until=0)
    assert sorted(report["seats"][0]["piece"]["cells"]) == [(3, 18), (4, 17), (4, 18), (5, 18)]


def test_only_charge_builds_in_the_countdown():
    report = play({"queue": "T", "inputs": taps(-500, "cw hard_drop left")}, until=0)
    assert (corner(report), events(report, "lock")) == ((3, 18), [])


def test_the_cut_delay_holds_back_the_direction_that_resumes():
    inputs = [[0, "+right"], [450, "+left"], [500, "hard_drop"], [510, "-left"]]
    seat = {"queue": "OO", "handling": {"das": 100, "arr": 0, "dcd": 200}, "inputs": inputs}
    assert [corner(play(seat, until=time))[0] for time in (699, 700)] == [4, 8]


def test_a_spawn_turn_that_the_stack_blocks_gives_way_to_the_usual_one():
    seat = {"board": ["...####..."] * 19, "queue": "I"}
    usual, turned = (play(seat | {"spawn_turns": {"I": turns}}, until=1)["seats"][0] for turns in (0, 1))
    assert turned["alive"]
    assert turned["piece"] == usual["piece"]

import pytest

import tetrarium
from tetrarium.stacker.rules.finesse import count_of, shortest_keys, spelt
from tetrarium.stacker.rules.inputs import Action

NO_HALF = set(Action) - {Action.HALF}


def field_with(name, *rows):
    situation = tetrarium.start("marathon", seed=1).situation()
    field = tetrarium.Field(10)
    field.load(rows)
    field.spawn(situation.rules.pieces[name])
    return field


@pytest.mark.parametrize(("name", "most", "total"), [("O", 2, 12), ("T", 4, 76), ("I", 2, 26)])
def test_every_drop_on_an_empty_field_takes_the_keys_of_the_usual_chart(name, most, total):
    field = field_with(name)
    counts = [count_of(shortest_keys(field, place.cells, NO_HALF)) for place in tetrarium.placements(field)]
    assert (max(counts), sum(counts)) == (most, total)


def test_a_held_key_and_a_tap_back_beat_three_taps():
    keys = shortest_keys(field_with("O"), [(1, 0), (2, 0), (1, 1), (2, 1)], NO_HALF)
    assert spelt(keys) == "hold left, right"


def test_a_tuck_needs_a_soft_drop_which_is_free():
    field = field_with("O", "####......", "..........", "..........")
    keys = shortest_keys(field, [(0, 0), (1, 0), (0, 1), (1, 1)], NO_HALF)
    assert (spelt(keys), count_of(keys)) == ("soft drop, hold left", 1)


def test_a_spin_ends_with_a_turn_and_a_sealed_place_has_no_keys():
    field = field_with("T", "####......", "###...####", "####.#####")
    keys = shortest_keys(field, [(3, 1), (4, 1), (5, 1), (4, 0)], NO_HALF, spin=True)
    assert keys == [Action.CW, Action.SOFT_DROP, Action.CW]
    assert (
        shortest_keys(
            field_with("O", "#########.", "..######.#", "..######.#"),
            [(0, 0), (1, 0), (0, 1), (1, 1)],
            NO_HALF,
        )
        is None
    )

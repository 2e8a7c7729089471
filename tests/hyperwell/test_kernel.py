"""The kernel against the same rules written plainly, on sets of cells."""

from functools import cache
from itertools import product
from random import Random

import pytest

from tetrarium_hyperwell.actions import NUMBERS, STEPS
from tetrarium_hyperwell.kernel import Shape, Well
from tetrarium_hyperwell.pieces import PIECES, shape_of

X, Y, W, Z = range(4)
SHIFTS = {
    "left": (-1, 0, 0, 0), "right": (1, 0, 0, 0), "forward": (0, -1, 0, 0), "back": (0, 1, 0, 0),
    "ana": (0, 0, -1, 0), "kata": (0, 0, 1, 0), "down": (0, 0, 0, -1),
}  # fmt: skip
# Each turn takes its first axis to its second.
TURNS = {
    "spin_left": (Y, X), "spin_right": (X, Y), "roll_left": (X, Z), "roll_right": (Z, X),
    "tip_forward": (Y, Z), "tip_back": (Z, Y), "right_to_ana": (W, X), "right_to_kata": (X, W),
    "back_to_ana": (W, Y), "back_to_kata": (Y, W), "top_to_ana": (W, Z), "top_to_kata": (Z, W),
}  # fmt: skip
KICKS = sorted(
    (kick for kick in product(range(-2, 3), repeat=4) if sum(n * n for n in kick) <= 4),
    key=lambda kick: (sum(n * n for n in kick), kick[::-1]),
)


def shifted(cells, offset):
    return frozenset(tuple(a + b for a, b in zip(cell, offset, strict=True)) for cell in cells)


def at_origin(cells):
    return shifted(cells, [-min(along) for along in zip(*cells, strict=True)])


def turned(cells, first, second):
    return at_origin(
        [
            [cell[first] if n == second else -cell[second] if n == first else cell[n] for n in range(4)]
            for cell in cells
        ]
    )


@cache
def orientations(form):
    found = [form]
    for each in found:
        found += {turned(each, *plane) for plane in TURNS.values()} - set(found)
    return sorted(found, key=lambda each: sorted((cell[::-1] for cell in each), reverse=True))


def middle(cells):
    return [(min(along) + max(along)) // 2 for along in zip(*cells, strict=True)]


def moved(empty, cells, action):
    if action in SHIFTS:
        tries = [shifted(cells, SHIFTS[action])]
    else:
        if action in TURNS:
            forms = [turned(cells, *TURNS[action])]
        else:
            every = orientations(at_origin(cells))[:: 1 if action == "next_orientation" else -1]
            index = every.index(at_origin(cells))
            forms = every[index + 1 :] + every[:index]
        centred = (
            shifted(form, [a - b for a, b in zip(middle(cells), middle(form), strict=True)]) for form in forms
        )
        tries = (shifted(each, kick) for each in centred for kick in KICKS)
    return next((each for each in tries if each <= empty), None)


def landed(empty, cells):
    while lower := moved(empty, cells, "down"):
        cells = lower
    return cells


def every_cell(size):
    return [cell[::-1] for cell in product(*map(range, reversed(size)))]


def written(size, filled):
    return "".join(filled.get(cell, ".") for cell in every_cell(size))


def scenes(seed, count, longest_side):
    """Wells with rubble in them, each with a piece somewhere that it fits."""
    chance = Random(seed)
    while count:
        size = *(chance.randint(1, longest_side) for _ in range(3)), chance.randint(2, 6)
        share = chance.choice((0.1, 0.3, 0.6))
        filled = {cell: "#" for cell in every_cell(size) if chance.random() < share}
        empty, shape = set(every_cell(size)) - set(filled), shape_of(chance.choice([*PIECES]))
        well = Well(size, written(size, filled))
        for _ in range(20):
            pose = chance.randrange(shape.orientations), *(chance.randint(-1, side - 1) for side in size)
            assert well.fits(shape, pose) == (set(shape.cells(pose)) <= empty)
            if well.fits(shape, pose):
                yield size, well, empty, shape, pose
                count -= 1
                break


def test_the_pieces_are_every_way_to_join_up_to_four_cells():
    forms, every = {frozenset({(0, 0, 0, 0)})}, []
    for _ in range(4):
        every += forms
        steps = [*SHIFTS.values(), (0, 0, 0, 1)]
        grown = (form | shifted([cell], step) for form in forms for cell in form for step in steps)
        forms = {at_origin(each) for each in grown} - set(every)
    shapes = [shape_of(letter) for letter in PIECES]
    ours = [frozenset(shape.cells((n, 0, 0, 0, 0))) for shape in shapes for n in range(shape.orientations)]
    assert (len(ours), set(ours)) == (1 + 4 + 28 + 234, set(every))
    counts = {piece.name: shape_of(letter).orientations for letter, piece in PIECES.items()}
    assert (
        counts.items()
        >= {"Line": 4, "Square": 6, "T": 24, "S": 24, "L": 48, "Tripod": 32, "Screw": 96}.items()
    )


def test_every_action_and_drop_agrees_with_the_oracle():
    for _, well, empty, shape, pose in scenes(1, 40, 6):
        cells = frozenset(shape.cells(pose))
        for action in STEPS:
            after = well.moved(shape, pose, NUMBERS[action])
            assert (after and frozenset(shape.cells(after))) == moved(empty, cells, action), action
        assert set(shape.cells(well.landed(shape, pose))) == landed(empty, cells)


def test_full_layers_go_and_the_rest_close_up():
    chance, counts = Random(2), set()
    for size, _, _, shape, pose in scenes(2, 60, 3):
        piece = dict.fromkeys(shape.cells(pose), "P")
        rubble = {
            cell: chance.choice("ab")
            for cell in every_cell(size)
            if cell not in piece and chance.random() < 0.9
        }
        filled = rubble | piece
        full = [z for z in range(size[Z]) if all(cell in filled for cell in every_cell(size) if cell[Z] == z)]
        left = {
            (*cell[:Z], cell[Z] - sum(z < cell[Z] for z in full)): letter
            for cell, letter in filled.items()
            if cell[Z] not in full
        }
        assert Well(size, written(size, rubble)).locked(shape, pose, "P") == (written(size, left), full)
        counts.add(len(full))
    assert counts >= {0, 1, 2, 3}


def test_routes_reach_every_landing_in_the_fewest_steps():
    for _, well, empty, shape, pose in scenes(3, 25, 3):
        steps, queue, fewest = {pose: 0}, [pose], {}
        for each in queue:
            fewest.setdefault(well.landed(shape, each), steps[each])
            for action in set(STEPS) - {"down"}:
                if (after := well.moved(shape, each, NUMBERS[action])) and after not in steps:
                    steps[after] = steps[each] + 1
                    queue.append(after)
        routes = well.routes(shape, pose, False)
        assert sorted((landing, len(route)) for landing, route in routes) == sorted(fewest.items())
        [(landing, route)] = best = well.routes(shape, pose, True)
        assert best[0] in routes
        cells = frozenset(shape.cells(pose))
        for action in route:
            cells = moved(empty, cells, STEPS[action])
        assert landed(empty, cells) == set(shape.cells(landing))


DOT, WELL, ORIGIN = shape_of("1"), Well((2, 1, 1, 1), ".#"), (0, 0, 0, 0, 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Shape(()),
        lambda: Shape(tuple((x % 4, x // 4, 0, 0) for x in range(5))),
        lambda: Shape(((0, 0, 0, 4),)),
        lambda: Shape(((0, 0, 0),)),
        lambda: Shape(((0, 0, 0, 0), (0, 0, 0, 0))),
        lambda: Well((7, 1, 1, 1), "." * 7),
        lambda: Well((1, 1, 1, 25), "." * 25),
        lambda: Well((1, 1, 1, 1, 1), "."),
        lambda: Well((2, 1, 1, 1), "."),
        lambda: Well((1, 1, 1, 1), "é"),
        lambda: WELL.fits(DOT, (1, 0, 0, 0, 0)),
        lambda: WELL.fits(DOT, (0, 2**31 - 1, 0, 0, 0)),
        lambda: WELL.fits(None, ORIGIN),
        lambda: WELL.moved(DOT, ORIGIN, len(STEPS)),
        lambda: WELL.moved(DOT, ORIGIN, -1),
        lambda: WELL.landed(DOT, (0, 1, 0, 0, 0)),
        lambda: WELL.locked(DOT, (0, 0, 0, 0, 1), "P"),
        lambda: WELL.locked(DOT, ORIGIN, "."),
        lambda: WELL.routes(DOT, (0, -1, 0, 0, 0), True),
    ],
)
def test_what_cannot_be_is_refused(call):
    with pytest.raises((ValueError, TypeError, IndexError)):
        call()

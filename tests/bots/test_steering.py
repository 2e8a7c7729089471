"""Under rules of every kind, the moves that are listed are those that keys can make, and bots keep playing."""

import random
from types import SimpleNamespace

import pytest

import tetrarium
from support.scenarios import built_in_catalog
from tetrarium import Action, HandlingRule, Lock, LockRule, Part, StackerMode, hookimpl
from tetrarium.stacker.bots.runner import bot_match
from tetrarium.tools.testing import catalog_of


class Witness(Part):
    """Keeps the last lock where the test can read it."""

    locks = []  # noqa: RUF012

    def react(self, seat, event):
        if isinstance(event, Lock):
            self.locks.append(event)


ODD_RULES = {
    "classic-19": ("classic", {"start_level": 19}),
    "master-3g": ("master", {"start_level": 330}),
    "master-20g": ("master", {"start_level": 500}),
    "all-spins": ("modern", {}),
    "spins-at-20g": ("guideline", {"gravity": "master", "start_level": 500}),
    "firm-drop": ("guideline", {"handling": "firm"}),
    "one-turn": ("guideline", {"handling": "one-turn"}),
    "no-drops": ("guideline", {"handling": "no-drops", "gravity": 20}),
    "sticky": ("guideline", {"locking": "sticky", "gravity": 100}),
}
PLUGIN = SimpleNamespace(
    __name__="odd",
    tetrarium_handling_rules=hookimpl(
        lambda: [
            HandlingRule("firm", firm_drop=True),
            HandlingRule("one-turn", lacks=[Action.CW, Action.HALF]),
            HandlingRule("no-drops", lacks=[Action.SOFT_DROP, Action.HARD_DROP]),
        ]
    ),
    tetrarium_lock_rules=hookimpl(lambda: [LockRule("sticky", delay=0)]),
    tetrarium_modes=hookimpl(
        lambda: [
            StackerMode(name, name, preset=preset, settings=settings, parts=[Witness()])
            for name, (preset, settings) in ODD_RULES.items()
        ]
    ),
)


def rugged(mode, seed):
    game, chance = tetrarium.start(mode, seed, plugins=[PLUGIN]), random.Random(seed)
    for _ in range(7):
        game.push(chance.choice(sorted(game.moves(), key=lambda move: move.y)[:12]))
    return game


@pytest.mark.parametrize("mode", ODD_RULES)
def test_each_listed_move_locks_as_it_is_listed(mode):
    game = rugged(mode, 1)
    moves = sorted(game.moves(), key=lambda move: (not move.spin, move.y))
    for move in moves[:12]:
        Witness.locks.clear()
        game.push(move)
        assert [(set(lock.cells), lock.spin) for lock in Witness.locks] == [(set(move.cells), move.spin)]
        game.pop()


@pytest.mark.parametrize("mode", ["master-20g", "spins-at-20g"])
def test_at_instant_gravity_every_place_that_keys_reach_is_listed(mode):
    game = rugged(mode, 2)
    situation = game.situation()
    seen, waiting = {situation.field.position: situation.field.cells}, [game]
    while waiting:
        here = waiting.pop()
        for key in "left", "right", "cw", "ccw":
            there = here.copy()
            there.press(key)
            if (field := there.situation().field).position not in seen:
                seen[field.position] = field.cells
                waiting.append(there)
    listed = {move.cells for move in game.moves() if not move.hold}
    assert listed == set(seen.values()) == {place.cells for place in tetrarium.placements(situation.field)}
    situation.field.sinks = False
    situation.field.spawn(situation.field.piece)
    assert len(listed) < len(tetrarium.placements(situation.field))


@pytest.mark.parametrize("mode", ODD_RULES)
def test_a_released_bot_clears_lines_and_keeps_near_its_pace(mode):
    runner = bot_match(catalog_of([PLUGIN]), mode, 1, {}, "greedy", 50)
    runner.finish(36_000)
    (seat,) = runner.match.result().seats
    assert (seat.reason, runner.bot_failures) == ("", [])
    assert seat.pieces >= 28
    assert seat.lines >= 7


def test_the_delay_between_pieces_is_part_of_the_beat():
    runner = bot_match(built_in_catalog(), "classic", 1, {}, "greedy", 60)
    runner.finish(30_000)
    assert runner.match.result().seats[0].pieces == pytest.approx(30, abs=1)
    game = tetrarium.start("master", 1, bpm=60, plugins=[])
    times = [game.push(game.moves()[0]) or game.time for _ in range(4)]
    assert times[3] - times[0] == pytest.approx(3000, abs=20)


def test_after_a_drop_by_keys_the_moves_are_those_of_the_piece_to_come():
    game = tetrarium.start("master", 1, plugins=[])
    for _ in range(20):
        game.press("soft_drop")
    before = game.result()
    move = game.moves()[0]
    assert (game.view().board.piece, game.result()) == ((), before)
    game.push(move)
    assert all(game.situation().field.filled(*cell) for cell in move.cells)

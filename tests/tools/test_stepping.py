"""`tetrarium.start` and `load`, on every kind of machine."""

import copy
import random
from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

import tetrarium
from tetrarium import (
    BasicGame,
    Binding,
    Bot,
    Counter,
    InputError,
    LogEntry,
    Machine,
    Mode,
    Move,
    Placement,
    Presenter,
    hookimpl,
    placements,
)
from tetrarium.core.errors import PluginError
from tetrarium.core.log import Log


class Walk(BasicGame):
    def begin(self):
        return {"at": 0}

    def moves(self):
        return ["up", "down"] if self.state["at"] else ["up"]

    def play(self, given):
        if given not in self.moves():
            return None
        self.state["at"] += 1 + self.random(2) if given == "up" else -1
        return []


class Drift(Walk):
    real_time = True

    def begin(self):
        self.set_alarm(250)
        return super().begin()

    def wake(self):
        self.state["at"] += self.random(3)
        self.set_alarm(self.time + 250)


class WalkPresenter(Presenter):
    bindings = (Binding("up", "Up", ["up"]), Binding("down", "Down", ["down"]))

    def widgets(self, view):
        return [Counter("Height", str(view["at"]))]


def counting(situation):
    """Plays by what it remembers."""
    situation.memory.setdefault("seen", []).append(situation.field.piece.name)
    lowest = sorted(placements(situation.field), key=lambda place: place.y)
    return lowest[(len(situation.memory["seen"]) + situation.random.below(2)) % 3]


WITNESSED = []


@dataclass(frozen=True)
class Witness(tetrarium.Part):
    """Keeps the player's events where the test can read them."""

    id = "witness"

    def react(self, seat, event):
        if event.seat == 0:
            WITNESSED.append(event)


PLUGIN = SimpleNamespace(
    tetrarium_parts=hookimpl(lambda: [Witness]),
    __name__="walks",
    tetrarium_machines=hookimpl(lambda: [Machine("walk", Walk), Machine("drift", Drift)]),
    tetrarium_presenters=hookimpl(lambda: [WalkPresenter("walk")]),
    tetrarium_modes=hookimpl(lambda: [Mode(name, name, machine=name) for name in ("walk", "drift")]),
    tetrarium_bots=hookimpl(lambda: [Bot("counting", counting)]),
)
GAMES = {
    "marathon": {},
    "free-for-all": {"opponents": 2, "opponent_bot": "counting"},
    "tetraworld": {},
    "walk": {},
    "drift": {},
}
every_game = pytest.mark.parametrize("mode", GAMES)


def start(mode, **more):
    return tetrarium.start(mode, 3, GAMES.get(mode, {}) | more.pop("options", {}), plugins=[PLUGIN], **more)


def wander(game, pushes, seed=0):
    chance = random.Random(seed)
    for _ in range(pushes):
        game.push(chance.choice(game.moves()))
    return game


def tidy_move(game):
    situation = game.situation()
    weights = tetrarium.Weights(
        landing_height=-1, row_transitions=-1, column_transitions=-1, holes=-4, wells=-1
    )
    return tetrarium.best_placement(situation.field, weights).placement


@every_game
def test_pop_and_copy_take_everything_along(mode):
    game = wander(start(mode), 3)
    before, twin = game.result(), copy.deepcopy(game)
    after = wander(game, 4, seed=1).result()
    assert twin.result() == before != after
    moves = game.move_stack
    assert [game.pop() for _ in range(4)] == moves[:2:-1]
    assert game.result() == before
    assert wander(game, 4, seed=1).result() == wander(twin, 4, seed=1).result() == after
    for _ in range(7):
        twin.pop()
    assert (twin.result(), game.result()) == (start(mode).result(), after)
    with pytest.raises(IndexError, match="no move to take back"):
        twin.pop()


@every_game
def test_a_saved_game_loads_and_goes_on_as_it_would_have(mode, tmp_path):
    game = wander(start(mode), 5)
    game.pop()
    game.save(str(tmp_path / "game.replay"))
    loaded = tetrarium.load(tmp_path / "game.replay", plugins=[PLUGIN])
    assert loaded.result() == game.result()
    assert wander(loaded, 3).result() == wander(game, 3).result()
    loaded.save(tmp_path / "game.replay")
    assert tetrarium.load(tmp_path / "game.replay", plugins=[PLUGIN]).result() == game.result()


@every_game
def test_an_illegal_move_changes_nothing(mode):
    game = start(mode)
    before, text = game.result(), str(game)
    floating, unheld = Placement(0, 3, 9, ()), Placement(0, 3, 0, ((0, 0),), hold=True)
    for move in (
        None,
        "down",
        [],
        True,
        1.5,
        10**30,
        -1,
        Move.PICK_UP,
        floating,
        unheld,
        Placement(0, "", 0, ()),
    ):
        with pytest.raises(InputError, match="cannot be played"):
            game.push(move)
    assert (game.result(), str(game), game.move_stack) == (before, text, [])


def test_a_spin_that_cannot_be_made_is_illegal_and_so_is_the_last_pieces_move():
    game = start("marathon")
    move = game.moves()[0]
    with pytest.raises(InputError, match="no turn arrives"):
        game.push(move._replace(spin="T-spin"))
    game.push(move)
    with pytest.raises(InputError, match="not the cells of piece"):
        game.push(move)


def test_a_long_game_of_turns_is_taken_back_whole_from_few_snapshots():
    game, hashes = start("walk"), []
    for turn in range(100):
        if turn % 37 == 5:
            game.press("up")
        hashes.append(game.result()["hash"])
        wander(game, 1, seed=turn)
    pushed, kept = game._last, 0
    while pushed:
        pushed, kept = pushed.previous, kept + (pushed.before is not None)
    assert kept < 30
    while hashes:
        game.pop()
        assert game.result()["hash"] == hashes.pop()


@pytest.mark.parametrize(("bpm", "time"), [(100, 4200), (70, 6000), (600, 700)])
def test_a_push_takes_a_beat(bpm, time):
    game = wander(start("free-for-all", bpm=np.int64(bpm)), 7)
    assert (game.time, game.result()["seats"][0]["pieces"]) == (time, 7)


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("guideline-versus", {"opponent_bot": "combo"}),
        ("free-for-all", {"opponents": 1, "opponent_bot": "combo", "opponent_bpm": 200}),
        ("sprint", {"gravity": 25}),
        ("practice", {"gravity": 0, "parts": "swap-directions,witness"}),
    ],
)
def test_each_push_locks_its_piece_where_it_was_asked_to(mode, options):
    game, chance = start(mode, options={"parts": "witness"} | options), random.Random(1)
    while not game.over and game.time < 16_000:
        for move in (*chance.sample(game.moves(), 2), tidy_move(game)):
            WITNESSED.clear()
            game.push(move)
            lift = 0
            for event in WITNESSED:
                lift += isinstance(event, tetrarium.Garbage)
                if isinstance(event, tetrarium.Lock):
                    assert (event.cells, event.spin) == (
                        tuple((x, y + lift) for x, y in move.cells),
                        move.spin,
                    )
            assert game.over or sum(isinstance(event, tetrarium.Lock) for event in WITNESSED) == 1
            game.pop()
        game.push(move)
    assert game.result()["seats"][0]["pieces"] > 15


def test_the_game_is_over_when_the_player_is_out_though_others_play_on():
    game = start("free-for-all", options={"opponent_bot": "greedy"})
    while not game.over:
        game.push(game.moves()[0])
    assert (game.moves(), game.result()["outcome"]) == ([], "lost")
    with pytest.raises(InputError, match="the game is over"):
        game.push(game.move_stack[-1])
    game.pop()
    assert not game.over


def test_keys_and_time_play_as_in_a_scenario():
    game = start("sprint")
    game.press("+left")
    game.advance(500)
    game.press(" HARD_DROP ")
    inputs = [[0, "+left"], [500, "hard_drop"]]
    report = tetrarium.simulate({"mode": "sprint", "seed": 3, "until": 500, "seats": [{"inputs": inputs}]})
    assert game.result()["hash"] == report["hash"]
    move = game.moves()[5]
    game.push(move)  # which lets go of the key
    assert all(game.situation().field.filled(*cell) for cell in move.cells)
    for wrong in (lambda: game.press("sideways"), lambda: game.press(3), lambda: game.advance(-1)):
        with pytest.raises(InputError):
            wrong()


def test_a_plugins_game_prints_and_takes_keys_through_its_presenter():
    game = start("walk")
    with pytest.raises(InputError, match="refuses"):
        game.press("down")
    game.press("+up")
    game.press("-up")
    assert (game.time, str(game)) == (1, f"Height: {game.view()['at']}")
    assert str(start("drift")) == "{'at': 0}"
    assert str(start("sprint")).count("@") == 4


def test_a_roguelike_lists_just_the_moves_that_take_a_turn():
    game = start("tetraworld")
    run = game._stepper.game
    run.progress.inventory += [(item, False) for item in run.items][:8]
    run.world.put_down(run.world.player.cell, "rock")
    moves, taken = game.moves(), []
    for move in sorted({*range(26), *range(32, 42), *range(64, 74)} - {Move.SKIP, Move.RESIGN}):
        with suppress(InputError):
            game.push(move)
            taken.append(game.pop())
    assert sorted(moves) == taken
    assert {Move.PICK_UP, Move.DROP} < set(moves)


def test_a_rule_that_fails_in_a_push_leaves_the_game_as_it_was():
    def points(lock):
        raise ValueError("no")

    rules = SimpleNamespace(tetrarium_scoring_rules=hookimpl(lambda: [tetrarium.ScoringRule("bad", points)]))
    game = tetrarium.start("sprint", 1, {"scoring": "bad"}, plugins=[rules])
    before = game.result()
    with pytest.raises(PluginError, match="ValueError: no"):
        game.push(game.moves()[0])
    assert game.result() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"mode": "sprnt"}, "did you mean sprint"),
        ({"mode": None}, "a mode is an id"),
        ({"mode": "sprint", "seed": -1}, "seed"),
        ({"mode": "sprint", "bpm": 5}, "10 to 600"),
        ({"mode": "sprint", "options": {"gravty": 0}}, "did you mean gravity"),
        ({"mode": "sprint", "options": ["gravity"]}, "must be a dict"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        tetrarium.start(**arguments)


def test_a_log_and_its_copies_grow_apart():
    log, entries = Log(), [LogEntry(n, 0, "tap") for n in range(700)]
    copies = [(log.copy(), log.append(entry))[0] for entry in entries]
    for length in 0, 255, 256, 600:
        copies[length].append(other := LogEntry(0, 1, "other"))
        assert copies[length] == [*entries[:length], other]
    assert (log, len(log), log[-1], log[250:260]) == (entries, 700, entries[-1], entries[250:260])

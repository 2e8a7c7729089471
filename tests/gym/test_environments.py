"""The learning environments: their libraries' checkers, and that they play the real game."""

import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tetrarium
import tetrarium_gym
from tetrarium import InputError, Move
from tetrarium_gym import example, tetraworld

with warnings.catch_warnings(action="ignore"):  # of its own games, which it imports
    from pettingzoo.test import parallel_api_test, parallel_seed_test

STACKER, WORLD = "Tetrarium/Stacker-v0", "Tetrarium/Tetraworld-v0"


def stacker(mode="practice", actions="placements", **settings):
    return gymnasium.make(STACKER, mode=mode, actions=actions, plugins=[], **settings)


def lowest(placements):
    return min(placements, key=lambda action: sum(y for _, y in placements[action].cells))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("mode", "actions"),
    [("practice", "keys"), ("classic", "keys"), ("master", "placements"), ("modern-versus", "placements")],
)
def test_gymnasium_accepts_falling_blocks(mode, actions):
    check_env(stacker(mode, actions).unwrapped)


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_tetraworld():
    check_env(gymnasium.make(WORLD, plugins=[]).unwrapped)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("actions", "players"), [("placements", 2), ("keys", 3)])
def test_pettingzoo_accepts_the_duel(actions, players):
    def duel():
        return tetrarium_gym.parallel_env("guideline-versus", players, actions=actions, plugins=[])

    parallel_api_test(duel(), num_cycles=100)
    parallel_seed_test(duel, num_cycles=20)


def test_an_episode_by_placements_is_the_stepped_game_and_a_replay(tmp_path):
    env, game = (
        stacker("marathon", rewards={"lines": 2, "pieces": 0.5}),
        tetrarium.start("marathon", 4, plugins=[]),
    )
    (_, info), total = env.reset(seed=4), 0
    for _ in range(25):
        legal = env.unwrapped.placements
        assert np.flatnonzero(info["action_mask"]).tolist() == sorted(legal)
        assert set(legal.values()) == set(game.moves())
        game.push(legal[action := lowest(legal)])
        _, reward, _, _, info = env.step(action)
        total += reward
    env.unwrapped.game.save(tmp_path / "episode.replay")
    assert tetrarium.load(tmp_path / "episode.replay").result()["hash"] == game.result()["hash"]
    assert total == 2 * info["lines"] + 12.5 > 12.5


def test_an_action_that_is_not_legal_drops_the_piece_and_one_that_is_none_is_refused():
    env = stacker()
    _, info = env.reset(seed=1)
    landing = env.unwrapped.game.situation().field.landing
    for wrong in -1, env.action_space.n, 1.5, "left", None:
        with pytest.raises(ValueError, match="an action is a whole number"):
            env.unwrapped.step(wrong)
    observation, *_ = env.step(np.argmin(info["action_mask"]))
    rows, width = env.unwrapped.board_shape
    filled = np.argwhere(observation[: rows * width].reshape(rows, width)[::-1] == 1)
    assert {(x, y) for y, x in filled} == set(landing.cells)


def test_keys_are_those_that_the_rules_have_and_the_observation_follows_them():
    assert stacker("classic", "keys").unwrapped.key_names == [
        "nothing",
        "left",
        "right",
        "cw",
        "ccw",
        "soft_drop",
    ]
    env = stacker("sprint", "keys", step_time=10)
    before, _ = env.reset(seed=1)
    env.step(env.unwrapped.key_names.index("left"))
    after, *_ = env.step(env.unwrapped.key_names.index("hold"))
    cells = np.prod(env.unwrapped.board_shape)
    was, now = (each[cells:-6].reshape(7, 7) for each in (before, after))
    assert (was[6].sum(), (after == 2).sum(), before[-3], after[-3]) == (0, 4, 1, 0)
    assert (now[[6, 0, 1]] == was[[0, 1, 2]]).all()
    assert env.unwrapped.game.time == 20


def test_a_win_on_the_last_millisecond_of_a_step_is_rewarded():
    env = stacker("ultra", "keys", options={"gravity": 0}, step_time=10_000, rewards={"won": 1})
    env.reset(seed=1)
    assert [env.step(0)[1:3] for _ in range(13)] == [(0, False)] * 11 + [(1, True), (0, True)]


def test_the_better_agent_wins_the_duel_and_sees_the_others_board():
    duel = tetrarium_gym.parallel_env(plugins=[])
    (seen, _), totals = duel.reset(seed=1), dict.fromkeys(duel.agents, 0)
    while duel.agents:
        seen, rewards, *_ = duel.step({"player_0": lowest(duel.placements("player_0")), "player_1": 799})
        totals = {agent: total + rewards[agent] for agent, total in totals.items()}
    cells = np.prod(duel.board_shape)
    assert (seen["player_0"][-1 - cells : -1] == seen["player_1"][:cells]).all()
    assert (totals, duel.game.result()["outcome"]) == ({"player_0": 1, "player_1": -1}, "won")


def test_tetraworld_rewards_gold_and_shows_it(tmp_path):
    env = gymnasium.make(WORLD, plugins=[], radius=2)
    (seen, info), reward = env.reset(seed=1), 0
    while not reward:
        known = env.unwrapped.game.view()
        action = tetraworld.MOVES.index(known.move_towards(known.targets(), explore=True))
        assert info["action_mask"][action]
        before, (seen, reward, _, _, info) = seen, env.step(action)
    assert reward == before["vitals"][2] - seen["vitals"][2]
    assert tetraworld.THINGS.index("gold") in before["things"]
    assert seen["tiles"][2, 2, 2, 2] == known.level.tiles.flat[env.unwrapped.game.view().cell]
    turns = env.unwrapped.game.time
    env.step(tetraworld.MOVES.index(Move.DROP))
    env.unwrapped.game.save(tmp_path / "world.replay")
    assert tetrarium.load(tmp_path / "world.replay").time == turns + 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"mode": "tetraworld"}, "not a falling-block mode"),
        ({"actions": "key"}, "did you mean keys"),
        ({"rewards": {"line": 1}}, "did you mean lines"),
        ({"rewards": {"lines": "1"}}, "must be a number"),
        ({"actions": "keys", "step_time": 0}, "step_time"),
        ({"options": {"width": 99}}, "width"),
    ],
)
def test_a_wrong_setting_is_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        stacker(**settings)


def test_the_example_learns_to_clear_lines():
    env = stacker(options={"width": 6})
    weights = example.learn(env, generations=2, tries=10, pieces=25)
    assert example.play(env, weights, 9, 40) > 2 * example.play(env, np.zeros(4), 9, 40)

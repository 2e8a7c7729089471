"""The compiled vector environment, against single ones and against misuse."""

import contextlib
import random
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import SyncVectorEnv

import tetrarium
from tetrarium import InputError, hookimpl
from tetrarium.core.errors import PluginError
from tetrarium.stacker.sim.batch import Batch, Observer

STACKER = "tetrarium_gym:Tetrarium/Stacker-v0"
REWARDS = {"lines": 1, "score": 0.5, "sent": 3, "pieces": 0.25, "won": 7, "lost": -5}


def vector(count=3, **settings):
    return gymnasium.make_vec(STACKER, count, **{"actions": "keys", "plugins": []} | settings)


def with_dealer(deal):
    rule = tetrarium.Randomizer("mine", deal)
    plugin = SimpleNamespace(tetrarium_randomizers=hookimpl(lambda: [rule]))
    return {"options": {"randomizer": "mine"}, "plugins": [plugin]}


@pytest.mark.parametrize(
    ("settings", "how"),
    [
        ({"mode": "practice", "options": {"width": 5}}, {}),
        ({"mode": "sprint", "options": {"width": 4, "clear-lines.lines": 1}}, {"threads": 2, "copy": False}),
        ({"mode": "master", "options": {"start_level": 500}, "step_time": 200}, {"dtype": np.float32}),
        ({"mode": "cheese", "max_episode_steps": 40}, {}),
        (with_dealer(lambda draw: "IOT"[draw.random.below(3)]), {"threads": 3}),
    ],
)
def test_each_of_many_plays_as_a_single_environment_does(settings, how):
    settings = {"actions": "keys", "plugins": [], "rewards": REWARDS} | settings
    envs, single = vector(**settings, **how), gymnasium.make(STACKER, **settings)
    actions = np.random.default_rng(1).integers(single.action_space.n, size=(400, 3))
    (seen, info), ended, episodes = envs.reset(seed=10), False, 0
    assert info["seed"].tolist() == [10, 11, 12]
    assert (seen[2] == single.reset(seed=12)[0]).all()
    for row in actions:
        seen, rewards, terminated, truncated, info = envs.step(row)
        if ended:
            own, _ = single.reset(seed=int(info["seed"][2]))
            expected, episodes = [own, 0, False, False, {"lines": 0, "pieces": 0}], episodes + 1
        else:
            expected = list(single.step(row[2]))
        assert seen[2].tolist() == expected[0].tolist()
        counts = {name: info[name][2] for name in ("lines", "pieces")}
        assert [rewards[2], terminated[2], truncated[2], counts] == expected[1:]
        ended = terminated[2] or truncated[2]
    assert episodes > 0
    assert seen in envs.observation_space
    envs.close()


def test_an_observation_is_what_the_player_sees():
    env = gymnasium.make(STACKER, mode="sprint", actions="keys", plugins=[], options={"width": 7})
    env.reset(seed=1)
    for action in np.random.default_rng(2).integers(env.action_space.n, size=60):
        seen, _, over, _, _ = env.step(action)
        if over:
            break
        view, situation = env.unwrapped.game.view(), env.unwrapped.game.situation()
        (rows, width), names = env.unwrapped.board_shape, list(situation.rules.pieces)
        cells = [
            2 if (x, y) in situation.field.cells else situation.field.filled(x, y)
            for y in reversed(range(rows))
            for x in range(width)
        ]
        shown = [
            view.board.kind,
            *(name for name, _ in view.queue.pieces),
            situation.held and situation.held.name,
        ]
        groups = [name == each for name in shown for each in names]
        assert seen.tolist() == [
            *cells,
            *groups,
            *situation.field.position,
            situation.can_hold,
            view.combo.count,
            0,
        ]


@pytest.mark.parametrize("settings", [{"actions": "placements"}, {"mode": "guideline-versus"}])
def test_placements_and_opponents_go_through_gymnasiums_loop(settings):
    envs = vector(2, dtype=np.float32, max_episode_steps=1, **settings)
    first, _ = envs.reset(seed=[1, 1])
    seen, _, _, truncated, _ = envs.step(np.array([1, 2]))
    assert isinstance(envs, SyncVectorEnv)
    assert ((first[0] == first[1]).all(), (seen[0] == seen[1]).all()) == (True, False)
    assert (seen.dtype, truncated.all()) == (np.float32, True)


def test_wrong_actions_change_nothing():
    envs, twin = vector(threads=2), vector()
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0, 0])
    envs.reset(seed=1), twin.reset(seed=1)
    for wrong in [1, 1, 99], [1, 1, -1], [1, 1], [[1, 1, 1]], [1.0, 1.0, 1.0], "abc", None, [1, 1, 2**70]:
        with pytest.raises(ValueError, match="whole number"):
            envs.step(wrong)
    strided = np.array([2, 0, 2, 0, 2, 0], np.int8)[::2]
    assert (envs.step(strided)[0] == twin.step([2, 2, 2])[0]).all()
    envs.close()
    for settings in {"count": 0}, {"threads": 0}, {"dtype": np.int64}, {"max_episode_steps": -1}:
        with pytest.raises(InputError):
            vector(**settings)
    with pytest.raises(InputError, match="3 seeds"):
        twin.reset(seed=[1, 2])


@pytest.mark.parametrize(
    "mischief", [lambda envs: 1 / 0, lambda envs: envs.step([0] * 3), lambda envs: envs.reset()]
)
def test_a_rule_that_raises_or_steps_the_batch_is_named_and_a_reset_recovers(mischief):
    armed = []
    envs = vector(**with_dealer(lambda draw: (armed and mischief(envs)) or "O"))
    before, _ = envs.reset(seed=1)
    armed.append(True)
    with pytest.raises(PluginError, match='randomizer "mine"'):
        envs.step([envs.key_names.index("hard_drop")] * 3)
    armed.clear()
    assert (envs.reset(seed=1)[0] == before).all()


def test_the_kernel_refuses_arrays_that_do_not_fit():
    single, chance = gymnasium.make(STACKER, actions="keys", plugins=[]).unwrapped, random.Random(1)
    match, keys, built = single.rounds.template, single.actions.keys, 0
    right = [(2 * Observer(match).size, "u1"), (2, "f8"), (2, "?"), (2, "?"), (2, "i8"), (2, "i8"), (2, "u8")]
    for _ in range(300):
        arrays = [np.zeros(*each) for each in right]
        odd = np.zeros(chance.choice([0, 1, 2, 4, right[0][0]]), chance.choice(["u1", "f4", "i8"]))
        arrays[chance.randrange(7)] = chance.choice([odd, odd[::-1], odd.tobytes(), None, arrays[4]])
        with contextlib.suppress(ValueError, TypeError):
            batch = Batch(
                match, keys, chance.choice([0, 1, 2**31 - 1]), chance.randint(-1, 2), [1] * 6, arrays
            )
            batch.reset()
            built += 1
            batch.step(chance.choice([odd, np.array([1, 3]), np.array([1, 64])]))
    assert 0 < built < 100
    with pytest.raises(ValueError, match="other rules"):
        Observer(match).observe(tetrarium.start("sprint", plugins=[])._stepper.seat)

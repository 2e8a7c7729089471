"""Cultris II: fast versus play with timed combos."""

import tetrarium
from tetrarium import hookimpl

from . import challenges, combos, modes, pressure, randomizer, rules


@hookimpl
def tetrarium_modes() -> list[tetrarium.Mode]:
    return [*modes.MODES, *challenges.pyramid(), *modes.RECORD_MODES]


@hookimpl
def tetrarium_parts() -> list[type[tetrarium.Part]]:
    return [pressure.RisingTide, pressure.SlowestLink]


@hookimpl
def tetrarium_presets() -> list[tetrarium.Preset]:
    return [rules.PRESET]


@hookimpl
def tetrarium_rotation_systems() -> list[tetrarium.RotationSystem]:
    return [rules.ROTATION]


@hookimpl
def tetrarium_randomizers() -> list[tetrarium.Randomizer]:
    return [randomizer.RANDOMIZER, randomizer.SPITEFUL, randomizer.SNAKES]


@hookimpl
def tetrarium_gravity_rules() -> list[tetrarium.GravityRule]:
    return [rules.GRAVITY]


@hookimpl
def tetrarium_lock_rules() -> list[tetrarium.LockRule]:
    return [rules.LOCKING]


@hookimpl
def tetrarium_combo_rules() -> list[tetrarium.ComboRule]:
    return [combos.COMBO, combos.LONG_COMBO]


@hookimpl
def tetrarium_attack_rules() -> list[tetrarium.AttackRule]:
    return [combos.ATTACK, combos.HEAVY_ATTACK]


@hookimpl
def tetrarium_garbage_rules() -> list[tetrarium.GarbageRule]:
    return [rules.GARBAGE, rules.SOLID_GARBAGE, rules.INSTANT_GARBAGE, rules.INSTANT_SOLID_GARBAGE]


@hookimpl
def tetrarium_scoring_rules() -> list[tetrarium.ScoringRule]:
    return [rules.SCORING]

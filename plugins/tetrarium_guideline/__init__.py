"""Guideline-style rules: SRS, a bag of seven, hold, T-spins, and four modes."""

import tetrarium
from tetrarium import hookimpl

from . import modes, rewards, rules, srs


@hookimpl
def tetrarium_modes() -> list[tetrarium.Mode]:
    return [*modes.MODES]


@hookimpl
def tetrarium_presets() -> list[tetrarium.Preset]:
    return [rules.PRESET]


@hookimpl
def tetrarium_rotation_systems() -> list[tetrarium.RotationSystem]:
    return [srs.ROTATION]


@hookimpl
def tetrarium_spin_rules() -> list[tetrarium.SpinRule]:
    return [srs.T_SPINS]


@hookimpl
def tetrarium_randomizers() -> list[tetrarium.Randomizer]:
    return [rules.BAG]


@hookimpl
def tetrarium_gravity_rules() -> list[tetrarium.GravityRule]:
    return [rules.GRAVITY]


@hookimpl
def tetrarium_lock_rules() -> list[tetrarium.LockRule]:
    return [rules.LOCKING]


@hookimpl
def tetrarium_combo_rules() -> list[tetrarium.ComboRule]:
    return [rules.STREAK]


@hookimpl
def tetrarium_garbage_rules() -> list[tetrarium.GarbageRule]:
    return [rules.GARBAGE]


@hookimpl
def tetrarium_attack_rules() -> list[tetrarium.AttackRule]:
    return [rewards.ATTACK]


@hookimpl
def tetrarium_scoring_rules() -> list[tetrarium.ScoringRule]:
    return [rewards.SCORING]

"""Guideline-style rules: SRS, a bag of seven, hold, T-spins, and six modes."""

import tetrarium
from tetrarium import hookimpl

from . import cascade, modern, modes, rewards, rules, srs


@hookimpl
def tetrarium_modes() -> list[tetrarium.Mode]:
    return [*modes.MODES, modern.MODE, cascade.MODE]


@hookimpl
def tetrarium_presets() -> list[tetrarium.Preset]:
    return [rules.PRESET, modern.PRESET]


@hookimpl
def tetrarium_parts() -> list[type[tetrarium.Part]]:
    return [modern.BackToBack, cascade.Chains]


@hookimpl
def tetrarium_rotation_systems() -> list[tetrarium.RotationSystem]:
    return [srs.ROTATION, modern.ROTATION]


@hookimpl
def tetrarium_spin_rules() -> list[tetrarium.SpinRule]:
    return [srs.T_SPINS, modern.SPINS]


@hookimpl
def tetrarium_randomizers() -> list[tetrarium.Randomizer]:
    return [rules.BAG]


@hookimpl
def tetrarium_gravity_rules() -> list[tetrarium.GravityRule]:
    return [rules.GRAVITY, modern.GRAVITY]


@hookimpl
def tetrarium_lock_rules() -> list[tetrarium.LockRule]:
    return [rules.LOCKING, modern.LOCKING]


@hookimpl
def tetrarium_delay_rules() -> list[tetrarium.DelayRule]:
    return [cascade.DELAYS]


@hookimpl
def tetrarium_combo_rules() -> list[tetrarium.ComboRule]:
    return [rules.STREAK, modern.COMBO]


@hookimpl
def tetrarium_garbage_rules() -> list[tetrarium.GarbageRule]:
    return [rules.GARBAGE, modern.GARBAGE]


@hookimpl
def tetrarium_attack_rules() -> list[tetrarium.AttackRule]:
    return [rewards.ATTACK, modern.ATTACK, modern.CHAINED_ATTACK]


@hookimpl
def tetrarium_scoring_rules() -> list[tetrarium.ScoringRule]:
    return [rewards.SCORING, cascade.SCORING]

"""Two games that count in frames: the console rules of 1989, and the arcade rules of 1998."""

import tetrarium
from tetrarium import hookimpl

from . import classic, common, grades, master


@hookimpl
def tetrarium_modes() -> list[tetrarium.Mode]:
    return [classic.MODE, master.MODE]


@hookimpl
def tetrarium_presets() -> list[tetrarium.Preset]:
    return [classic.PRESET, master.PRESET]


@hookimpl
def tetrarium_parts() -> list[type[tetrarium.Part]]:
    return [common.Ghost, common.LevelReached, grades.Grades]


@hookimpl
def tetrarium_rotation_systems() -> list[tetrarium.RotationSystem]:
    return [classic.ROTATION, master.ROTATION]


@hookimpl
def tetrarium_randomizers() -> list[tetrarium.Randomizer]:
    return [classic.RANDOMIZER, master.RANDOMIZER]


@hookimpl
def tetrarium_gravity_rules() -> list[tetrarium.GravityRule]:
    return [classic.GRAVITY, master.GRAVITY]


@hookimpl
def tetrarium_lock_rules() -> list[tetrarium.LockRule]:
    return [classic.LOCKING, master.LOCKING]


@hookimpl
def tetrarium_delay_rules() -> list[tetrarium.DelayRule]:
    return [classic.DELAYS, master.DELAYS]


@hookimpl
def tetrarium_handling_rules() -> list[tetrarium.HandlingRule]:
    return [classic.HANDLING, master.HANDLING]


@hookimpl
def tetrarium_level_rules() -> list[tetrarium.LevelRule]:
    return [classic.LEVELS, master.LEVELS]


@hookimpl
def tetrarium_scoring_rules() -> list[tetrarium.ScoringRule]:
    return [classic.SCORING, master.SCORING]


@hookimpl
def tetrarium_combo_rules() -> list[tetrarium.ComboRule]:
    return [common.COMBO]


@hookimpl
def tetrarium_garbage_rules() -> list[tetrarium.GarbageRule]:
    return [common.GARBAGE]

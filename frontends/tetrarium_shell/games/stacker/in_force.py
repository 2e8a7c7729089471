"""The rules that the player is under, and what they leave of the keys, the settings and the panels."""

from collections.abc import Sequence

from tetrarium.stacker.rules.inputs import Action
from tetrarium.stacker.rules.ruleset import RuleSet
from tetrarium.stacker.rules.tables import AttackTable, ScoreTable
from tetrarium.stacker.rules.timing import HandlingRule
from tetrarium.stacker.sim.match import Match
from tetrarium.views.presenter import Binding

from ...context import Context
from .keys import BINDINGS

_TIMES = {"das": "DAS", "arr": "ARR", "soft_drop": "soft drop"}
_WITH_DAS = "das", "arr", "dcd", "drop_guard", "recharge"


def match_in_force(context: Context) -> Match | None:
    """The `match` or `game` of the topmost scene, or screen, that has one. There is none in the main menu."""
    for scene in reversed(context.scenes):
        for holder, name in ((scene, "match"), (scene, "game"), (scene.screen, "match")):
            if isinstance(found := getattr(holder, name, None), Match):
                return found
    return None


def working_bindings(rules: RuleSet | None) -> Sequence[Binding]:
    """Those whose keys do something, each called what it does under these rules."""
    if rules is None:
        return BINDINGS
    firm = {Action.HARD_DROP.value: "Firm drop, with no lock"} if rules.handling.firm_drop else {}
    labels = firm | ({Action.SOFT_DROP.value: "Soft drop, and lock"} if rules.locking.soft_drop_locks else {})
    return [
        binding._replace(label=labels.get(binding.action, binding.label))
        for binding in BINDINGS
        if binding.action in rules.actions
    ]


def idle_handling(rules: RuleSet) -> set[str]:
    """The player's handling settings that make no difference."""
    idle = set(_WITH_DAS if rules.handling.das is not None else ())
    if rules.handling.soft_drop is not None or Action.SOFT_DROP not in rules.actions:
        idle.add("soft_drop")
    return idle if Action.HARD_DROP in rules.actions else idle | {"drop_guard"}


def fixed_handling(rule: HandlingRule) -> str:
    """A sentence on the times that a rule fixes; nothing if all are the player's own."""
    times = [f"{label} {time}" for name, label in _TIMES.items() if (time := getattr(rule, name)) is not None]
    unit = "frames" if rule.frames else "ms"
    return f"These rules fix the handling, in {unit}: {', '.join(times)}." if times else ""


def sends_garbage(rules: RuleSet) -> bool:
    return rules.attack.id != "none"


def combos_count(rules: RuleSet) -> bool:
    """Whether a combo may earn anything. What a rule in code makes of one cannot be known, so it may."""
    attack, points = rules.attack.lines, rules.scoring.points
    in_attack = sends_garbage(rules) and not (
        isinstance(attack, AttackTable)
        and (attack.combo, attack.combo_factor, attack.combo_least, attack.ramp_combo) == (0, 1, 0, 0)
    )
    in_score = points is not None and not (
        isinstance(points, ScoreTable) and not (points.combo or points.flat_combo)
    )
    in_goal = any(hasattr(bound.part, "combo") for bound in rules.parts)
    return rules.combo.gain is not None or in_attack or in_score or in_goal

"""An example plugin: a creature, an item and a trap that each behave in a way of their own.

Install it with: tetrarium plugins install imps.py
"""

import tetrarium
from tetrarium import Mood, Move


def hit_and_run(turn: tetrarium.CreatureTurn) -> None:
    """Hunts as any creature does, but runs for six actions after each hit."""
    if turn.notes.get("fleeing"):
        turn.notes["fleeing"] -= 1
        turn.mood = Mood.GOING_HOME
        nearer = turn.steps_towards(turn.player.cell)
        if ways := [way for way in turn.steps() if way not in nearer]:
            turn.step(ways[turn.random(len(ways))])
    elif turn.attack():
        turn.say("The imp cackles, and runs.")
        turn.notes["fleeing"] = 6
    else:
        tetrarium.hunt(turn)


def ring(use: tetrarium.ItemUse) -> None:
    """Dazes every creature within four steps, for five turns."""
    for being in use.creatures_near(use.player.cell, 4):
        being.delay(50)
    use.say("The gong booms, and cracks.")
    use.use_up()


def fling(trap: tetrarium.TrapSpring) -> None:
    """Throws whoever steps on it two cells along the floor, and leaves them a gong. It works once."""
    trap.say(f"A spring flings {trap.victim.name} aside.")
    trap.disarm()
    way = Move.ANA + trap.random(6)
    for _ in range(2):
        trap.victim.push(way)
    trap.put_down(trap.cell, "gong")


@tetrarium.hookimpl
def tetrarium_creatures() -> list[tetrarium.Creature]:
    about = "It hits once, and runs."
    numbers = {"pits": (3, 4), "vault": (5, 6)}
    return [
        tetrarium.Creature(
            "imp", "imp", "I", description=about, climbs=True, numbers=numbers, act=hit_and_run
        )
    ]


@tetrarium.hookimpl
def tetrarium_items() -> list[tetrarium.Item]:
    return [tetrarium.Item("gong", "gong", "o", description="Dazes the creatures round you, once.", use=ring)]


@tetrarium.hookimpl
def tetrarium_traps() -> list[tetrarium.Trap]:
    about = "Flings you aside, and drops a gong."
    numbers = {"pits": (2, 2), "vault": (4, 6)}
    return [
        tetrarium.Trap("spring", "spring", "^", fling, colour="#6fe68a", description=about, numbers=numbers)
    ]


@tetrarium.hookimpl
def tetrarium_modes() -> list[tetrarium.Mode]:
    return [
        tetrarium.RoguelikeMode(
            "imps",
            "Imps",
            description="Two levels of Tetraworld, full of mischief.",
            levels=["pits", "vault"],
            creatures=["imp"],
            items=["rock", "sharp-rock", "gong"],
            traps=["spring"],
        )
    ]

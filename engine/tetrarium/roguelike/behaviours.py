"""What creatures, items and traps do unless they say otherwise, written as a plugin's would be."""

from .controls import CreatureTurn, ItemUse, TrapSpring
from .things import Mood

_PATIENCE = 16  # actions that a hunter spends without landing a hit
_REST = 4  # actions for which one that has come home lets the player be
_ROOM_TO_PASS = 4  # free steps from a cell that is no doorway, ladder or corner


def hunt(turn: CreatureTurn) -> None:
    """A creature's usual action, for an `act` of your own to fall back on.

    It hits a player in its reach. It chases one whom it sees within its range, or who has hit it, and goes to
    where it last saw them. It goes home when it finds nobody there, or after 16 actions without a hit.
    It keeps the notes "last seen", "chased" and "rest".
    """
    notes, player = turn.notes, turn.player.cell
    hit = turn.attack()
    if hit or turn.provoked:
        turn.mood = Mood.HUNTING
        notes.update({"last seen": player, "chased": 0, "rest": 0})
    if hit:
        return
    in_range = turn.player_in_range
    if turn.mood is Mood.RESTING and in_range:
        turn.mood = Mood.HUNTING
    if turn.mood is Mood.HUNTING and not _chase(turn, in_range):
        turn.mood = Mood.GOING_HOME
        notes.update({"chased": 0, "rest": _REST * turn.sees_player})
    if turn.mood is Mood.GOING_HOME:
        _go_home(turn)


def _chase(turn: CreatureTurn, in_range: bool) -> bool:
    """False if it gives up."""
    notes = turn.notes
    notes["chased"] = notes.get("chased", 0) + 1
    if notes["chased"] > _PATIENCE:
        return False
    if turn.sees_player:
        notes["last seen"] = turn.player.cell
    if in_range:
        _step_any(turn, turn.steps_towards(turn.player.cell))
    elif (way := turn.way_to(notes.get("last seen", turn.lair))) is not None:
        turn.step(way)
    else:
        return False
    return True


def _go_home(turn: CreatureTurn) -> None:
    if turn.me.cell == turn.lair:
        turn.notes["rest"] = turn.notes.get("rest", 0) - 1
        if turn.notes["rest"] < 0:
            turn.mood = Mood.RESTING
    elif (way := turn.way_to(turn.lair)) is None and len(turn.steps()) >= _ROOM_TO_PASS:
        turn.lair = turn.me.cell  # it has fallen somewhere with no way back
    elif way is None or not turn.step(way):
        _step_any(turn, turn.steps())  # so that two who meet in a doorway do not stay there


def _step_any(turn: CreatureTurn, ways: list[int]) -> None:
    if ways:
        turn.step(ways[turn.random(len(ways))])


def hunt_doggedly(turn: CreatureTurn) -> None:
    """The first revision's hunter: it takes the first of its best steps, and stands still with nobody in range."""
    player = turn.player.cell
    in_range = turn.player_in_range
    turn.mood = Mood.HUNTING if in_range else Mood.RESTING
    if in_range and not turn.attack() and (ways := turn.steps_towards(player)):
        turn.step(ways[0])


def wear(use: ItemUse) -> None:
    """Puts an item on, or away."""
    use.say(f"You {'put away' if use.equipped else 'equip'} the {use.name}.")
    use.equip(not use.equipped)


def drop_rock(trap: TrapSpring) -> None:
    trap.victim.crush("a falling rock")
    if trap.items:
        trap.put_down(trap.beside, trap.items[0])


def open_trapdoor(trap: TrapSpring) -> None:
    trap.disarm()
    trap.say(f"A trapdoor opens under {trap.victim.name}.")

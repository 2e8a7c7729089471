"""A bot that plays by the player's moves, on the player's knowledge."""

from tetrarium import Fixture, Knowledge, Move


def choose(known: Knowledge) -> int:
    level, threatened = known.level, {cell for sighting in known.creatures for cell in sighting.reach}
    slots = {item.slot for item, worn in known.inventory if worn}
    for index, (item, _) in enumerate(known.inventory):
        if item.air and item.slot not in slots:
            return Move.EQUIP + index
    gear = [] if any(item.air for item, _ in known.inventory) else level.holding("diving-gear")
    fixture = level.fixtures.get(known.cell)
    if fixture is Fixture.PORTAL and not known.gold_left:
        return Move.USE
    if known.cell not in threatened and (fixture is Fixture.LEVER or known.cell in gear):
        return Move.USE if fixture is Fixture.LEVER else Move.PICK_UP
    goals, occupied = known.targets() + gear, {sighting.cell for sighting in known.creatures}
    explore = bool(known.gold_left) or not goals
    for avoid, exploring in ((threatened | occupied, explore), (occupied, explore), (occupied, True)):
        if (move := known.move_towards(goals, exploring, avoid)) is not None:
            return move
    return Move.WAIT

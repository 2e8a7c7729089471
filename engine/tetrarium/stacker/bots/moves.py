"""The placements that a piece can really reach, each with the spin that it makes."""

from ...kernels.placement import Placement
from ...kernels.placements import arrivals, placements
from ...kernels.playfield import Field
from .rulebook import MatchRulebook

FREE = 63  # the freedom of a piece that every key steers, as route.pxd has it


def moves_on(field: Field, freedom: int, rules: MatchRulebook, hold: bool = False) -> list[Placement]:
    """Those with no spin come first, and all in the order of rotation, row and column."""
    piece, trial = field.piece, field.copy()
    assert piece is not None
    spins = piece.name in rules.spinners
    if freedom == FREE and not spins:
        return [Placement(*place, hold=True) for place in placements(field)] if hold else placements(field)
    ways = arrivals(field, freedom)
    moves = {
        (False, place.rotation, place.y, place.x, ""): Placement(*place, hold=True) if hold else place
        for place, _, kick in ways
        if kick is None or not spins
    }
    for place, rotation, kick in ways if spins else ():
        if kick is not None:
            trial.place(piece, rotation, place.x, place.y)
            spin = rules.spin(trial, kick)
            if (key := (bool(spin), place.rotation, place.y, place.x, spin)) not in moves:
                moves[key] = Placement(rotation, *place[1:], hold=hold, spin=spin, kick=kick)
    return [moves[key] for key in sorted(moves)]


def with_kick(field: Field, freedom: int, rules: MatchRulebook, wanted: Placement) -> Placement:
    """For a placement that names its spin alone: a turn that makes that spin, or else any spin, or else itself."""
    assert field.piece is not None
    pose = field.piece.poses[wanted.rotation & 3]
    spins = [
        move
        for move in moves_on(field, freedom, rules, wanted.hold)
        if move.spin and move[1:3] == wanted[1:3] and field.piece.poses[move.rotation] == pose
    ]
    return min(spins, key=lambda move: move.spin != wanted.spin, default=wanted)


def nearest(field: Field, freedom: int, rules: MatchRulebook, wanted: Placement) -> Placement:
    """For a place that needs a key or a time that these rules do not give: the one that is most like it."""
    assert field.piece is not None
    cells = {(wanted.x + x, wanted.y + y) for x, y in field.piece.poses[wanted.rotation & 3]}
    return min(
        moves_on(field, freedom, rules),
        key=lambda move: (-len(cells.intersection(move.cells)), move.y, abs(move.x - wanted.x)),
    )

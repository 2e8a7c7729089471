"""The ways into the training room: by its options, or from a moment of another game."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...core.catalog import Catalog
from ...core.game import Mode
from ...views.widgets import Cells
from ..rules.mode import RULE_KINDS
from ..rules.setup import SeatSetup, line_up
from ..rules.specs import Preset
from ..sim.match import Match
from .mode import TrainingMode
from .position import Position, read_position
from .room import Room, coming

_PIECES_KEPT = 30  # of those that the other game would have dealt


def training_mode(catalog: Catalog) -> TrainingMode:
    return next(mode for mode in catalog.all(Mode) if isinstance(mode, TrainingMode))


def open_room(catalog: Catalog, options: Mapping[str, object], seed: int, player: SeatSetup) -> Room:
    """Raises InputError for a wrong option."""
    match = Match(catalog, line_up(catalog, training_mode(catalog), seed, options, lambda _: [player]))
    fumen = match.setup.options["fumen"]
    return Room(match, len(read_position(fumen).queue) if fumen else 0)


def rules_of(room: Room) -> dict[str, str]:
    """The options that open a room with the same rules, less those that its preset gives anyway."""
    match = room.match
    options = {name: text for name, text in match.setup.options.items() if name != "fumen"}
    usual = match.mode.resolve_options(match.catalog, {"preset": options["preset"]})
    return {name: text for name, text in options.items() if name == "preset" or usual.get(name) != text}


def room_from(match: Match, index: int, player: SeatSetup, advice: Cells = ()) -> Room:
    """With a seat's rules, board, pieces, combo and pending garbage, but none of its mode's goals or twists."""
    catalog, seat, mode = match.catalog, match.seats[index], training_mode(match.catalog)
    values = match.mode.values(catalog, match.setup.options)
    given = {"preset": values.get("preset", match.mode.preset)} | values
    for name, kind in {**RULE_KINDS, "preset": Preset}.items():
        if isinstance(given[name], str):
            given[name] = catalog.name_for(match.mode, kind, given[name])
    del given["parts"]
    offered = {option.name for option in mode.schema(catalog, given)}
    options = {name: value for name, value in given.items() if name in offered}
    setup = line_up(catalog, mode, match.setup.seed, options, lambda _: [player])
    now = max(match.time, match.start)  # gravity and attacks may grow with the round's time
    position = Position(tuple(seat.field.rows()), coming(seat, _PIECES_KEPT), seat.piece_queue.held)
    player = replace(setup.seats[0], board=position.board, queue=position.queue)
    new = Match(catalog, replace(setup, seats=(player,), start=now))
    new.advance(now)
    own = new.seats[0]
    own.set_hold(position.hold)
    own.set_combo(seat.combo.counter, seat.combo.ends, seat.hard_run)
    if seat.level != own.level:
        own.set_level(seat.level)
    for ready_at, lines in seat.incoming:
        own.receive(lines, False, max(0, ready_at - now))
    return Room(new, advice=advice)

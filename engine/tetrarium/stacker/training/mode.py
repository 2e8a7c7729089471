"""The mode of the training room, whose preset and first position are options."""

import copy
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Self

from ...core.catalog import Catalog
from ...core.errors import InputError
from ...core.options import Choice, Option
from ..rules.control import SeatControl
from ..rules.mode import StackerMode
from ..rules.part import Part
from ..rules.specs import AttackRule, PieceSet, Preset


class _Fumen(Option):
    """Its value is the first page alone, written afresh, so that a long address does not stay in every file."""

    expected = "a fumen string, or an address with one"

    def _read(self, raw: object) -> str | None:
        if not (isinstance(raw, str) and raw):
            return "" if raw == "" else None
        from .position import read_position, write_position

        return write_position(read_position(raw))


_FUMEN = _Fumen("fumen", "", help="the board to start on, and a quiz's queue and hold")


@dataclass(frozen=True)
class Arrange(Part):
    """Start from a position."""

    id = "arrange"

    board: tuple[str, ...] = ()
    queue: str = ""
    hold: str = ""

    def start(self, seat: SeatControl) -> None:
        if self.board:
            seat.set_board(self.board)
        if self.queue:
            seat.set_queue(self.queue)
        if self.hold:
            seat.set_hold(self.hold)


class TrainingMode(StackerMode):
    """It has the options `preset` and `fumen`, and then those of a mode with that preset. Its one part is `Arrange`."""

    def schema(self, catalog: Catalog, chosen: Mapping[str, object]) -> list[Option]:
        own = [self._preset_option(catalog), _FUMEN]
        return [*own, *StackerMode.schema(self._under(catalog, chosen), catalog, _others(chosen))]

    def values(self, catalog: Catalog, options: Mapping[str, str]) -> dict[str, Any]:
        mode = self._under(catalog, options)
        values = StackerMode.values(mode, catalog, _others(options))
        if fumen := options.get(_FUMEN.name):
            from .position import read_position

            position = read_position(fumen)
            position = position._replace(hold=position.hold * values["hold"])
            shapes = catalog.used_by(self, PieceSet, values["pieces"]).shapes
            try:
                position.check_fit(values["width"], [shape.name for shape in shapes])
            except InputError as error:
                raise InputError(f"fumen: {error}") from None
            values |= {f"{Arrange.id}.{name}": value for name, value in position._asdict().items()}
        return values | {"preset": mode.preset}

    def _preset_option(self, catalog: Catalog) -> Choice:
        return Choice(
            "preset", self.preset, catalog.seen_by(self).ids(Preset), help="the rules to train under"
        )

    def _under(self, catalog: Catalog, chosen: Mapping[str, object]) -> Self:
        """The mode with the chosen preset. What it would send is counted, and a quiz that holds a piece may hold."""
        here, settings = catalog.seen_by(self), dict(self.settings)
        preset = here.get(Preset, self._preset_option(catalog).parse(chosen.get("preset", self.preset)))
        if "attack" not in preset.settings and (attack := here.find(AttackRule, here.full_name(preset))):
            settings["attack"] = attack.id
        if fumen := _FUMEN.parse(chosen.get(_FUMEN.name, "")):
            from .position import read_position

            settings |= {"hold": True} if read_position(fumen).hold else {}
        mode = copy.copy(self)
        vars(mode).update(preset=preset.id, settings=settings)
        return mode

    def _offers(self, name: str, own: Mapping[str, object]) -> bool:
        return name == "visible_rows" or super()._offers(name, own)

    def _part_options(self, catalog: Catalog, taken: Collection[str]) -> list[Option]:
        return []

    def _changed_parameters(self, catalog: Catalog, values: Mapping[str, Any]) -> dict[str, object]:
        return {name: value for name, value in values.items() if name.startswith(f"{Arrange.id}.")}


def _others(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in ("preset", _FUMEN.name)}

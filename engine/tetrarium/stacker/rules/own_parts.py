"""The parameters of a mode's own parts, as options named `PART.NAME`."""

import dataclasses
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from ...core.catalog import Catalog
from ...core.errors import InputError
from ...core.names import bare_id
from ...core.options import Option
from .part import Part, PartSpec, PartUse, option_for


def part_id(part: Part | PartUse) -> str:
    """Its bare id. A part that no hook lists may have none."""
    name = getattr(part, "id", "")
    return bare_id(name).lower() if isinstance(name, str) else ""


def own_part_options(
    catalog: Catalog, parts: Iterable[Part | PartUse], taken: Collection[str]
) -> list[Option]:
    """Each has the value that the mode gives as its default. A name that is `taken` is a rule's or an added part's."""
    options: dict[str, Option] = {}
    for part in filter(part_id, parts):
        for option in _parameters(catalog, part):
            name = f"{part_id(part)}.{option.name}"
            if name not in taken and name not in options:
                with suppress(InputError):  # code may give a part what no player could
                    options[name] = dataclasses.replace(
                        option, name=name, default=option.parse(option.default)
                    )
    return list(options.values())


def _parameters(catalog: Catalog, part: Part | PartUse) -> Iterator[Option]:
    if isinstance(part, PartUse):
        for option in catalog.get(PartSpec, part.id).options:
            yield dataclasses.replace(option, default=part.parameters.get(option.name, option.default))
        return
    for field in dataclasses.fields(part):
        value = getattr(part, field.name, None)
        usual = value if field.default is dataclasses.MISSING else field.default
        if field.init and field.name.islower() and (own := option_for(field, usual)):
            yield dataclasses.replace(own, default=value)

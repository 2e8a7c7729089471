"""The TOML form of modes and presets, whose settings and parts name other specs."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from ...core.catalog import Catalog
from ...core.errors import InputError, quoted, unknown
from ...core.names import bare_id
from ...core.options import flattened
from ...core.specs import Spec
from ...stacker.rules.mode import NAMING, StackerMode
from ...stacker.rules.part import Part, PartSpec, PartUse
from ...stacker.rules.specs import Preset
from .values import built, fields_of, read

_PART_LISTS = "parts", "player_parts", "opponent_parts"
_MOST_PARTS = 16
_LONGEST_TITLE = 40
_NOT_KEYS = "id", "options", "machine", "description", "revision"
_VARIES = "This mode is a variant of another, whose rules follow.\n\n"
PRESET_KEYS = ("settings",)


def mode_keys() -> list[str]:
    return [*(name for name in fields_of(StackerMode) if name not in _NOT_KEYS), "without"]


def read_values(given: Mapping[str, Any], place: str) -> dict[str, Any]:
    """What a mode's or a preset's keys hold."""
    values: dict[str, Any] = {}
    types = fields_of(StackerMode) | {"without": Sequence[str]}
    for key, raw in given.items():
        at = f"{place}.{key}"
        values[key] = _uses(raw, at) if key in _PART_LISTS else read(types[key], raw, at)
        if key in ("title", "group") and not 1 <= len(values[key]) <= _LONGEST_TITLE:
            raise InputError(f"{at} must be 1 to {_LONGEST_TITLE} characters long, not {quoted(raw)}")
    settings = flattened(values.get("settings", {}))
    return values | {"settings": {name.lower(): value for name, value in settings.items()}}


def preset_from(values: Mapping[str, Any], place: str, base: Preset | None, theirs: Catalog | None) -> Preset:
    """`theirs` is the catalog as the base's plugin means it."""
    if base is not None and theirs is not None:
        base = replace(base, settings=_in_full(base.settings, theirs))
    return built(Preset, values, place, base)


def mode_from(
    values: Mapping[str, Any], place: str, base: Spec | None, theirs: Catalog | None
) -> StackerMode:
    """A mode takes its base's rules, parts and measure, but not its place in the menu or its locks."""
    values = dict(values)
    without = [name.lower() for name in values.pop("without", ())]
    if base is None or theirs is None:
        if without:
            raise InputError(f"{place}.without names parts of a base, and there is no base")
        return built(StackerMode, values, place)
    if not isinstance(base, StackerMode):
        raise InputError(f"{place}.base must be a falling-block mode, not {quoted(base.id)}")
    had = [_id_of(part) for name in _PART_LISTS for part in getattr(base, name)]
    for name in without:
        if bare_id(name) not in had:
            raise InputError(f"{place}.without: {unknown('part', name, filter(None, had))}")
    inherited: dict[str, Any] = {each.name: getattr(base, each.name) for each in fields(StackerMode)} | {
        "title": values["id"].replace("-", " ").capitalize()[:_LONGEST_TITLE],
        "group": StackerMode.group,
        "requires": (),
        "help": base.help and _VARIES + base.help.removeprefix(_VARIES),
        "preset": _full_name(theirs, Preset, base.preset),
        "settings": _in_full(base.settings, theirs),
    }
    for name in _PART_LISTS:
        for use in values.get(name, ()):  # a setting would have the last word
            for parameter in use.parameters:
                inherited["settings"].pop(f"{_id_of(use)}.{parameter}", None)
        kept = [part for part in getattr(base, name) if _id_of(part) not in map(bare_id, without)]
        values[name] = _parts_over(kept, values.get(name, ()), theirs, f"{place}.{name}")
    if without and base.adjustable is not None:
        gone = set(map(bare_id, without))
        inherited["adjustable"] = [name for name in base.adjustable if name.partition(".")[0] not in gone]
    values["description"] = values["description"] or f"A variant of {base.title}."
    return built(StackerMode, values, place, StackerMode(**inherited))


def _uses(raw: object, place: str) -> list[PartUse]:
    tables = read(Sequence[Mapping[str, Any]], raw, place)
    if len(tables) > _MOST_PARTS:
        raise InputError(f"{place} may hold {_MOST_PARTS} parts, not {len(tables)}")
    uses = []
    for index, table in enumerate(tables):
        parameters = {name.lower(): value for name, value in table.items()}
        if not isinstance(part_id := parameters.pop("id", None), str):
            raise InputError(f'{place}[{index}] needs an id, as in {{ id = "clear-lines", lines = 40 }}')
        uses.append(PartUse(part_id, parameters))
    return uses


def _id_of(part: Part | PartUse) -> str:
    return bare_id(getattr(part, "id", "").lower())


def _parts_over(
    inherited: Sequence[Part | PartUse], own: Sequence[PartUse], theirs: Catalog, place: str
) -> list[Part | PartUse]:
    """A part that the base has keeps its place, and the parameters that are not given. Others come after."""
    parts = [
        PartUse(_full_name(theirs, PartSpec, part.id), part.parameters) if isinstance(part, PartUse) else part
        for part in inherited
    ]
    unchanged = list(range(len(parts)))
    for use in own:
        index = next((index for index in unchanged if _id_of(parts[index]) == _id_of(use)), None)
        if index is None:
            parts.append(use)
        else:
            unchanged.remove(index)
            old = _as_use(parts[index], theirs, place)
            parts[index] = PartUse(old.id, {**old.parameters, **use.parameters})
    if len(parts) > max(_MOST_PARTS, len(inherited)):
        raise InputError(f"{place} may hold {_MOST_PARTS} parts with the base's, not {len(parts)}")
    return parts


def _as_use(part: Part | PartUse, theirs: Catalog, place: str) -> PartUse:
    if isinstance(part, PartUse):
        return part
    for spec in theirs.every_revision(PartSpec):
        if spec.build is type(part):
            return PartUse(
                theirs.full_name(spec), {each.name: getattr(part, each.name) for each in spec.options}
            )
    raise InputError(f"{place}: part {part.id} cannot be changed, as the base's plugin does not list it")


def _full_name(catalog: Catalog, kind: type[Spec], name: str) -> str:
    spec = catalog.find(kind, name)
    return name if spec is None else catalog.full_name(spec)


def _in_full(settings: Mapping[str, object], catalog: Catalog) -> dict[str, object]:
    """With full names, so that they go on meaning what the base's plugin meant."""
    full = dict(settings)
    for name, value in settings.items():
        if name in NAMING and isinstance(value, str | list | tuple):
            words = value.replace(",", " ").split() if isinstance(value, str) else map(str, value)
            full[name] = ",".join(_full_name(catalog, NAMING[name], word) for word in words)
    return full

"""Reads a pack's sections: one for each kind of spec, with a table for each id."""

from collections.abc import Callable, Iterator
from typing import Any

from ...core.catalog import Catalog, Derived
from ...core.errors import InputError
from ...core.specs import Spec
from ...files.documents import parse_toml
from ...stacker.rules.mode import StackerMode
from ...stacker.rules.specs import ComboRule, Preset
from .modes import PRESET_KEYS, mode_from, mode_keys, preset_from, read_values
from .rules import COMMON_KEYS, RULE_FORMS, mistake
from .values import keyed, read, within

_KINDS: tuple[type[Spec], ...] = *RULE_FORMS, Preset, StackerMode
SECTIONS = {f"{kind.kind.replace(' ', '_')}s": kind for kind in _KINDS}
_LONGEST_DESCRIPTION = 300
_MOST_DERIVED = 200  # a short table with a large base is much work


def keys_of(kind: type[Spec]) -> list[str]:
    own = mode_keys() if kind is StackerMode else PRESET_KEYS if kind is Preset else RULE_FORMS[kind].keys
    return [*own, *COMMON_KEYS]


def specs_in(text: str, source: str) -> Iterator[Spec]:
    document, derived = keyed(parse_toml(text, source), SECTIONS, source), 0
    for section, kind in SECTIONS.items():
        place, keys = f"{source}: {section}", keys_of(kind) if section in document else ()
        for spec_id, table in read(dict[str, Any], document.get(section, {}), place).items():
            at = within(place, spec_id)
            spec = _spec(kind, spec_id.lower(), keyed(table, keys, at), at)
            if (derived := derived + isinstance(spec, Derived)) > _MOST_DERIVED:
                raise InputError(f"{source}: at most {_MOST_DERIVED} tables may have a base")
            yield spec


def _spec(kind: type[Spec], spec_id: str, given: dict[str, Any], place: str) -> Spec:
    if kind is ComboRule and "times" not in given and not isinstance(given.get("base", ""), str):
        given["times"] = given.pop("base")  # the older name, which a list cannot be mistaken under
    base = read(str, given.pop("base"), f"{place}.base") if "base" in given else None
    common = {
        "id": spec_id,
        "description": read(str, given.pop("description", ""), f"{place}.description"),
        "revision": read(int, given.pop("revision", 1), f"{place}.revision"),
    }
    if len(common["description"]) > _LONGEST_DESCRIPTION:
        raise InputError(f"{place}.description must be at most {_LONGEST_DESCRIPTION} characters long")
    make = _maker(kind, given, common, place)
    if base is None:
        return make(None, None)
    return _checked(Derived(kind=kind.kind, base=base.strip(), extend=make, place=place, **common), place)


def _maker(
    kind: type[Spec], given: dict[str, Any], common: dict[str, Any], place: str
) -> Callable[[Any, Catalog | None], Spec]:
    if kind in RULE_FORMS:
        make = RULE_FORMS[kind].read(given, common, place)
        return lambda base, theirs: make(base)
    values = common | read_values(given, place)
    spec_from = mode_from if kind is StackerMode else preset_from
    return lambda base, theirs: _checked(spec_from(values, place, base, theirs), place)


def _checked(spec: Spec, place: str) -> Spec:
    try:
        spec.validate()
    except (ValueError, TypeError) as error:
        raise mistake(place, str(error), {name: name for name in vars(spec)}) from None
    return spec

"""Reads TOML's values as the types that a dataclass's fields are annotated with.

Only the shape is checked here. Ranges and sizes are for each spec's own `validate`, as for one written in code.
"""

import dataclasses
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from ...core.errors import InputError, either, plain, quoted, unknown
from ...stacker.rules.steps import dense

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

D = TypeVar("D", bound="DataclassInstance")
LONGEST_LIST = 1001
_SCALARS = {bool: "true or false", int: "a whole number", Decimal: "a number", str: "text"}
_LISTS = Sequence, Collection, tuple, list, frozenset


def fields_of(kind: Any) -> dict[str, Any]:
    """The annotation of each field that data can fill, which leaves out functions."""
    return _fields_of(kind)


@cache
def _fields_of(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {each.name: hints[each.name] for each in dataclasses.fields(kind) if any(_forms(hints[each.name]))}


def keyed(raw: object, names: Collection[str], place: str) -> dict[str, Any]:
    """A table whose keys are among the names, in any letter case."""
    if not isinstance(raw, dict):
        raise InputError(f"{place} must be a table, not {quoted(raw)}")
    table = {}
    for key, value in raw.items():
        if (name := key.strip().lower()) not in names:
            raise InputError(f"{place}: {unknown('key', key, names)}")
        if name in table:
            raise InputError(f"{place}.{name} is given twice")
        table[name] = value
    return table


def built(kind: type[D], values: Mapping[str, Any], place: str, base: object = None) -> D:
    """A dataclass from the values of its fields, which are laid over the base's if there is one."""
    if isinstance(base, kind):
        over = {
            name: _merged(getattr(base, name), value, f"{place}.{name}") for name, value in values.items()
        }
        return dataclasses.replace(base, **over)
    for each in dataclasses.fields(kind):
        if each.name not in values and each.default is each.default_factory is dataclasses.MISSING:
            raise InputError(f"{place}.{each.name} is missing")
    return kind(**{name: _merged(None, value, f"{place}.{name}") for name, value in values.items()})


@dataclasses.dataclass(frozen=True)
class _Partial:
    """Some of a dataclass's fields. A base may have the rest."""

    kind: type
    values: dict[str, Any]


class _Named(dict[str, _Partial]):
    """A list of dataclasses, written as a table by their names."""


def read(annotation: Any, raw: object, place: str) -> Any:
    """A value for `built`. Raises InputError, which says what would be right, if it has the wrong shape."""
    if annotation in (Any, object):
        return raw
    forms = list(_forms(annotation))
    for form in forms:
        origin, inner = get_origin(form), get_args(form)
        if isinstance(raw, dict):
            if dataclasses.is_dataclass(form):
                return _partial(form, raw, place)
            if origin in (Mapping, dict):
                return _mapping(inner[0], inner[1], raw, place)
            if origin in _LISTS and _is_named(inner[0]):
                return _Named(
                    {key: _partial(inner[0], each, within(place, key), key) for key, each in raw.items()}
                )
        elif isinstance(raw, list):
            if origin in _LISTS and not _is_named(inner[0]):
                return _list(inner, origin is tuple and ... not in inner, raw, place)
        elif origin is Literal or (isinstance(form, type) and issubclass(form, Enum)):
            for choice in inner or form:
                if str(choice).lower() == str(raw).strip().lower():
                    return choice
        elif form in _SCALARS:
            with suppress(msgspec.ValidationError, UnicodeError):
                return msgspec.convert(raw, form, strict=False)
    wanted = dict.fromkeys(_in_words(form) for form in forms if not (form is int and Decimal in forms))
    raise InputError(f"{place} must be {either(wanted)}, not {quoted(raw)}")


def within(place: str, key: str) -> str:
    return f"{place}.{plain(key[:80])}"


def _forms(annotation: Any) -> Iterator[Any]:
    """The types of a union that TOML can give."""
    for form in get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,):
        if form is not NoneType and get_origin(form) is not Callable:
            yield form


def _is_named(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) and "name" in fields_of(kind)


def _partial(kind: Any, raw: object, place: str, name: str | None = None) -> _Partial:
    own = {} if name is None else {"name": name}
    fields = {key: annotation for key, annotation in fields_of(kind).items() if key not in own}
    values = {
        key: read(fields[key], value, f"{place}.{key}") for key, value in keyed(raw, fields, place).items()
    }
    return _Partial(kind, own | values)


def _mapping(key_type: Any, value_type: Any, raw: dict[str, Any], place: str) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    for written, value in raw.items():
        if key_type is int and not re.fullmatch(r"[0-9]{1,9}", written):
            raise InputError(f"{place} must have whole numbers as its keys, not {quoted(written)}")
        if (key := int(written) if key_type is int else written) in table:
            raise InputError(f"{within(place, written)} is given twice")
        table[key] = read(value_type, value, within(place, written))
    return table


def _list(inner: Sequence[Any], fixed: bool, raw: list[Any], place: str) -> tuple[Any, ...]:
    if len(raw) != len(inner) if fixed else len(raw) > LONGEST_LIST:
        count = len(inner) if fixed else f"at most {LONGEST_LIST}"
        raise InputError(f"{place} must be a list of {count} entries, not of {len(raw)}")
    items = (read(inner[index * fixed], item, f"{place}[{index}]") for index, item in enumerate(raw))
    return tuple(_merged(None, item, f"{place}[{index}]") for index, item in enumerate(items))


def _merged(old: Any, new: Any, place: str) -> Any:
    """A table changes the entries that it names, and one of steps those from its first on. All else replaces."""
    if isinstance(new, _Partial):
        return built(new.kind, new.values, place, old)
    if isinstance(new, _Named):
        return tuple(_merged({each.name: each for each in old or ()}, dict(new), place).values())
    if not isinstance(new, dict):
        return new
    if new and isinstance(next(iter(new)), int):
        steps = {} if old is None else old if isinstance(old, Mapping) else dict(enumerate(dense(old)))
        first = min(new)
        return {index: value for index, value in steps.items() if index < first} | new
    kept = dict(old) if isinstance(old, Mapping) else {}
    return kept | {key: _merged(kept.get(key), value, within(place, key)) for key, value in new.items()}


def _in_words(form: Any) -> str:
    origin, inner = get_origin(form), get_args(form)
    if origin is Literal or (isinstance(form, type) and issubclass(form, Enum)):
        return either(quoted(str(choice)) for choice in inner or form)
    if origin in _LISTS and not _is_named(inner[0]):
        return "a list"
    return _SCALARS.get(form, "a table")

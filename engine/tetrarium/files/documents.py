"""Reads TOML and JSON that people wrote into typed structs, naming the key and value of any mistake."""

import json
import re
import tomllib
import types
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import msgspec

from ..core.errors import InputError, plain, quoted, unknown
from .nesting import check_nesting

T = TypeVar("T")
_PASTED = {
    "^```": "remove the code fence",
    "[\xa0\u202f\u3000]": "type a plain space in place of the special one",
    "[\u2018\u2019\u201c\u201d]": "type straight quotes in place of the curly ones",
}
_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "left out",
}


def parse_toml(text: str, source: str) -> dict[str, Any]:
    check_nesting(text, source)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"{source} is not valid TOML: {_syntax_fault(error, text)}") from None


def parse_toml_or_json(text: str, source: str) -> Any:
    if not text.lstrip().startswith("{") and not source.lower().endswith(".json"):
        return parse_toml(text, source)
    check_nesting(text, source)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise InputError(f"{source} is not valid JSON: {_syntax_fault(error, text)}") from None


def _syntax_fault(error: ValueError, text: str) -> str:
    """The parser's words, the line that it stopped at, and the cure if that line was pasted from a page."""
    words = plain(str(error))[:200]
    place = re.search(r"line (\d+),? column \d+(\)| \(char \d+\))$", str(error))
    if place is None:
        return words
    line = text.split("\n")[int(place[1]) - 1]
    cure = next((f"; {cure}" for marks, cure in _PASTED.items() if re.search(marks, line)), "")
    return f"{words}: {quoted(line)}{cure}"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{quoted(key)} is given twice")
        table[key] = value
    return table


def convert(value: object, kind: type[T], path: str = "") -> T:
    """Keys may be in any letter case, and numbers in quotes.

    msgspec checks each value, but is handed them one at a time: it cannot fold the case of a struct's keys, and
    its errors name neither the value nor a table's key (`$.modes[...].title`).
    """
    return cast("T", _convert(value, kind, path))


def _convert(value: object, kind: Any, path: str) -> Any:
    bare = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    if isinstance(value, Mapping) and isinstance(bare, type) and issubclass(bare, msgspec.Struct):
        return _struct(value, bare, path)
    if isinstance(value, Mapping) and get_origin(bare) is dict:
        value = {key: _convert(item, get_args(bare)[1], _joined(path, key)) for key, item in value.items()}
    elif isinstance(value, list) and get_origin(bare) is list:
        value = [_convert(item, get_args(bare)[0], f"{path}[{index}]") for index, item in enumerate(value)]
    elif isinstance(value, list) and get_origin(bare) is tuple and len(get_args(bare)) == len(value):
        value = [
            _convert(item, get_args(bare)[index], f"{path}[{index}]") for index, item in enumerate(value)
        ]
    try:
        return msgspec.convert(
            value, kind, strict=get_origin(bare) is types.UnionType and str in get_args(bare)
        )
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(
            f"{path or 'the file'} must be {_expected(str(error))}, not {quoted(value)}"
        ) from None


def _struct(table: Mapping[str, object], kind: type[msgspec.Struct], path: str) -> msgspec.Struct:
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    values = {}
    for key, value in table.items():
        name = key.strip().lower()
        if name not in fields:
            raise InputError(f"{path}{': ' * bool(path)}{unknown('key', key, fields)}")
        if name in values:
            raise InputError(f"{_joined(path, name)} is given twice")
        values[name] = _convert(value, fields[name].type, _joined(path, name))
    for name, field in fields.items():
        if field.required and name not in values:
            raise InputError(f"{_joined(path, name)} is missing")
    return kind(**values)


def _joined(path: str, key: str) -> str:
    return f"{path}.{plain(key[:80])}" if path else plain(key[:80])


def _expected(message: str) -> str:
    """msgspec's "Expected `int` >= 0, got `str`" in words."""
    wanted = re.sub(r"^Expected |, got .*| - at .*", "", message)
    wanted = re.sub(
        r"`([^`]*)`", lambda m: " or ".join(_TYPE_NAMES.get(n, n) for n in m[1].split(" | ")), wanted
    )
    return wanted.replace("length >=", "length at least").replace("length <=", "length at most")

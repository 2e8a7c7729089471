"""Reads TOML and JSON that people wrote into typed structs, naming the key and value of any mistake."""

import json
import re
import tomllib
from typing import Any, TypeVar

import msgspec

from ..core.errors import InputError, plain, quoted, unknown
from .nesting import check_nesting

S = TypeVar("S", bound=msgspec.Struct)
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


def convert(table: object, kind: type[S], path: str = "", **inner: type[msgspec.Struct]) -> S:
    """A table as a struct. Its keys may be in any letter case, and numbers in quotes.

    `inner` has the kind of struct that a field holds a list or a table of, by the field's name, at any depth.
    """
    given = ready = table
    if isinstance(table, dict):
        given = fields = _folded(table, kind.__struct_fields__, path)
        structs: dict[str, object] = {}
        for name, value in fields.items():
            place = _joined(path, name)
            if name in inner and isinstance(value, list | tuple):
                structs[name] = [
                    convert(v, inner[name], f"{place}[{i}]", **inner) for i, v in enumerate(value)
                ]
            elif name in inner and isinstance(value, dict):
                structs[name] = {
                    k: convert(v, inner[name], _joined(place, k), **inner) for k, v in value.items()
                }
        ready = fields | structs
    try:
        return msgspec.convert(ready, kind, strict=False)
    except UnicodeError as error:
        raise InputError(f"{path or 'the file'} holds broken text: {error}") from None
    except msgspec.ValidationError as error:
        raise InputError(_reworded(str(error), given, ready, kind, path)) from None


def _folded(table: dict[str, Any], names: tuple[str, ...], path: str) -> dict[str, Any]:
    fields = {}
    for key, value in table.items():
        if (name := key.strip().lower()) not in names:
            raise InputError(f"{path}{': ' * bool(path)}{unknown('key', key, names)}")
        if name in fields:
            raise InputError(f"{_joined(path, name)} is given twice")
        fields[name] = value
    return fields


def _reworded(message: str, value: Any, table: object, kind: type, path: str) -> str:
    """msgspec's error with the key that it hides as `[...]`, and the value that it leaves out."""
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", message):
        return f"{_joined(path, missing[1])} is missing"
    for name, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", message.partition(" - at `$")[2]):
        key = name or (int(index) if index.isdecimal() else _first_refused(value, table, kind, message))
        path, value = _joined(path, key) if isinstance(key, str) else f"{path}[{key}]", value[key]
    return f"{path or 'the file'} must be {_expected(message)}, not {quoted(value)}"


def _first_refused(part: dict[str, Any], table: object, kind: type, message: str) -> str:
    """Cuts a part of the table down until only the key that the error is about is left."""
    while len(part) > 1:
        later = dict(part.popitem() for _ in range(len(part) // 2))
        try:
            msgspec.convert(table, kind, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            if str(error) == message:
                continue
        part.clear()
        part.update(reversed(later.items()))
    return next(iter(part))


def _joined(path: str, key: str) -> str:
    return f"{path}.{plain(key[:80])}" if path else plain(key[:80])


def _expected(message: str) -> str:
    """msgspec's "Expected `int` >= 0, got `str`" in words."""
    wanted = re.sub(r"^Expected |, got .*| - at .*", "", message)
    wanted = re.sub(
        r"`([^`]*)`", lambda m: " or ".join(_TYPE_NAMES.get(n, n) for n in m[1].split(" | ")), wanted
    )
    return wanted.replace("length >=", "length at least").replace("length <=", "length at most")

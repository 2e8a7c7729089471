"""Finds the inputs in a stream: one JSON object over any number of lines, or one object a line."""

import json
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal, InvalidOperation
from itertools import chain
from typing import Any

from tetrarium import InputError, quoted

LONGEST_INPUT = 200_000  # characters
_NOT_JSON = "```", "//", "#"  # how a code fence or a comment starts
Record = tuple[int, str]  # the number of its first line, and its text


class _Object(dict[str, Any]):
    repeated: str | None = None


def _object(pairs: list[tuple[str, Any]]) -> _Object:
    fields = _Object()
    for name, value in pairs:
        if name in fields:
            fields.repeated = name
        fields[name] = value
    return fields


def number(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:  # an exponent of twenty digits: any that is out of a double's range does as well
        digits, _, exponent = text.lower().partition("e")
        return Decimal(f"{digits}e{'-' * exponent.startswith('-')}999999")


_decode = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=number, parse_int=number, parse_constant=Decimal
).decode


def records(lines: Iterable[str]) -> Iterator[Record]:
    """Reads ahead only while the first line may be the start of a longer object."""
    numbered = enumerate(lines, 1)
    ahead: list[Record] = []
    size = 0
    for line_number, line in numbered:
        if not ahead and not line.strip():
            continue
        if not ahead and line.lstrip().startswith(_NOT_JSON):  # it must not split the object that follows
            yield line_number, line
            continue
        ahead.append((line_number, line))
        size += len(line) + 1
        if len(ahead) == 1 and (_is_json(line) or not line.lstrip().startswith(("{", "["))):
            break
        if size > LONGEST_INPUT or (line.startswith("{") and _is_json(line) and not _continues(ahead)):
            break
    else:
        whole = "\n".join(line for _, line in ahead)
        if ahead and (_is_json(whole) or not any(line.startswith("{") for _, line in ahead[1:])):
            ahead = [(ahead[0][0], whole)]
    yield from (
        record for record in chain(ahead, numbered) if record[1].strip() or len(record[1]) > LONGEST_INPUT
    )


def _continues(ahead: list[Record]) -> bool:
    """Whether the last line is the value of a field that the line before it named."""
    return len(ahead) > 1 and ahead[-2][1].rstrip().endswith('"input":')


def _is_json(text: str) -> bool:
    try:
        _decode(text)
    except (ValueError, RecursionError):
        return False
    return True


def fields_of(text: str) -> Mapping[str, object]:
    if len(text) > LONGEST_INPUT:
        raise InputError(f"an input may have at most {LONGEST_INPUT:,} characters")
    try:
        found = _decode(text)
    except json.JSONDecodeError as error:
        place = (
            f"column {error.colno}" if error.lineno == 1 else f"its line {error.lineno}, column {error.colno}"
        )
        cause = (
            "it is not Unicode text" if "\ufffd" in text else f"{error.msg.removesuffix(' at')} at {place}"
        )
        if text.startswith(_NOT_JSON, error.pos):
            cause += "; remove the comment or code fence"
        raise InputError(f"not valid JSON: {cause}") from None
    except RecursionError:
        raise InputError("not valid JSON: it is nested too deeply") from None
    _check_object(found, "the input")
    if "input" in found:
        for name in found.keys() - {"input", "output"}:
            raise InputError(f'{quoted(name)} cannot stand beside "input"')
        found = found["input"]
        _check_object(found, '"input"')
    fields: Mapping[str, object] = found
    return fields


def _check_object(found: object, what: str) -> None:
    if not isinstance(found, _Object):
        raise InputError(f"{what} must be a JSON object; for several, write one a line")
    if found.repeated is not None:
        raise InputError(f"{quoted(found.repeated)} is given twice")

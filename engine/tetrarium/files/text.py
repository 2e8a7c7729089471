"""Text as people really save it: with a byte order mark or none, in UTF-8, -16 or -32, with any line ends."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ..core.errors import InputError, os_reason

LONGEST_LINE = 20_000_000  # characters; past these, a line is taken to have no end


def decode(data: bytes, source: str) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: this is not Unicode text; save the file as UTF-8") from None
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def open_bytes(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {os_reason(error)}") from None


def read_bytes(path: Path, limit: int) -> bytes:
    with open_bytes(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit // 1000:,} kB")
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path))


def read_lines(stream: BinaryIO, limit: int, source: str) -> Iterator[str]:
    """Each line as soon as it has come, without its end. One of over `limit` characters is cut at limit + 1.

    Bytes that are not text come as U+FFFD, so that they spoil only their own line. A line without end
    raises InputError.
    """
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(limit + 2), ""), 1):
            if len(line) > limit + 1 and not line.endswith("\n"):
                rest = text.readline(LONGEST_LINE)
                if len(rest) == LONGEST_LINE and not rest.endswith("\n"):
                    raise InputError(
                        f"{source}, line {number}: it has not ended in {LONGEST_LINE:,} characters"
                    )
            yield line.removesuffix("\n")[: limit + 1].lstrip("\ufeff")
    finally:
        if not buffered.closed:
            text.detach()  # the stream is the caller's to close

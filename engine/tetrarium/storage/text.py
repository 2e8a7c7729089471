"""Text as people really save it: with a byte order mark or none, in UTF-8, -16 or -32, with any line ends."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero byte in the first letter, which in our formats is ASCII.
    if len(start) > 1 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def decode(data: bytes, source: str) -> str:
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: this is not Unicode text; save the file as UTF-8") from None
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def open_bytes(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_bytes(path: Path, limit: int) -> bytes:
    with open_bytes(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit // 1000:,} kB")
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path))


def read_lines(stream: BinaryIO, limit: int) -> Iterator[str]:
    """Each line as soon as it has come, without its end. One of over `limit` characters is cut at limit + 1.

    Bytes that are not text come as U+FFFD, so that they spoil only their own line.
    """
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, encoding_of(buffered.peek(4)), errors="replace")
    try:
        while line := text.readline(limit + 2):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(limit)
            yield line.removesuffix("\n")[: limit + 1].lstrip("\ufeff")
    finally:
        if not buffered.closed:
            text.detach()  # the stream is the caller's to close

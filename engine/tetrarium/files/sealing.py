"""The envelope of our binary files: a signature, a format version, a compressed body and a checksum."""

import hashlib
import zlib
from typing import Any, NamedTuple

import msgspec

from ..core.errors import InputError, plain

_CHECKSUM_SIZE = 16


class Format(NamedTuple):
    name: str
    signature: bytes
    version: int
    largest: int  # bytes, packed or unpacked


def _checksum(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=_CHECKSUM_SIZE).digest()


def seal(form: Format, body: object) -> bytes:
    packed = msgspec.msgpack.encode(body)
    if len(packed) > form.largest:
        raise InputError(f"the {form.name} is too large to store: the limit is {form.largest // 1000:,} kB")
    data = form.signature + bytes([form.version]) + zlib.compress(packed)
    return data + _checksum(data)


def unseal(form: Format, data: bytes, kind: Any) -> Any:
    start = len(form.signature) + 1
    if not data.startswith(form.signature[: len(data)]):
        raise InputError(f"it is not a Tetrarium {form.name}")
    if len(data) < start + _CHECKSUM_SIZE:
        raise InputError("it is cut off" if data else "it is empty")
    if data[start - 1] > form.version:
        raise InputError(
            f"it is from a newer Tetrarium: its format is {data[start - 1]}, and ours {form.version}"
        )
    if _checksum(data[:-_CHECKSUM_SIZE]) != data[-_CHECKSUM_SIZE:]:
        raise InputError("it is cut off or altered: its checksum is wrong")
    unpacker = zlib.decompressobj()
    try:
        packed = unpacker.decompress(data[start:-_CHECKSUM_SIZE], form.largest)
        if unpacker.unconsumed_tail:
            raise InputError(f"it is too large: it unpacks to over {form.largest // 1000:,} kB")
        return msgspec.msgpack.decode(packed, type=kind)
    except (zlib.error, ValueError, RecursionError) as error:
        raise InputError(f"it is damaged: {plain(str(error))[:200]}") from None

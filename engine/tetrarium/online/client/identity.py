"""The secret that proves who a player is."""

import hmac
import secrets
from pathlib import Path

from filelock import FileLock

from ...core.errors import InputError, TetrariumError, os_reason
from ...files.text import read_text
from ...files.writing import write_whole
from ..protocol.address import Address

_SECRET_SIZE = 32


def token_for(address: Address, folder: Path) -> bytes:
    """Each realm gets a token of its own, so that one server cannot pose as its players on another."""
    return hmac.digest(_secret(folder / "identity.key"), address.realm.encode(), "sha256")


def _secret(path: Path) -> bytes:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".lock"), timeout=5):  # two first games at once must agree
                if not path.exists():
                    write_whole(path, f"{secrets.token_hex(_SECRET_SIZE)}\n".encode(), private=True)
    except OSError as error:
        raise TetrariumError(f"cannot keep your online identity in {path}: {os_reason(error)}") from error
    try:
        secret = bytes.fromhex(read_text(path, 1000))
    except ValueError:
        secret = b""
    if len(secret) != _SECRET_SIZE:
        raise InputError(f"{path} is damaged; restore it, or remove it and choose a new name")
    return secret

"""Looks inside replays."""

from tetrarium.files.sealing import unseal
from tetrarium.storage.replays import FORMAT


def body_of(path):
    return unseal(FORMAT, path.read_bytes(), dict)

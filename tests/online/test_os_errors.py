"""What the system's errors read as. Windows' are stand-ins, built as CPython builds them there."""

import errno
import os
import socket
import ssl

import pytest

from tetrarium.errors import InputError, os_reason


def windows_error(kind, number, winerror, words):
    error = kind(number, words)
    error.winerror = winerror
    return error


REFUSED = windows_error(
    ConnectionRefusedError, 22, 1225, "The remote computer refused the network connection"
)
TAKEN = OSError(
    10048, "error while attempting to bind on address ('127.0.0.1', 4744): only one usage of each"
)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (REFUSED, "Connection refused"),
        (TAKEN, "Address already in use"),
        (windows_error(ConnectionResetError, 22, 64, "The network name is gone"), "Connection reset by peer"),
        (windows_error(PermissionError, 13, 32, "The file is in use."), "The file is in use"),
        (socket.gaierror(11001, "getaddrinfo failed"), "Name or service not known"),
        (socket.gaierror(8, "nodename nor servname provided"), "nodename nor servname provided"),
        (ssl.SSLError(1, "wrong version number"), "wrong version number"),
        (OSError(errno.ECONNREFUSED, "Connect call failed ('127.0.0.1', 9)"), "Connection refused"),
        (OSError(errno.ENOENT, os.strerror(errno.ENOENT), "a.save"), "No such file or directory"),
        (OSError("no\x1b number"), "no\\x1b number"),
        (TimeoutError(), "TimeoutError"),
        (InputError("it is too large"), "it is too large"),
    ],
)
def test_an_error_is_put_in_words(error, words):
    assert os_reason(error) == words

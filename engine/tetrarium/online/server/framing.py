"""Where WebSocket frames begin and end (RFC 6455, section 5.2).

Nearly every frame is one whole binary message of a few dozen bytes. Reading and writing those here takes a tenth
of the time that the library's general code does; the library still gets every other frame.
"""

WHOLE_BINARY = 0x82  # the first byte of a frame that is a whole binary message
MASKED = 0x80  # in the second byte, beside the size
MASK_SIZE = 4
_TWO_BYTE_SIZE, _EIGHT_BYTE_SIZE = 126, 127


def framed(message: bytes) -> bytes:
    """A binary message as a server sends it."""
    size = len(message)
    if size < _TWO_BYTE_SIZE:
        return bytes((WHOLE_BINARY, size)) + message
    code, width = (_TWO_BYTE_SIZE, 2) if size < 2**16 else (_EIGHT_BYTE_SIZE, 8)
    return bytes((WHOLE_BINARY, code)) + size.to_bytes(width) + message


def payload_of(data: bytearray) -> tuple[int, int] | None:
    """Where the first frame's payload starts and ends, which may be past the data. None if its header is cut short."""
    if len(data) < 2:
        return None
    size, start = data[1] & ~MASKED, 2
    if size >= _TWO_BYTE_SIZE:
        start += 2 if size == _TWO_BYTE_SIZE else 8
        size = int.from_bytes(data[2:start])
    if data[1] & MASKED:
        start += MASK_SIZE
    return (start, start + size) if len(data) >= start else None
